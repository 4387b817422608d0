package conn

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

func withLines(t *testing.T, test func(*testing.T, *open)) {
	synctest.Test(t, func(t *testing.T) {
		o := &open{DB: &DB{}}
		o.closing, o.beginClose = context.WithCancel(t.Context())
		test(t, o)
		same(t, "left in line", len(o.lineFor("x"))+len(o.lineFor("y")), 0)
	})
}

func TestOnlyTheFirstInLineKeepsTryingForATurn(t *testing.T) {
	withLines(t, func(t *testing.T, o *open) {
		var callers sync.WaitGroup
		began, tries := time.Now(), make([][]time.Duration, 2)
		for i := range tries {
			callers.Go(func() {
				same(t, "the outcome", o.inTurn(t.Context(), func(ctx context.Context) error {
					same(t, "first in line", ctx.Value(firstInLine{}) == "x", len(tries[i]) > 0)
					if tries[i] = append(tries[i], time.Since(began)); time.Since(began) < 500*time.Millisecond {
						return &turnTaken{"x"}
					}
					return nil
				}), nil)
			})
			synctest.Wait()
		}
		callers.Wait()
		same(t, "tries", fmt.Sprint(tries), "[[0s 0s 1ms 5ms 21ms 85ms 335ms 585ms] [0s 585ms]]")
	})
}

func TestAWaitForTurnsEnds(t *testing.T) {
	for name, c := range map[string]struct {
		end  func(*open, context.CancelFunc)
		want error
		at   time.Duration
	}{
		"with one timeout for them all": {func(*open, context.CancelFunc) {}, errs.ErrBusy, lockTimeout},
		"with its context":              {func(_ *open, cancel context.CancelFunc) { cancel() }, context.Canceled, 20 * time.Second},
		"with Close":                    {func(o *open, _ context.CancelFunc) { o.beginClose() }, store.NotOpen(), 20 * time.Second},
	} {
		withLines(t, func(t *testing.T, o *open) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			time.AfterFunc(20*time.Second, func() { c.end(o, cancel) })
			began := time.Now()
			err := o.inTurn(ctx, func(context.Context) error {
				if time.Since(began) < 10*time.Second {
					return &turnTaken{"x"}
				}
				return &turnTaken{"y"}
			})
			if took := time.Since(began); !errors.Is(err, c.want) && fmt.Sprint(err) != c.want.Error() || took != c.at {
				t.Errorf("%s: %v after %v", name, err, took)
			}
		})
	}
}
