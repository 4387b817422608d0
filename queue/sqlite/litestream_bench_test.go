package sqlite_test

import (
	"context"
	"database/sql"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// rollRead keeps a read open until ctx ends, and begins it afresh after each span. Between two it runs between, if set.
func rollRead(ctx context.Context, pool *sql.DB, span time.Duration, between string) {
	for ctx.Err() == nil {
		tx, err := pool.BeginTx(ctx, nil)
		if err != nil {
			return
		}
		_, _ = tx.Exec("SELECT count(*) FROM liteboss_queue") // fails as ctx ends
		time.Sleep(span)
		if _ = tx.Rollback(); between != "" {
			_, _ = pool.Exec(between)
		}
	}
}

// BenchmarkGrowthOfTheLog sends without a pause beside other connections' reads. It gives the share of the time that
// sends of over 75 ms took, and the log's largest size.
func BenchmarkGrowthOfTheLog(b *testing.B) {
	for name, reads := range map[string]struct {
		readers int
		span    time.Duration
		between string
	}{
		"litestream":  {1, time.Second, "PRAGMA wal_checkpoint(PASSIVE)"},
		"short-reads": {3, 10 * time.Millisecond, ""},
	} {
		b.Run(name, func(b *testing.B) {
			path := enginetest.TempFile(b)
			boss, err := queue.New(sqlite.File(path, nil), nil)
			check(b, err)
			check(b, boss.Start(b.Context(), nil))
			defer func() { check(b, boss.Stop(b.Context(), nil)) }()
			check(b, boss.CreateQueue(b.Context(), "q", nil))

			const span = 8 * time.Second
			ctx, cancel := context.WithTimeout(b.Context(), span)
			pool := enginetest.Open(b, path, "busy_timeout(1000)")
			var reading sync.WaitGroup
			defer reading.Wait()
			defer cancel()
			for range reads.readers {
				reading.Go(func() { rollRead(ctx, pool, reads.span, reads.between) })
				time.Sleep(reads.span / time.Duration(reads.readers+1))
			}
			var stalled time.Duration
			var largest int64
			for ctx.Err() == nil {
				began := time.Now()
				_, err := boss.Send(b.Context(), "q", nil, nil)
				check(b, err)
				if took := time.Since(began); took > 75*time.Millisecond {
					stalled += took
				}
				log, err := os.Stat(path + "-wal")
				check(b, err)
				largest = max(largest, log.Size())
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*stalled.Seconds()/span.Seconds(), "%stalled")
			b.ReportMetric(float64(largest)/(1<<20), "log-MiB")
		})
	}
}
