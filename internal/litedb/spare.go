package litedb

// Spare is a reader that was free. Close waits until it is released.
type Spare struct {
	*Tx
	open *open
	conn *conn
}

// Spare returns a reader with no wait, or nil if none is free or its reads might have to wait for a lock.
func (db *DB) Spare() *Spare {
	o := db.current.Load()
	if o == nil || !o.wal || o.source.Borrowed {
		return nil
	}
	select {
	case c := <-o.readers:
		if c = o.fill(c); c != nil {
			return &Spare{c.begin(o.now()), o, c}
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

// Release returns the reader, unless there is none or that is done.
func (s *Spare) Release() {
	if s != nil && s.conn != nil {
		s.open.returnReader(s.conn)
		s.conn = nil
	}
}
