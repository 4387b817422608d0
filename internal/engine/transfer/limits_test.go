package transfer_test

import (
	"context"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/engine/transfer"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
)

func TestAKeyTooLongForPostgresIsNamed(t *testing.T) {
	var key strings.Builder
	for digits := rand.NewPCG(1, 1); key.Len() < 3000; { // Postgres would compress a repeated letter
		key.WriteString(strconv.FormatUint(digits.Uint64(), 36))
	}
	_, from := onFile(t)
	var long queue.ID
	using(t, from, func(ctx context.Context, boss *queue.Boss) {
		check(boss.CreateQueue(ctx, "q", nil))
		must(boss.Send(ctx, "q", nil, nil))
		long = must(boss.Send(ctx, "q", nil, &queue.SendOptions{SingletonKey: key.String()}))
		if found := must(boss.FindJobs(ctx, "q", &queue.FindJobsOptions{Key: key.String()})); len(found) != 1 {
			t.Errorf("SQLite has %d jobs under the long key", len(found))
		}
	})
	if !pgtest.Available() {
		return
	}
	to := enginetest.Factories()[0].New(t).Engine()
	err := copyAll(t, from, to, transfer.Options{})
	if errs.Code(err) != errs.CodeLimitExceeded || !strings.Contains(err.Error(), string(long)) {
		t.Fatalf("the copy gave %v, and not 54000 for job %s", err, long)
	}
	using(t, from, func(ctx context.Context, boss *queue.Boss) { must(boss.DeleteJob(ctx, "q", long)) })
	check(copyAll(t, from, to, transfer.Options{}))
}
