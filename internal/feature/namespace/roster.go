package namespace

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"
)

// Roster tracks, for a pool of workers, which of a namespace's queues may have a job, in the order in which to try
// them. So a fetch costs the same however many queues are empty.
type Roster struct {
	turns *RoundRobin

	mu      sync.Mutex
	members []Member
	byName  map[string]*entry
	ready   []*entry
	// due holds when members next have a job, and nextDue is no later than any of those.
	due     map[*entry]time.Time
	nextDue time.Time
}

type entry struct {
	Member
	tick int64
	// marks counts the news of jobs, so that an empty fetch cannot undo news that came while it ran.
	marks int64
	// fetching counts the fetches in progress, and streak those in a row that found jobs.
	fetching, streak int
}

func inTurn(a, b *entry) int {
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.tick, b.tick), strings.Compare(a.Name, b.Name))
}

// Turn is one fetch from a member. It must end with Served, Empty or Forgo.
type Turn struct {
	entry *entry
	marks int64
	Queue string
}

// NewRoster returns a roster with no members.
func NewRoster(turns *RoundRobin) *Roster { return &Roster{turns: turns, due: map[*entry]time.Time{}} }

// Enrol replaces the members, and reports whether they have changed.
func (r *Roster) Enrol(members []Member) (changed bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if slices.Equal(members, r.members) {
		return false
	}
	had := r.byName
	r.members, r.byName = members, make(map[string]*entry, len(members))
	for _, member := range members {
		e := had[member.Name]
		if e == nil {
			e = &entry{tick: r.turns.tickOf(member.Name)}
		}
		e.Member, r.byName[member.Name] = member, e
	}
	r.ready = slices.DeleteFunc(r.ready, func(e *entry) bool { return r.byName[e.Name] != e })
	slices.SortFunc(r.ready, inTurn)
	return true
}

// Mark notes that a queue may have a job.
func (r *Roster) Mark(queue string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e := r.byName[queue]; e != nil {
		e.marks++
		r.list(e)
	}
}

// MarkAt is Mark at a later time.
func (r *Roster) MarkAt(queue string, due time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if e := r.byName[queue]; e != nil && !due.IsZero() {
		r.due[e], r.nextDue = sooner(r.due[e], due), sooner(r.nextDue, due)
	}
}

func sooner(known, due time.Time) time.Time {
	if known.IsZero() || due.Before(known) {
		return due
	}
	return known
}

// NextDue returns when the next member is due, or zero.
func (r *Roster) NextDue() time.Time {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.nextDue
}

func (r *Roster) markDue(now time.Time) {
	if r.nextDue.IsZero() || r.nextDue.After(now) {
		return
	}
	r.nextDue = time.Time{}
	for e, due := range r.due {
		if due.After(now) {
			r.nextDue = sooner(r.nextDue, due)
			continue
		}
		delete(r.due, e)
		e.marks++
		r.list(e)
	}
}

func (r *Roster) list(e *entry) {
	if place, listed := slices.BinarySearchFunc(r.ready, e, inTurn); !listed && r.byName[e.Name] == e {
		r.ready = slices.Insert(r.ready, place, e)
	}
}

func (r *Roster) unlist(e *entry) (was bool) {
	place, found := slices.BinarySearchFunc(r.ready, e, inTurn)
	if was = found && r.ready[place] == e; was {
		r.ready = slices.Delete(r.ready, place, place+1)
	}
	return was
}

// Next returns the turn of the first member that may have a job, apart from those tried. Workers spread over the queues
// of one priority. More of them go to the same queue, where their fetches merge, only as it proves to have jobs for
// them.
func (r *Roster) Next(now time.Time, tried map[string]bool) (_ Turn, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.markDue(now)
	var next *entry
	for _, e := range r.ready {
		if tried[e.Name] {
			continue
		}
		if next = cmp.Or(next, e); e.Priority < next.Priority {
			break
		}
		if e.fetching <= e.streak {
			next = e
			break
		}
	}
	if next == nil {
		return Turn{}, false
	}
	next.fetching++
	return Turn{next, next.marks, next.Name}, true
}

// Served ends a turn that gave jobs, and puts its queue behind the others of its priority.
func (r *Roster) Served(turn Turn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	e := turn.entry
	listed := r.unlist(e)
	e.fetching, e.streak, e.tick = e.fetching-1, e.streak+1, r.turns.Served(e.Name)
	if listed {
		r.list(e)
	}
}

// Empty ends a turn that gave no job. Its queue gets no further turn until it is marked.
func (r *Roster) Empty(turn Turn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	e := turn.entry
	if e.fetching, e.streak = e.fetching-1, 0; e.marks == turn.marks {
		r.unlist(e)
	}
}

// Forgo ends a turn that did not show whether its queue has jobs.
func (r *Roster) Forgo(turn Turn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	turn.entry.fetching--
}
