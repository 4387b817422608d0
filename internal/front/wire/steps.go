package wire

// addition (file): Steps

import (
	"context"
	"encoding/json"

	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/queue"
)

type stepInfo struct {
	Name      string          `json:"name"`
	Kind      queue.StepKind  `json:"kind"`
	Output    json.RawMessage `json:"output"`
	StartedOn instant         `json:"startedOn"`
	EndedOn   instant         `json:"endedOn"`
}

func stepInfoOf(s queue.StepInfo) stepInfo {
	return stepInfo{s.Name, s.Kind, s.Output, instant(s.StartedOn), instant(s.EndedOn)}
}

// Steps returns a job's steps as the method getSteps does.
func Steps(steps []queue.StepInfo) any { return list(steps, stepInfoOf) }

func getSteps(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, id, page := a.queueName(), a.text("id"), a.page()
	if a.err != nil {
		return nil, a.err
	}
	_, err := boss.GetSteps(memory.WithSink(ctx, func(s queue.StepInfo) error { return a.add(stepInfoOf(s)) }), name, queue.ID(id), page)
	return a.items(), err
}

func signal(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, id, signal := a.queueName(), a.text("id"), a.text("signal")
	if a.err != nil {
		return nil, a.err
	}
	return nil, boss.Signal(ctx, name, queue.ID(id), signal, payload(a.raw["data"]))
}

func setProgress(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, target := a.queueName(), a.target()
	if a.err != nil {
		return nil, a.err
	}
	return commanded(boss.SetProgress(ctx, name, target, payload(a.raw["data"])))
}
