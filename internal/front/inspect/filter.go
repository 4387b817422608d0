package inspect

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/option"
	"github.com/liteboss/liteboss/internal/store"
)

// Filter selects jobs, as a person typed it. Empty fields select all.
type Filter struct {
	Queue, ID string
	// State is one of store.States, and Waiting one of Waits.
	State, Waiting string
	// Text is in the payload or an output. Error is what a group of failures has in common.
	Text, Error        string
	Key, Group, Source string
	// Labels are key=value, or a key alone.
	Labels []string
	// Since and Until bound the creation. Each is an instant, or a span before now.
	Since, Until string
}

// The ways in which a job waits.
const (
	Queued    = "queued"
	Deferred  = "deferred"
	Blocked   = "blocked"
	Stranded  = "stranded"
	Suspended = "suspended"
)

// Waits are the values of Filter.Waiting.
var Waits = []string{Queued, Deferred, Blocked, Stranded, Suspended}

// criteria are a Filter that has been read. The store applies its part, and Go the rest.
type criteria struct {
	store.JobFilter
	until     time.Time
	text      *needle
	error     string
	labels    []string
	suspended bool
}

const longestText = 10_000

func (f Filter) read(now time.Time) (c criteria, err error) {
	state, waiting := store.State(strings.Replace(option.Word(f.State), "canceled", "cancelled", 1)), option.Word(f.Waiting)
	switch {
	case state != "" && !slices.Contains(store.States, state):
		return c, errs.New(errs.ErrInvalid, "", "%q is not a state: use one of %v", f.State, store.States)
	case waiting != "" && !slices.Contains(Waits, waiting):
		return c, errs.New(errs.ErrInvalid, "", "%q is not a way of waiting: use one of %v", f.Waiting, Waits)
	}
	if len(f.Text) > longestText {
		return c, errs.New(errs.ErrInvalid, "", "The text to search for is longer than %d bytes", longestText)
	}
	c = criteria{text: newNeedle(f.Text), error: f.Error, labels: f.Labels, suspended: waiting == Suspended, JobFilter: store.JobFilter{
		State: state, SingletonKey: f.Key, GroupID: f.Group, SourceName: f.Source,
		Queued: waiting != "" && waiting != Suspended, Deferred: waiting == Deferred, Postponed: waiting == Suspended,
		Blocked: waiting == Blocked || waiting == Stranded, Stranded: waiting == Stranded,
	}}
	if c.text != nil {
		c.Fragment = c.text.fragment
	} else if f.Error != NoMessage && f.Error != Unreadable {
		c.Fragment = longestRun(f.Error)
	}
	var idErr, sinceErr, untilErr error
	if f.ID != "" {
		c.IDs = []string{""}
		c.IDs[0], idErr = attorney.UUID(strings.TrimSpace(f.ID))
	}
	if f.Since != "" {
		c.Since, sinceErr = option.ParsePast(f.Since, now)
	}
	if f.Until != "" {
		c.until, untilErr = option.ParsePast(f.Until, now)
	}
	return c, cmp.Or(idErr, sinceErr, untilErr, attorney.Text(f.Key+f.Group+f.Source+f.Text+f.Error+strings.Join(f.Labels, "")))
}

func (c *criteria) hasLabels(labels store.Labels) bool {
	return !slices.ContainsFunc(c.labels, func(wanted string) bool {
		key, value, hasValue := strings.Cut(wanted, "=")
		found, ok := labels[key]
		return !ok || hasValue && found != value
	})
}
