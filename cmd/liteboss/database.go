package main

import (
	"errors"
	"strings"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// engineFor returns the engine that the flag --db names.
func engineFor(db string) (queue.Engine, error) {
	switch {
	case db == "":
		return queue.Engine{}, errors.New("--db is required: the path of a file, or :memory:")
	case db == ":memory:":
		return sqlite.Memory(nil), nil
	case strings.HasPrefix(db, "postgres://"), strings.HasPrefix(db, "postgresql://"):
		return queue.Engine{}, errors.New("--db: there is no Postgres engine; give the path of a file, or :memory:")
	}
	return sqlite.File(db, nil), nil
}
