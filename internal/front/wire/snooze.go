package wire

// addition (file): Snooze

import (
	"context"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/queue"
)

// directive reads the options of fail.
func (a *arguments) directive() errs.Directive {
	var given struct {
		Permanent  attorney.Flag   `json:"permanent"`
		RetryAfter attorney.Number `json:"retryAfterSeconds"`
	}
	a.options(&given)
	permanent := orZero(a.flag("permanent", given.Permanent.UnlessNull()))
	switch {
	case !given.RetryAfter.Given || given.RetryAfter.Null:
	case permanent:
		a.assert(false, "fail() takes permanent or retryAfterSeconds, not both")
	default:
		a.check(attorney.Wait("retryAfterSeconds", given.RetryAfter))
		return errs.Directive{Kind: errs.RetryAfter, Delay: given.RetryAfter.Duration()}
	}
	if permanent {
		return errs.Directive{Kind: errs.Permanent}
	}
	return errs.Directive{}
}

func snooze(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var seconds attorney.Number
	name, target := a.queueName(), a.target()
	if a.assert(!isNull(a.raw["seconds"]), "snooze() requires seconds"); a.err == nil {
		a.check(decodeField("seconds", a.raw["seconds"], &seconds))
	}
	if a.check(attorney.Wait("snooze() seconds", seconds)); a.err != nil {
		return nil, a.err
	}
	return commanded(boss.Snooze(ctx, name, target, seconds.Duration()))
}
