package encrypt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/liteboss/liteboss/internal/store"
)

// mostMissing bounds the missing keys that claims on one queue pass over.
const mostMissing = 100

// ErrPassedOver marks the error for a job that a claim skipped for lack of its key, while it returned other jobs.
var ErrPassedOver = errors.New("a job is left for another process")

// errClaimAgain undoes a claim that met a missing key for the first time. The next one passes over that key's jobs.
var errClaimAgain = errors.New("a claimed job is under a key that this process lacks")

// missingKeys are the keys that this process has met and lacks. Its own keys never change.
type missingKeys struct {
	mu      sync.Mutex
	byQueue map[string][]string // of prefixes of ciphertext
	// unreported is why a job is newly passed over.
	unreported atomic.Pointer[error]
}

func (m *missingKeys) in(name string) []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.byQueue[name]
}

// learn returns errClaimAgain for a key that is news, and otherwise cause.
func (m *missingKeys) learn(name, prefix string, cause error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	known := m.byQueue[name]
	if slices.Contains(known, prefix) || len(known) == mostMissing {
		return cause
	}
	if m.byQueue == nil {
		m.byQueue = map[string][]string{}
	}
	m.byQueue[name] = append(slices.Clip(known), prefix)
	m.unreported.Store(&cause)
	return errClaimAgain
}

// ClaimJobs skips and reports a job that it cannot decrypt, and returns the jobs behind it. If there are none, it
// returns that job's error.
func (s wrapped) ClaimJobs(ctx context.Context, request *store.FetchRequest) (store.Fetched, error) {
	fetched, err := s.Store.ClaimJobs(ctx, request)
	for errors.Is(err, errClaimAgain) {
		fetched, err = s.Store.ClaimJobs(ctx, request)
	}
	if s.missing.unreported.Load() != nil {
		if cause := s.missing.unreported.Swap(nil); cause != nil && err == nil {
			s.report(fmt.Errorf("%w: %w", ErrPassedOver, *cause))
		}
	}
	return fetched, err
}
