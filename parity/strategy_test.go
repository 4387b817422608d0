package parity_test

import (
	"testing"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/parity"
	"github.com/liteboss/liteboss/queue"
)

// With a strategy forced, liteboss plays on one kind of database.
func init() {
	if enginetest.Strategy() == store.AnyStrategy {
		return
	}
	name, open := "file", databases["file"]
	if pgtest.Available() {
		name, open = "postgres", onPostgres
	}
	databases = map[string]opener{name: func(t *testing.T) parity.Database { return forced{open(t)} }}
}

type forced struct{ parity.Database }

func (f forced) Engine() queue.Engine {
	return enginetest.Force(f.Database.Engine(), enginetest.Strategy())
}
