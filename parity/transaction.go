package parity

import (
	"context"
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

// transaction is one of database/sql's, or of pgx's.
type transaction struct {
	join             func(*queue.Boss) *queue.Boss
	exec             func(statement string) error
	commit, rollback func() error
}

func (s *Subject) begin(ctx context.Context, boss *queue.Boss) (*transaction, error) {
	if database, ok := s.database.(OnPgx); ok {
		return database.begin(ctx)
	}
	tx, err := boss.BeginTx(ctx)
	if err != nil {
		return nil, err
	}
	return &transaction{
		join:   func(boss *queue.Boss) *queue.Boss { return boss.WithTx(tx) },
		exec:   func(statement string) error { _, err := tx.ExecContext(ctx, statement); return err },
		commit: tx.Commit, rollback: tx.Rollback,
	}, nil
}

// joinsAnyway reports whether a call that names no transaction gets one of its own. On pgx each data method does, so
// that every recording tests it there. A few would then differ, since a transaction leaves the cache and the counts alone.
func (s *Subject) joinsAnyway(name string) bool {
	_, onPgx := s.database.(OnPgx)
	method, known := wire.Lookup(name)
	return onPgx && s.tx == nil && known && !method.Local && !slices.Contains([]string{"createQueue", "deleteJob", "resume", "retry"}, name)
}

func (s *Subject) inTransaction(ctx context.Context, boss *queue.Boss, ending string, call func(*transaction) wire.Reply) wire.Reply {
	if s.tx == nil {
		var err error
		if s.tx, err = s.begin(ctx, boss); err != nil {
			return wire.Reply{Err: err}
		}
	}
	if ending == open {
		return call(s.tx)
	}
	tx := s.tx
	s.tx = nil
	reply, end := call(tx), tx.rollback
	if ending == commit {
		end = tx.commit
	}
	if err := end(); err != nil {
		reply.Err = errors.Join(reply.Err, err)
	}
	return reply
}
