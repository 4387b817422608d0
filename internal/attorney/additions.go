package attorney

// addition (file): MaxSize, Delay, Window, MaxWait, RateLimit, Namespaces, Labels, Encryption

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
	MaxSize       Number     `json:"maxSize,omitzero"`
	Delay         Number     `json:"delaySeconds,omitzero"`
	Window        Number     `json:"windowSeconds,omitzero"`
	MaxWait       Number     `json:"maxWaitSeconds,omitzero"`
	RateLimit     *RateLimit `json:"rateLimit,omitempty"`
	Namespace     *string    `json:"namespace,omitempty"`
	QueuePriority Number     `json:"priority,omitzero"`
	Encrypt       Flag       `json:"encrypt,omitzero"`
	// These stand for a null.
	ClearRateLimit bool `json:"-"`
	ClearNamespace bool `json:"-"`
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

func (c *Controls) checkControls() error {
	rate := cmp.Or(c.RateLimit, &RateLimit{Int(1), Int(1)})
	err := assertAll(
		assertion{c.MaxSize.Null || c.MaxSize.isCount(), "maxSize must be an integer from 1 to 2147483647"},
		assertion{c.Delay.Value == 0 || c.Delay.isSpan(), "delaySeconds" + spanRange},
		assertion{c.Window.Value == 0 || c.Window.isSpan(), "windowSeconds" + spanRange},
		assertion{c.MaxWait.Null || c.MaxWait.isSpan(), "maxWaitSeconds" + spanRange},
		assertion{rate.Count.Given && rate.Count.isCount(), "rateLimit.count must be an integer from 1 to 2147483647"},
		assertion{rate.Per.Given && rate.Per.isSpan(), "rateLimit.perSeconds" + spanRange},
		assertion{
			c.QueuePriority.Null || c.QueuePriority.whole() && c.QueuePriority.within(math.MinInt32, math.MaxInt32),
			"priority must be an integer of 32 bits",
		},
		assertion{!c.Encrypt.Malformed, "encrypt must be a boolean"},
	)
	if err == nil && c.Namespace != nil {
		return Namespace(*c.Namespace)
	}
	return err
}

// Changes returns options that have been checked as they are stored.
func (c *Controls) Changes() (changes store.ControlChanges) {
	span := func(n Number) *time.Duration {
		if !n.Given {
			return nil
		}
		return new(n.Duration().Round(time.Microsecond))
	}
	changes.Delay, changes.Window, changes.MaxWait, changes.Namespace = span(c.Delay), span(c.Window), span(c.MaxWait), c.Namespace
	if c.MaxSize.Given {
		changes.MaxSize = new(c.MaxSize.Int())
	}
	if c.QueuePriority.Given {
		changes.Priority = new(c.QueuePriority.Int())
	}
	if c.RateLimit != nil && c.RateLimit.Per.Given {
		changes.RateLimit = &store.RateLimit{Count: c.RateLimit.Count.Int(), Per: *span(c.RateLimit.Per)}
	}
	if c.ClearRateLimit {
		changes.RateLimit = &store.RateLimit{}
	}
	if c.ClearNamespace {
		changes.Namespace = new("")
	}
	if c.Encrypt.Value {
		changes.Encrypt = new(true)
	}
	return changes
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
