package attorney

// pg-boss (file): attorney.js checkFetchArgs, validateGroupConcurrencyValue

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// GroupConcurrency is a number, or an object with a default and tiers.
type GroupConcurrency struct {
	Default Number            `json:"default"`
	Tiers   map[string]Number `json:"tiers,omitempty"`
	// Bare is set if the option was a plain number, which has its own error messages.
	Bare bool `json:"-"`
}

// Groups returns limits as an option, or nil for no limits.
func Groups(limits store.GroupLimits) *GroupConcurrency {
	if limits.Default == 0 && len(limits.Tiers) == 0 {
		return nil
	}
	groups := &GroupConcurrency{Default: IntAt(&limits.Default), Tiers: map[string]Number{}, Bare: len(limits.Tiers) == 0}
	for tier, limit := range limits.Tiers {
		groups.Tiers[tier] = IntAt(&limit)
	}
	return groups
}

// Limits returns the limits, which are zero for a nil option.
func (g *GroupConcurrency) Limits() store.GroupLimits {
	if g == nil {
		return store.GroupLimits{}
	}
	limits := store.GroupLimits{Default: g.Default.Int()}
	if len(g.Tiers) > 0 {
		limits.Tiers = make(map[string]int, len(g.Tiers))
	}
	for tier, limit := range g.Tiers {
		limits.Tiers[tier] = limit.Int()
	}
	return limits
}

type groupConcurrencyObject GroupConcurrency

// UnmarshalJSON implements json.Unmarshaler.
func (g *GroupConcurrency) UnmarshalJSON(text []byte) error {
	if g.Bare = text[0] != '{'; g.Bare {
		return g.Default.UnmarshalJSON(text)
	}
	return json.Unmarshal(text, (*groupConcurrencyObject)(g))
}

// MarshalJSON implements json.Marshaler.
func (g *GroupConcurrency) MarshalJSON() ([]byte, error) {
	if g.Bare {
		return g.Default.MarshalJSON()
	}
	return json.Marshal((*groupConcurrencyObject)(g))
}

// each checks every limit, under the name that pg-boss's messages give it.
func (g *GroupConcurrency) each(option string, check func(label string, limit Number) error) error {
	switch {
	case g == nil:
		return nil
	case g.Bare:
		return check(option, g.Default)
	}
	err := check(option+".default", g.Default)
	for _, tier := range slices.Sorted(maps.Keys(g.Tiers)) {
		err = cmp.Or(err,
			Required(tier, option+" tier keys must be non-empty strings"),
			check(option+`.tiers["`+tier+`"]`, g.Tiers[tier]))
	}
	return err
}

// pg-boss: attorney.js validateGroupConcurrencyValue
func (g *GroupConcurrency) check(option string) error {
	return g.each(option, func(label string, limit Number) error {
		return assertAll(assertion{limit.Given && limit.wholeFrom(1), label + " must be an integer >= 1"})
	})
}

// FetchOptions are the options of fetch. Work takes them too.
type FetchOptions struct {
	BatchSize        Number            `json:"batchSize,omitzero"`
	IncludeMetadata  Flag              `json:"includeMetadata,omitzero"`
	IgnoreStartAfter Flag              `json:"ignoreStartAfter,omitzero"`
	MinPriority      Number            `json:"minPriority,omitzero"`
	MaxPriority      Number            `json:"maxPriority,omitzero"`
	GroupConcurrency *GroupConcurrency `json:"groupConcurrency,omitempty"`
	IgnoreGroups     []string          `json:"ignoreGroups,omitempty"`
	Labels           store.Labels      `json:"labels,omitempty"`
	// pg-boss still takes these two, and ignores them.
	Priority         Flag `json:"priority,omitzero"`
	OrderByCreatedOn Flag `json:"orderByCreatedOn,omitzero"`
}

// Check checks the arguments of fetch. pg-boss leaves groupConcurrency unchecked here; we check it as work does.
//
// pg-boss: attorney.js checkFetchArgs
func (o *FetchOptions) Check(name string) error {
	return cmp.Or(
		Required(name, "missing queue name"),
		o.checkBatch(),
		assertAll(assertion{!o.IgnoreStartAfter.Malformed, "ignoreStartAfter must be a boolean"}),
		o.checkPriorities(),
		o.GroupConcurrency.check("groupConcurrency"),
		CheckLabels(o.Labels),
	)
}

func (o *FetchOptions) checkBatch() error {
	return assertAll(
		assertion{o.BatchSize.wholeFrom(1), "batchSize must be an integer > 0"},
		assertion{!o.IncludeMetadata.Malformed, "includeMetadata must be a boolean"},
		assertion{!o.Priority.Malformed, "priority must be a boolean"},
	)
}

// pg-boss: attorney.js validatePriorityRangeConfig
func (o *FetchOptions) checkPriorities() error {
	return assertAll(
		assertion{o.MinPriority.whole(), "minPriority must be an integer"},
		assertion{o.MaxPriority.whole(), "maxPriority must be an integer"},
		assertion{!o.MinPriority.Given || o.MaxPriority.atLeast(o.MinPriority.Value), "minPriority must be <= maxPriority"},
	)
}

// Request returns the fetch that the options ask of a queue.
//
// pg-boss: manager.js #fetch
func (o *FetchOptions) Request(queue *store.Queue) (*store.FetchRequest, error) {
	var cast caster
	lowest, highest := cast.integer(o.MinPriority.Or(math.MinInt32)), cast.integer(o.MaxPriority.Or(math.MaxInt32))
	if err := cmp.Or(cast.err, Text(o.IgnoreGroups...)); err != nil {
		return nil, err
	}
	return &store.FetchRequest{
		Name:             queue.Name,
		Policy:           queue.Policy,
		Limit:            o.BatchSize.Or(1).Int(),
		IgnoreStartAfter: o.IgnoreStartAfter.Value,
		MinPriority:      *lowest,
		MaxPriority:      *highest,
		Groups:           o.GroupConcurrency.Limits(),
		IgnoreGroups:     o.IgnoreGroups,
		Labels:           o.Labels,
	}, nil
}

// RedriveLimit returns how many jobs one redrive may move.
//
// pg-boss: manager.js redrive
func RedriveLimit(limit Number) (int, error) {
	if !limit.wholeFrom(1) {
		return 0, errs.Assert("limit must be an integer >= 1")
	}
	return limit.Or(1000).Int(), nil
}
