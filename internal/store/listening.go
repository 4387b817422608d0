package store

// Listener is a Connection that can fail to hear notifications.
type Listener interface {
	// Deaf reports whether notifications are being missed.
	Deaf() bool
}

// Deaf reports whether db is a Listener that is missing notifications.
func Deaf(db Connection) bool {
	listener, listens := db.(Listener)
	return listens && listener.Deaf()
}
