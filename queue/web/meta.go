package web

import (
	"net/http"

	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/store"
)

// meta is the result of /api/meta: pg-boss's enumerations, each name mapped to itself.
type meta struct {
	States   map[string]string `json:"states"`
	Policies map[string]string `json:"policies"`
	Events   map[string]string `json:"events"`
}

// pg-boss: index.js events
func (h *Handler) serveMeta(w http.ResponseWriter, r *http.Request) {
	h.reply(w, r, meta{
		States:   enumeration(store.States...),
		Policies: enumeration(wire.Policies...),
		Events:   enumeration("error", "warning", "wip", "stopped", "bam", "flow"),
	}, nil)
}

func enumeration[Name ~string](names ...Name) map[string]string {
	members := map[string]string{}
	for _, name := range names {
		members[string(name)] = string(name)
	}
	return members
}
