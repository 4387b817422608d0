package workload

import (
	"context"
	"errors"
	"fmt"

	"github.com/liteboss/liteboss/bench/contender"
)

// Workflows is the workload in which Workers callers each run one workflow after another.
const Workflows = "workflows"

func runWorkflows(ctx context.Context, order Order) (Result, error) {
	workflows, err := contender.OpenWorkflows(ctx, order.Contender, order.Place)
	if err != nil {
		return nil, err
	}
	call := func() error {
		sum, err := workflows.Run(ctx, 0)
		if err == nil && sum != len(contender.StepNames) {
			return fmt.Errorf("a workflow gave %d", sum)
		}
		return err
	}
	var result Result
	for i := 0; i < 2 && err == nil; i++ { // the first time warms up
		result, err = callFor(order.duration(), order.Workers, 1, call)
	}
	return result, errors.Join(err, workflows.Close())
}
