package core

// addition (file): Eager

import (
	"context"

	"github.com/liteboss/liteboss/internal/store"
)

// Claimant returns the owner under which a fetch is logged. An eager process ties its claims to itself, so that they
// are failed if it dies, unless it fetches for a client.
func (c *Core) Claimant(ctx context.Context) store.Claimant {
	if !c.Config.Eager.Value || ctx.Value(forClient{}) != nil {
		return store.Claimant{}
	}
	return store.Claimant{Instance: c.InstanceID, Tied: true}
}

type forClient struct{}

// ForClient marks the context of a server's request. The client does the work, and may outlive the server.
func ForClient(ctx context.Context) context.Context { return context.WithValue(ctx, forClient{}, true) }
