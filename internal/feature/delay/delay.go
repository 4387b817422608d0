// Package delay is QueueOptions.Delay: it defers the jobs that are sent with no start time.
package delay

// addition (package): Delay

import (
	"context"

	"github.com/liteboss/liteboss/internal/pgcompat/starttime"
	"github.com/liteboss/liteboss/internal/store"
)

// Feature returns the feature.
func Feature() store.Feature {
	return store.Feature{Applies: func(c store.Controls) bool { return c.Delay > 0 }, AdmitSends: admit}
}

func admit(_ context.Context, step *store.Step, sends []*store.Send) error {
	for job := range store.JobsOf(sends) {
		if !job.NamedStart && job.Start == (starttime.Start{}) {
			job.Start = starttime.In(step.Delay)
		}
	}
	return nil
}
