package conn

// engine (file): a connection that SQLite opened read-only stays so.

import "github.com/liteboss/liteboss/internal/engine/sqlite/result"

// reopenIfReadOnly closes the idle connections if err says that the file is read-only, and reports whether it did.
// A connection that found the file read-only stays so, and so does any that is opened beside it.
func (w *writer) reopenIfReadOnly(err error) bool {
	if result.Of(err).Primary() != result.ReadOnly || w.source.Borrowed {
		return false
	}
	w.closeIdle()
	return true
}

// closeIdle closes the connections of our own pool that are not in use.
func (w *writer) closeIdle() {
	w.conn.close()
	w.conn = nil
	for range cap(w.readers) {
		select {
		case reader := <-w.readers:
			reader.close()
			w.readers <- nil
		default:
		}
	}
	w.pool.SetMaxIdleConns(0)
	w.pool.SetMaxIdleConns(maxReaders)
}
