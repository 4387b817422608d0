package parity

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"

	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

// In a scenario, the option db puts a call in a transaction, and says how that ends, or that it stays open for the next.
const (
	commit   = "commit"
	rollback = "rollback"
	open     = "open"
)

// withoutDB takes the option db out of a call's last object, or out of the options in that.
func withoutDB(args []any) (rest []any, ending string) {
	rest = slices.Clone(args)
	var last map[string]any
	for i, arg := range rest {
		if object, ok := arg.(map[string]any); ok {
			last = maps.Clone(object)
			rest[i] = last
		}
	}
	options := last
	if inner, ok := last["options"].(map[string]any); ok {
		options = maps.Clone(inner)
		last["options"] = options
	}
	if ending, _ = options["db"].(string); ending != commit && ending != rollback && ending != open {
		return args, ""
	}
	delete(options, "db")
	return rest, ending
}

func (s *Subject) inTransaction(ctx context.Context, boss *queue.Boss, ending string, call func(*sql.Tx) wire.Reply) wire.Reply {
	if s.tx == nil {
		var err error
		if s.tx, err = boss.BeginTx(ctx); err != nil {
			return wire.Reply{Err: err}
		}
	}
	if ending == open {
		return call(s.tx)
	}
	tx := s.tx
	s.tx = nil
	reply, end := call(tx), tx.Rollback
	if ending == commit {
		end = tx.Commit
	}
	if err := end(); err != nil {
		reply.Err = errors.Join(reply.Err, err)
	}
	return reply
}
