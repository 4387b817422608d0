package worker

// addition (file): HandleByName

import (
	"log/slog"
	"slices"

	"github.com/liteboss/liteboss/internal/feature/namespace"
)

// Kind is how a handler is run.
type Kind struct{ PerJob, Transactional bool }

func (p *pool) kindOf(queue string) Kind {
	if p.Kinds != nil {
		return p.Kinds[queue]
	}
	return Kind{PerJob: p.Options.PerJobResults.Value, Transactional: p.Options.Transactional.Value}
}

// withHandlers leaves out the members that the pool has no handler for. It needs their lock for looking.
func (p *pool) withHandlers(listed []namespace.Member) []namespace.Member {
	return slices.DeleteFunc(listed, func(member namespace.Member) bool {
		if _, handled := p.Kinds[member.Name]; handled || p.Kinds == nil {
			return false
		}
		if !p.members.unhandled[member.Name] {
			p.members.unhandled[member.Name] = true
			p.manager.core.Log(slog.LevelWarn, "HandleByName has no handler for a queue of this namespace, and leaves its jobs",
				"namespace", p.Name, "queue", member.Name)
		}
		return true
	})
}
