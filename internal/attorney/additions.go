package attorney

// addition (file): MaxSize, Delay, Window, MaxWait, RateLimit, Namespaces, Labels, Encryption, MaxActive, GroupRateLimit, History

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Controls are the options that liteboss adds to createQueue and updateQueue. A null removes a setting.
type Controls struct {
	MaxSize        Number     `json:"maxSize,omitzero"`
	Delay          Number     `json:"delaySeconds,omitzero"`
	Window         Number     `json:"windowSeconds,omitzero"`
	MaxWait        Number     `json:"maxWaitSeconds,omitzero"`
	RateLimit      *RateLimit `json:"rateLimit,omitempty"`
	Namespace      *string    `json:"namespace,omitempty"`
	QueuePriority  Number     `json:"priority,omitzero"`
	Encrypt        Flag       `json:"encrypt,omitzero"`
	MaxActive      Number     `json:"maxActive,omitzero"`
	GroupRateLimit *RateLimit `json:"groupRateLimit,omitempty"`
	History        Number     `json:"history,omitzero"`
	// Each of these stands for a JSON null in its option.
	ClearRateLimit      bool `json:"-"`
	ClearGroupRateLimit bool `json:"-"`
	ClearNamespace      bool `json:"-"`
}

// RateLimit is the rateLimit option.
type RateLimit struct {
	Count Number `json:"count"`
	Per   Number `json:"perSeconds"`
}

// isSpan takes a millisecond at least, so that a time.Duration of 30 is refused.
func (n Number) isSpan() bool { return n.within(0.001, math.MaxInt32) }

func (n Number) isCount() bool { return n.whole() && n.within(1, math.MaxInt32) }

const spanRange = " must be a number from 0.001 to 2147483647"

// maxHistory bounds what one read of a history returns.
const maxHistory = 1000

func (r *RateLimit) check(option string) error {
	if r == nil {
		return nil
	}
	return assertAll(
		assertion{r.Count.Given && r.Count.isCount(), option + ".count must be an integer from 1 to 2147483647"},
		assertion{r.Per.Given && r.Per.isSpan(), option + ".perSeconds" + spanRange},
	)
}

// change returns the limit as it is stored, or nil for no change.
func (r *RateLimit) change(cleared bool) *store.RateLimit {
	switch {
	case cleared:
		return &store.RateLimit{}
	case r == nil || !r.Per.Given:
		return nil
	}
	return &store.RateLimit{Count: r.Count.Int(), Per: r.Per.Duration().Round(time.Microsecond)}
}

func (c *Controls) checkControls() error {
	err := assertAll(
		assertion{c.MaxSize.Null || c.MaxSize.isCount(), "maxSize must be an integer from 1 to 2147483647"},
		assertion{c.Delay.Value == 0 || c.Delay.isSpan(), "delaySeconds" + spanRange},
		assertion{c.Window.Value == 0 || c.Window.isSpan(), "windowSeconds" + spanRange},
		assertion{c.MaxWait.Null || c.MaxWait.isSpan(), "maxWaitSeconds" + spanRange},
		assertion{c.MaxActive.Null || c.MaxActive.isCount(), "maxActive must be an integer from 1 to 2147483647"},
		assertion{c.History.Null || c.History.whole() && c.History.within(0, maxHistory), "history must be an integer from 0 to 1000"},
		assertion{
			c.QueuePriority.Null || c.QueuePriority.whole() && c.QueuePriority.within(math.MinInt32, math.MaxInt32),
			"priority must be an integer of 32 bits",
		},
		assertion{!c.Encrypt.Malformed, "encrypt must be a boolean"},
	)
	if err = cmp.Or(err, c.RateLimit.check("rateLimit"), c.GroupRateLimit.check("groupRateLimit")); err == nil && c.Namespace != nil {
		return Namespace(*c.Namespace)
	}
	return err
}

// Changes converts the options, which must have been checked, to their stored form.
func (c *Controls) Changes() (changes store.ControlChanges) {
	span := func(n Number) *time.Duration {
		if !n.Given {
			return nil
		}
		return new(n.Duration().Round(time.Microsecond))
	}
	changes.Delay, changes.Window, changes.MaxWait, changes.Namespace = span(c.Delay), span(c.Window), span(c.MaxWait), c.Namespace
	count := func(n Number) *int {
		if !n.Given {
			return nil
		}
		return new(n.Int())
	}
	changes.MaxSize, changes.Priority, changes.MaxActive, changes.History = count(c.MaxSize), count(c.QueuePriority), count(c.MaxActive), count(c.History)
	changes.RateLimit, changes.GroupRateLimit = c.RateLimit.change(c.ClearRateLimit), c.GroupRateLimit.change(c.ClearGroupRateLimit)
	if c.ClearNamespace {
		changes.Namespace = new("")
	}
	if c.Encrypt.Value {
		changes.Encrypt = new(true)
	}
	return changes
}

// addition: Eager
func (c *Config) checkEager() error {
	return assertConfig(assertion{
		!c.Eager.Value || !c.RegisterInstance.Given || c.RegisterInstance.Value, "eager needs the instance registry: registerInstance cannot be false",
	})
}

// Wait checks the duration of a snooze, a retry or a stop's cleanup.
//
// addition: Snooze
func Wait(option string, seconds Number) error {
	return assertAll(assertion{seconds.within(0, math.MaxInt32), option + " must be a number of seconds from 0 to 2147483647"})
}

const maxNamespace = 256

// Namespace checks a namespace's path.
func Namespace(path string) error {
	return cmp.Or(
		ObjectName("namespace", path),
		assertAll(
			assertion{!slices.Contains(strings.Split(path, "/"), ""), "namespace must be names joined by single slashes, such as shop/mail"},
			assertion{len(path) <= maxNamespace, "namespace cannot exceed 256 characters"},
		),
	)
}

// The limits on labels keep their index entries small.
const (
	maxLabels     = 32
	maxLabelKey   = 128
	maxLabelValue = 512
)

// CheckLabels checks the labels of a job, or those that select jobs.
func CheckLabels(labels store.Labels) error {
	if len(labels) > maxLabels {
		return errs.Assert("labels has %d pairs, over the limit of %d", len(labels), maxLabels)
	}
	for key, value := range labels {
		switch {
		case key == "" || len(key) > maxLabelKey:
			return errs.Assert("a label's key must have 1 to %d bytes", maxLabelKey)
		case len(value) > maxLabelValue:
			return errs.Assert("the value of label %q is over the limit of %d bytes", key, maxLabelValue)
		}
		if err := Text(key, value); err != nil {
			return err
		}
	}
	return nil
}

// States checks the states that select jobs, and returns each once.
//
// addition: States
func States[S ~string](given []S) (checked []store.State, _ error) {
	for _, name := range given {
		switch state := store.State(name); {
		case !slices.Contains(store.States, state):
			return nil, errs.Assert("states has %q, and must have only: created, retry, active, completed, cancelled, failed", state)
		case !slices.Contains(checked, state):
			checked = append(checked, state)
		}
	}
	return checked, nil
}
