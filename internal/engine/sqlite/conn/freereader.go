package conn

// engine (file): reading beside the one writer keeps its turn short.

// FreeReader is a read connection that was taken without waiting. The DB's Close waits until it is released.
type FreeReader struct {
	*Tx
	open *open
	conn *conn
}

// FreeReader returns a reader with no wait, or nil if none is free or its reads might have to wait for a lock.
func (db *DB) FreeReader() *FreeReader {
	o := db.current.Load()
	if o == nil || !o.wal || o.source.Borrowed {
		return nil
	}
	select {
	case c := <-o.readers:
		if c = o.fill(c); c != nil {
			return &FreeReader{c.begin(o.now()), o, c}
		}
		o.readers <- nil
	default:
	}
	return nil
}

// fill gives an empty slot its connection, if it can.
func (o *open) fill(slot *conn) *conn {
	if slot == nil {
		slot, _ = o.takeConn()
	}
	return slot
}

// Release gives the reader back. It does nothing on a nil reader, or on a second call.
func (s *FreeReader) Release() {
	if s != nil && s.conn != nil {
		s.open.returnReader(s.conn)
		s.conn = nil
	}
}
