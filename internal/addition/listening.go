package addition

import "github.com/liteboss/liteboss/internal/store"

// Deaf implements store.Listener.
func (d database) Deaf() bool { return store.Deaf(d.Connection) }
