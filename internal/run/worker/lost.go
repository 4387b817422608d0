package worker

// pg-boss (file): manager.js #processJobs

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/store"
)

// losses are the claims of a batch that have been found gone.
type losses struct {
	all atomic.Bool

	mu   sync.Mutex
	lost map[*store.Job]bool
	// cancels end the contexts of single jobs.
	cancels []context.CancelCauseFunc
}

// bindContexts gives each job a context under the handler's: one of its own, if it can be lost alone.
func (b *batch) bindContexts(ctx context.Context) {
	l := &b.losses
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, job := range b.jobs {
		if b.call.Contexts[i] = ctx; len(b.jobs) == 1 || !b.hasHeartbeat && !b.core.Config.Eager.Value {
			continue
		}
		own, cancel := context.WithCancelCause(ctx)
		if b.call.Contexts[i], l.cancels = own, append(l.cancels, cancel); l.lost[job] {
			cancel(ErrClaimLost)
		}
	}
}

// held returns the jobs that are not known to be lost.
func (b *batch) held() (jobs []*store.Job) {
	b.losses.mu.Lock()
	defer b.losses.mu.Unlock()
	for _, job := range b.jobs {
		if !b.losses.lost[job] {
			jobs = append(jobs, job)
		}
	}
	return jobs
}

// lose ends the context of each job whose claim is gone and, once all are, the handler's.
func (b *batch) lose(gone func(*store.Job) bool) {
	l := &b.losses
	l.mu.Lock()
	defer l.mu.Unlock()
	for i, job := range b.jobs {
		if l.lost[job] || !gone(job) {
			continue
		}
		if l.lost == nil {
			l.lost = map[*store.Job]bool{}
		}
		if l.lost[job] = true; l.cancels != nil {
			b.interrupt(l.cancels[i], ErrClaimLost)
		}
	}
	if len(l.lost) == len(b.jobs) && !l.all.Swap(true) {
		b.interrupt(b.cancel, ErrClaimLost)
		b.bell.Ring()
	}
}
