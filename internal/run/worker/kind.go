package worker

// addition (file): HandleByName

import (
	"log/slog"
	"maps"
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

// withHandlers leaves out the members that the pool has no handler for. The caller holds the lock under which the namespace is
// read.
func (p *pool) withHandlers(listed []namespace.Member) []namespace.Member {
	if p.Kinds == nil {
		return listed
	}
	idle := maps.Clone(p.Kinds)
	listed = slices.DeleteFunc(listed, func(member namespace.Member) bool {
		_, handled := idle[member.Name]
		if delete(idle, member.Name); !handled {
			p.warnOnce(member.Name, "HandleByName has no handler for a queue of this namespace, and leaves its jobs")
		}
		return !handled
	})
	for name := range idle {
		p.warnOnce(name, "HandleByName has a handler for a queue that is not in this namespace: set QueueOptions.Namespace")
	}
	return listed
}

func (p *pool) warnOnce(queue, message string) {
	if !p.members.warned[queue] {
		p.members.warned[queue] = true
		p.manager.core.Log(slog.LevelWarn, message, "namespace", p.Name, "queue", queue)
	}
}
