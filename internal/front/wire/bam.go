package wire

import (
	"context"

	"github.com/liteboss/liteboss/queue"
)

type bamStatusResult struct {
	Status        string  `json:"status"`
	Count         int     `json:"count"`
	LastCreatedOn instant `json:"lastCreatedOn"`
}

func getBamStatus(ctx context.Context, boss *queue.Boss, _ *arguments) (any, error) {
	summaries, err := boss.GetBamStatus(ctx)
	return list(summaries, func(s queue.BamStatusSummary) bamStatusResult {
		return bamStatusResult{s.Status, s.Count, instant(s.LastCreatedOn)}
	}), err
}
