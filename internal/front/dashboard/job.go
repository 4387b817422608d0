package dashboard

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/mend"
	"github.com/liteboss/liteboss/internal/front/sampler"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

type jobDetails struct {
	inspect.Job
	inspect.Standing
	Message, Wait string
	// Letter is the dead letter that it has made, if that is still there.
	Letter  *store.BrowsedJob
	History []queue.HistoryEntry
	Last    []queue.StepInfo
	Graph   *graph
	Fields  []display.Field
	Signal  draft
	// Queue is the job's own, with its verdict, while the job is ready.
	Queue *queueRow
}

// Finished reports whether the job is in a final state.
func (j jobDetails) Finished() bool { return store.State(j.State).Final() }

// ExpiresOn is when an attempt that is under way ends at the latest.
func (j jobDetails) ExpiresOn() time.Time { return j.StartedOn.Add(j.ExpireIn) }

// AwaitedSignal names a signal that the job waits for, or is "".
func (j jobDetails) AwaitedSignal() string {
	for _, wait := range j.Waits {
		if wait.Kind == step.KindWait {
			return wait.Step
		}
	}
	return ""
}

// outputBytes is how much of a run's or a step's output the page has.
const outputBytes = 4 << 10

func (d *Dashboard) jobPage(r *http.Request) (view, error) {
	ctx, name, id := r.Context(), r.URL.Query().Get("queue"), strings.TrimSpace(r.URL.Query().Get("id"))
	if name == "" {
		return view{redirect: link("jobs", "id", id)}, nil
	}
	var j jobDetails
	err := inspect.VisitJob(ctx, d.boss, name, id, func(job inspect.Job) {
		j.Job, j.Message = job, inspect.ErrorOf(store.State(job.State), job.Output, nil)
		j.Data, j.Output, j.SourceOutput = startOf(job.Data), startOf(job.Output), startOf(job.SourceOutput)
	})
	if err == nil {
		j.Standing, err = inspect.StandingOf(ctx, d.boss, j.Job, rowsPerPage)
	}
	if err != nil {
		return view{}, err
	}
	bare := *j.RawJob
	bare.Data, bare.Output, bare.SourceOutput, bare.Progress = nil, nil, nil, nil
	j.Fields, err = display.Fields(wire.Job(&bare))
	signal, status := d.draftOf(r)
	j.Signal, j.Wait = signal, waitOf(j.Job, core.Of(d.boss).DatabaseNow())
	return view{template: "job", Title: "Job " + string(j.ID), Section: "jobs", status: status, Data: &j},
		cmp.Or(err, d.readPast(ctx, &j), d.readRelatives(r, &j))
}

// readPast reads the latest runs, newest first, and the last steps.
func (d *Dashboard) readPast(ctx context.Context, j *jobDetails) error {
	cut := func(output []byte) []byte {
		return []byte(display.Cut(string(output[:min(len(output), outputBytes+1)]), outputBytes))
	}
	_, err := d.boss.GetHistory(memory.WithSink(ctx, func(run queue.HistoryEntry) error {
		run.Output = cut(run.Output)
		j.History = append([]queue.HistoryEntry{run}, j.History[:min(len(j.History), rowsPerPage-1)]...)
		return nil
	}), j.Name, j.ID)
	if err == nil && j.Steps > 0 {
		_, err = d.boss.GetSteps(memory.WithSink(ctx, func(s queue.StepInfo) error {
			s.Output = cut(s.Output)
			j.Last = append(j.Last, s)
			return nil
		}), j.Name, j.ID, &queue.ListOptions{Limit: rowsPerPage, After: j.LastStepsAfter})
	}
	if errors.Is(err, queue.ErrEncryption) { // The page says so, if the job itself needs the key.
		return nil
	}
	return err
}

func (d *Dashboard) readRelatives(r *http.Request, j *jobDetails) error {
	ctx := r.Context()
	flow, err := inspect.FlowAround(ctx, d.boss, store.JobRef{Name: j.Name, ID: string(j.ID)}, graphJobs)
	if err != nil {
		return err
	}
	if len(flow.Jobs) > 1 {
		j.Graph = layOut(flow)
	}
	if j.State == queue.StateFailed && j.DeadLetter != "" {
		j.Letter, err = mend.LetterOf(ctx, d.boss, j.Job)
	} else if !j.Finished() && j.State != queue.StateActive && j.Wait == "" {
		var statuses []sampler.Status
		if statuses, err = d.monitor.Statuses(ctx, j.Name); len(statuses) > 0 {
			j.Queue = &queueRow{Status: statuses[0]}
		}
	}
	return err
}
