package inspect

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/feature/label"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/run/trouble"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// These stand for the error of a job that has no output, and of one that is encrypted with a key that this process lacks.
const (
	NoMessage  = "(no message)"
	Unreadable = "(encrypted)"
)

func (s *Search) readsJSON() bool {
	return s.WithErrors || s.criteria.text != nil || s.criteria.error != ""
}

// checkedAtOnce bounds the memory of a check.
func (s *Search) checkedAtOnce() int {
	if s.readsJSON() {
		return 200
	}
	return 4000
}

func idsOf(jobs []Found) []string {
	return column.Mapped(jobs, func(job Found) string { return job.ID })
}

// check applies the criteria that the store does not.
func (s *Search) check(ctx context.Context, browsed []store.BrowsedJob) ([]Found, error) {
	db, name, c := core.StoreOf(s.boss), s.left[0], &s.criteria
	jobs := column.Mapped(browsed, func(job store.BrowsedJob) Found { return Found{Queue: name, BrowsedJob: job} })
	if c.labels != nil {
		labels, err := store.TablesOf[label.Tables](db).GetLabels(ctx, name, idsOf(jobs))
		if jobs = slices.DeleteFunc(jobs, func(job Found) bool { return !c.hasLabels(labels[job.ID]) }); err != nil {
			return nil, err
		}
	}
	if c.suspended && len(jobs) > 0 {
		suspended, err := step.SuspendedAmong(ctx, db, name, idsOf(jobs))
		if jobs = slices.DeleteFunc(jobs, func(job Found) bool { return !suspended[job.ID] }); err != nil {
			return nil, err
		}
	}
	if !s.readsJSON() || len(jobs) == 0 {
		return jobs, nil
	}
	return s.checkJSON(ctx, name, jobs)
}

func (s *Search) checkJSON(ctx context.Context, name string, jobs []Found) ([]Found, error) {
	peeks, err := core.StoreOf(s.boss).PeekAtJobs(ctx, name, idsOf(jobs), trouble.PeekBytes)
	messages := make(map[string]string, len(peeks))
	note := func(job *store.Job) {
		if message, matches := s.match(job); matches {
			messages[job.ID] = message
		}
	}
	for _, peek := range peeks {
		if !peek.Cut {
			note(&peek.Job)
			continue
		}
		if err := VisitJob(ctx, s.boss, name, peek.ID, func(j Job) {
			note(&store.Job{ID: peek.ID, State: store.State(j.State), Data: j.Data, Output: j.Output, SourceOutput: j.SourceOutput, Unreadable: j.Unreadable})
		}); err != nil && !IsGone(err) {
			return nil, err
		}
	}
	var found []Found
	for _, job := range jobs {
		var matches bool
		if job.Error, matches = messages[job.ID]; matches {
			found = append(found, job)
		}
	}
	return found, err
}

// match returns a job's error, if that is wanted, and whether its JSON meets the criteria.
func (s *Search) match(job *store.Job) (message string, _ bool) {
	c := &s.criteria
	if c.text != nil && !slices.ContainsFunc([][]byte{job.Data, job.Output, job.SourceOutput}, c.text.isIn) {
		if job.Unreadable != nil {
			s.Encrypted++
		}
		return "", false
	}
	if s.WithErrors || c.error != "" {
		message = cmp.Or(ErrorOf(job.State, job.Output, job.SourceOutput), NoMessage)
		if job.Unreadable != nil {
			message = Unreadable
		}
	}
	return message, c.error == "" || trouble.Kind(message) == trouble.Kind(c.error)
}

// ErrorOf returns the message of a job's last failure. For a dead letter that has not failed itself, it is its source's.
func ErrorOf(state store.State, output, sourceOutput []byte) string {
	if state == store.Completed {
		return ""
	}
	return cmp.Or(trouble.Message(output), trouble.Message(sourceOutput))
}

// IsGone reports whether an error is that of a job, or of its queue, that has been deleted.
func IsGone(err error) bool {
	return errors.Is(err, queue.ErrNotFound) || errors.Is(err, queue.ErrQueueNotFound)
}

// Excerpt returns roughly that many bytes of a payload: those around the search text, or else its first.
func (s *Search) Excerpt(data []byte, bytes int) string {
	text, from := string(data), 0
	if s.criteria.text != nil && s.criteria.text.fragment != "" {
		found := regexp.MustCompile("(?i)" + regexp.QuoteMeta(s.criteria.text.fragment)).FindStringIndex(text)
		for from = max(append(found, 0)[0]-bytes/2, 0); from > 0 && !utf8.RuneStart(text[from]); {
			from--
		}
	}
	if from > 0 {
		return "…" + display.Cut(text[from:], bytes)
	}
	return strings.Clone(display.Cut(text, bytes))
}
