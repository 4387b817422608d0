package wire

import (
	"context"

	"github.com/liteboss/liteboss/queue"
)

func detectSchemaDrift(ctx context.Context, boss *queue.Boss, _ *arguments) (any, error) {
	return boss.DetectSchemaDrift(ctx)
}
