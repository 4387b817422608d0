package store

// engine (file): ids in the order of time keep inserts into a large index fast.

import "github.com/google/uuid"

// MaxID sorts after every other id.
const MaxID = "ffffffff-ffff-ffff-ffff-ffffffffffff"

// NewID returns a UUIDv7. Its order follows time, so that a new row joins the end of an index.
func NewID() string { return uuid.Must(uuid.NewV7()).String() }
