package supervisor

import (
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/run/rewind"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	// pg-boss: plans.js FLOW_BATCH_SIZE
	flowBatch          = 1000
	flowBatchesPerPass = 100
)

// Navigator unblocks the jobs whose parents have completed.
//
// pg-boss: navigator.js Navigator
type Navigator struct {
	*runner
	core     *core.Core
	rewinder *rewind.Rewinder
	onFlow   func(table string, resolved int)
}

// NewNavigator returns a navigator that is not yet started. onFlow may be nil.
//
// pg-boss: navigator.js constructor
func NewNavigator(c *core.Core, rewinder *rewind.Rewinder, onFlow func(table string, resolved int)) *Navigator {
	return &Navigator{runner: newRunner(), core: c, rewinder: rewinder, onFlow: onFlow}
}

// Start runs a pass now and every FlowInterval, unless the configuration turns supervision off.
//
// pg-boss: navigator.js start, #onPoll
func (n *Navigator) Start() {
	if !n.core.Config.Supervise.Value {
		n.start(nil)
		return
	}
	interval := n.core.Config.FlowInterval.Duration()
	loop := clock.StartLoop(n.core.Clock, interval, func(ctx context.Context, loop *clock.Loop) {
		n.unlessBusy(func() {
			claimed, err := n.claim(ctx, interval)
			if loop.Anchor(interval); claimed {
				_, err = n.pass(ctx)
			}
			n.core.Report(ctx, err)
		})
	})
	n.start(loop)
	loop.RunNow()
}

// claim tries to win this interval's pass. It allows for a last pass that was dated by a clock that ran ahead.
//
// pg-boss: navigator.js #onPoll
func (n *Navigator) claim(ctx context.Context, interval time.Duration) (bool, error) {
	claimed, err := n.core.DB.ClaimFlow(ctx, interval)
	if claimed || err != nil {
		return claimed, err
	}
	if rewound, err := n.rewinder.Passes(ctx); !rewound || err != nil {
		return false, err
	}
	return n.core.DB.ClaimFlow(ctx, interval)
}

// Resolve runs a pass now, and returns how many completed parents it handled.
//
// pg-boss: navigator.js resolveNow
func (n *Navigator) Resolve(ctx context.Context) (total int, err error) {
	err = n.inTurn(ctx, func(ctx context.Context) (err error) {
		total, err = n.pass(ctx)
		return err
	})
	return total, err
}

// pg-boss: navigator.js #resolve
func (n *Navigator) pass(ctx context.Context) (total int, err error) {
	queues, err := n.core.DB.GetQueues(ctx, nil, "", store.NoLimit)
	if err != nil {
		return 0, err
	}
	f := &failures{ctx: ctx, db: n.core.DB}
	for table, chunk := range chunks(queues) {
		f.together(chunk, func(names []string) error {
			resolved, err := n.resolve(ctx, table, names)
			total += resolved
			return err
		})
	}
	return total, f.err()
}

// pg-boss: navigator.js #resolve, #resolveStandard
func (n *Navigator) resolve(ctx context.Context, table string, names []string) (total int, _ error) {
	for range flowBatchesPerPass {
		resolved, err := n.core.DB.ResolveFlows(ctx, names, flowBatch)
		if err != nil {
			return total, err
		}
		if total += resolved; resolved > 0 && n.onFlow != nil {
			n.core.Emit(func() { n.onFlow(table, resolved) })
		}
		if resolved < flowBatch {
			break
		}
	}
	return total, nil
}
