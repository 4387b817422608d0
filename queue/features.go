package queue

// addition (file): Seams

import (
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/feature/delay"
	"github.com/liteboss/liteboss/internal/feature/encrypt"
	"github.com/liteboss/liteboss/internal/feature/grouprate"
	"github.com/liteboss/liteboss/internal/feature/history"
	"github.com/liteboss/liteboss/internal/feature/label"
	"github.com/liteboss/liteboss/internal/feature/maxactive"
	"github.com/liteboss/liteboss/internal/feature/maxsize"
	"github.com/liteboss/liteboss/internal/feature/maxwait"
	"github.com/liteboss/liteboss/internal/feature/pause"
	"github.com/liteboss/liteboss/internal/feature/rate"
	"github.com/liteboss/liteboss/internal/feature/snooze"
	"github.com/liteboss/liteboss/internal/feature/step"
	"github.com/liteboss/liteboss/internal/feature/window"
	"github.com/liteboss/liteboss/internal/store"
)

// newSeams lists the additions to pg-boss, in the order in which they admit a call. A window goes by the start that a
// delay has set, and the limits take their turn before any other feature reads the time.
func newSeams(c *core.Core, keys *encrypt.Keys) *store.Seams {
	return store.NewSeams(c.Clock,
		maxsize.Feature(),
		rate.Feature(),
		grouprate.Feature(),
		maxactive.Feature(),
		delay.Feature(),
		window.Feature(),
		maxwait.Feature(),
		encrypt.Feature(keys, c.Raise),
		label.Feature(),
		snooze.Feature(),
		history.Feature(c.InstanceID),
		step.WatchFeature(),
		step.Feature(keys),
		pause.Feature(),
	)
}
