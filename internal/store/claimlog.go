package store

// addition (file): Eager, History

import (
	"context"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
)

// pg-boss's tables do not say who has claimed a job. Where that matters, a claim's transaction adds one entry to a log, for
// all the jobs that it took.

// Claimant is who makes a claim. The zero value is not logged.
type Claimant struct {
	Instance string
	// Tied makes recovery fail the attempts if the instance dies.
	Tied bool
}

// Log enters jobs that were claimed together.
func (c Claimant) Log(ctx context.Context, log ClaimLog, jobs []*Job) error {
	if c.Instance == "" || len(jobs) == 0 {
		return nil
	}
	ids := column.Mapped(jobs, func(job *Job) string { return job.ID })
	return log.LogClaim(ctx, LoggedClaim{Name: jobs[0].Name, StartedOn: jobs[0].StartedOn, IDs: ids, Claimant: c})
}

// LoggedClaim is an entry of the log. It is valid for those of its jobs that are still active with the same start time.
type LoggedClaim struct {
	Name      string
	StartedOn time.Time
	IDs       []string
	Claimant
}

// JobIDs returns the ids as they are stored.
func (c LoggedClaim) JobIDs() string { return strings.Join(c.IDs, " ") }

// ReadLoggedClaim returns an entry from its columns.
func ReadLoggedClaim(name string, startedOn time.Time, instance, jobIDs string) LoggedClaim {
	return LoggedClaim{Name: name, StartedOn: startedOn, IDs: strings.Fields(jobIDs), Claimant: Claimant{Instance: instance}}
}

// ClaimLog keeps the log.
type ClaimLog interface {
	LogClaim(ctx context.Context, claim LoggedClaim) error
	GetClaimsAt(ctx context.Context, name string, startedOn time.Time) ([]LoggedClaim, error)
	// GetTiedClaims returns the entries that are tied to an instance, and may still be valid.
	GetTiedClaims(ctx context.Context, instance string) ([]LoggedClaim, error)
	// These delete the entries that are no longer valid.
	PruneClaimsOfQueue(ctx context.Context, name string) error
	PruneClaimsOfInstance(ctx context.Context, instance string) error
}

// EagerInstance is an eager instance that has neither stopped nor been found dead.
type EagerInstance struct {
	ID        string
	Heartbeat time.Duration
	// Beating is set until it has missed three heartbeats.
	Beating bool
	// Quiet is set, on an engine where no file lock tells of a death, if it has not enlisted again for 15 seconds.
	Quiet bool
}

// EagerInstances keeps the list of eager instances.
type EagerInstances interface {
	// EnlistEager does nothing for an instance that is not yet registered.
	EnlistEager(ctx context.Context, instance string) error
	// DelistEager also forgets the claims that are tied to it.
	DelistEager(ctx context.Context, instance string) error
	GetEagerInstances(ctx context.Context) ([]EagerInstance, error)
}

type eagerRow = struct {
	ID               string
	HeartbeatSeconds int64
	Beating          bool
	Quiet            bool
}

// EagerInstancesOf reads the result of GetEagerInstances.
func EagerInstancesOf[Row ~eagerRow](rows []*Row, err error) ([]EagerInstance, error) {
	return column.Mapped(rows, func(row *Row) EagerInstance {
		r := eagerRow(*row)
		return EagerInstance{r.ID, column.Seconds(r.HeartbeatSeconds), r.Beating, r.Quiet}
	}), err
}
