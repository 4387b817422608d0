package wire

import (
	"context"
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/queue"
)

type sampleResult struct {
	Name             string    `json:"name"`
	At               instant   `json:"at"`
	Paused           bool      `json:"paused"`
	Depth            int       `json:"depth"`
	Deferred         int       `json:"deferred"`
	Blocked          int       `json:"blocked"`
	Active           int       `json:"active"`
	Oldest           *queue.ID `json:"oldest"`
	OldestAgeSeconds float64   `json:"oldestAgeSeconds"`
	Outranked        bool      `json:"outranked"`
	Arrivals         int64     `json:"arrivals"`
	Completions      int64     `json:"completions"`
	Failures         int64     `json:"failures"`
	Workers          int       `json:"workers"`
	Handled          int64     `json:"handled"`
	BusySeconds      float64   `json:"busySeconds"`
	IdleSeconds      float64   `json:"idleSeconds"`

	Abandoned      int         `json:"abandoned,omitzero"`
	Recent         int         `json:"recent,omitzero"`
	RecentFailures int         `json:"recentFailures,omitzero"`
	FailedOn       instant     `json:"failedOn,omitzero"`
	CommonError    string      `json:"commonError,omitzero"`
	Held           int         `json:"held,omitzero"`
	HeldKey        string      `json:"heldKey,omitzero"`
	Holder         queue.ID    `json:"holder,omitzero"`
	HolderState    queue.State `json:"holderState,omitzero"`
	Stranded       int         `json:"stranded,omitzero"`
	StrandedJob    queue.ID    `json:"strandedJob,omitzero"`
	ParentName     string      `json:"parentName,omitzero"`
	ParentID       queue.ID    `json:"parentId,omitzero"`
	ParentState    queue.State `json:"parentState,omitzero"`
	Limit          string      `json:"limit,omitzero"`
}

func sample(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name := a.queueName()
	if a.err != nil {
		return nil, a.err
	}
	s, err := boss.Sample(ctx, name)
	return Sample(s), err
}

// Sample returns a sample as the method sample does.
func Sample(s queue.Sample) any {
	return sampleResult{
		s.Name, instant(s.At), s.Paused, s.Depth, s.Deferred, s.Blocked, s.Active, orNull(s.Oldest), s.OldestAge.Seconds(), s.Outranked,
		s.Arrivals, s.Completions, s.Failures, s.Workers, s.Handled, s.Busy.Seconds(), s.Idle.Seconds(),
		s.Abandoned, s.Recent, s.RecentFailures, instant(s.FailedOn), s.CommonError, s.Held, s.HeldKey, s.Holder, s.HolderState,
		s.Stranded, s.StrandedJob, s.Parent.Name, s.Parent.ID, s.ParentState, s.Limit,
	}
}

func (a *arguments) sampleOf(text json.RawMessage) queue.Sample {
	var s struct {
		sampleResult
		At       json.RawMessage `json:"at"`
		FailedOn json.RawMessage `json:"failedOn"`
	}
	a.check(decodeObject("a sample", text, &s))
	if isNull(s.FailedOn) {
		s.FailedOn = nil
	}
	a.assert(s.At != nil, "a sample must have its time, at")
	seconds := func(n float64) time.Duration { return attorney.Number{Value: n}.Duration() }
	return queue.Sample{
		Name: s.Name, At: a.date("at", s.At), Paused: s.Paused, Depth: s.Depth, Deferred: s.Deferred, Blocked: s.Blocked, Active: s.Active,
		Oldest: orZero(s.Oldest), OldestAge: seconds(s.OldestAgeSeconds), Outranked: s.Outranked,
		Arrivals: s.Arrivals, Completions: s.Completions, Failures: s.Failures,
		Workers: s.Workers, Handled: s.Handled, Busy: seconds(s.BusySeconds), Idle: seconds(s.IdleSeconds),
		Abandoned: s.Abandoned, Recent: s.Recent, RecentFailures: s.RecentFailures, FailedOn: a.date("failedOn", s.FailedOn), CommonError: s.CommonError,
		Held: s.Held, HeldKey: s.HeldKey, Holder: s.Holder, HolderState: s.HolderState, Limit: s.Limit,
		Stranded: s.Stranded, StrandedJob: s.StrandedJob, Parent: queue.DependencyRef{Name: s.ParentName, ID: s.ParentID}, ParentState: s.ParentState,
	}
}

// Diagnosis is the wire's form of a diagnosis. What is not known is null.
type Diagnosis struct {
	Verdict       queue.Verdict `json:"verdict"`
	ArrivalRate   float64       `json:"arrivalRate"`
	ServiceRate   float64       `json:"serviceRate"`
	Slope         float64       `json:"slope"`
	DrainSeconds  *float64      `json:"drainSeconds"`
	JobSeconds    *float64      `json:"jobSeconds"`
	Capacity      *float64      `json:"capacity"`
	Utilization   *float64      `json:"utilization"`
	WorkersNeeded *int          `json:"workersNeeded"`
	FailureShare  float64       `json:"failureShare,omitzero"`
	Cause         string        `json:"cause,omitzero"`
	Advice        string        `json:"advice,omitzero"`
}

// DiagnosisOf returns the wire's form of d.
func DiagnosisOf(d queue.Diagnosis) Diagnosis {
	result := Diagnosis{
		Verdict: d.Verdict, ArrivalRate: d.ArrivalRate, ServiceRate: d.ServiceRate, Slope: d.Slope, DrainSeconds: inSecondsOrNull(d.TimeToDrain),
		FailureShare: d.FailureShare, Cause: d.Cause, Advice: d.Advice,
	}
	if d.JobTime > 0 {
		result.JobSeconds, result.Capacity, result.Utilization, result.WorkersNeeded = new(d.JobTime.Seconds()), &d.Capacity, &d.Utilization, &d.WorkersNeeded
	}
	return result
}

func diagnose(_ context.Context, _ *queue.Boss, a *arguments) (any, error) {
	var given struct {
		LateAfter attorney.Number `json:"lateAfterSeconds"`
	}
	samples := decodeEach(a, a.array("samples", "samples must be an array"), a.sampleOf)
	a.options(&given)
	if a.assert(!given.LateAfter.Given || given.LateAfter.Value > 0, "lateAfterSeconds must be a number > 0"); a.err != nil {
		return nil, a.err
	}
	d, err := queue.Diagnose(samples, &queue.DiagnoseOptions{LateAfter: span(given.LateAfter)})
	return DiagnosisOf(d), err
}
