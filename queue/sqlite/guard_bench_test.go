package sqlite

import (
	"database/sql"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/engine/sqlite/builtin"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/engine/sqlite/guard"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// unguarded is File with no guard.
func unguarded(path string, options *Options) queue.Engine {
	return engine(options, func(_ store.Env, options Options) conn.Source {
		file := guard.URI(path, url.Values{"_pragma": pragmas(options.Synchronous)})
		return conn.Source{WantWAL: true, Interrupter: builtin.Interrupter, Open: func() (*sql.DB, *guard.Guard, error) {
			pool, err := sql.Open("sqlite", file)
			return pool, nil, err
		}}
	})
}

// BenchmarkGuard gives what one sender pays for the guard on its file, from the median of sends that take turns.
func BenchmarkGuard(b *testing.B) {
	for _, synchronous := range []Synchronous{Full, Normal} {
		b.Run(string(synchronous), func(b *testing.B) {
			var bosses []*queue.Boss
			for _, open := range []func(string, *Options) queue.Engine{unguarded, File} {
				boss, err := queue.New(open(filepath.Join(b.TempDir(), "jobs.db"), &Options{Synchronous: synchronous}), nil)
				if err == nil {
					err = boss.Start(b.Context(), nil)
				}
				if err == nil {
					err = boss.CreateQueue(b.Context(), "q", nil)
				}
				if err != nil {
					b.Fatal(err)
				}
				defer func() { _ = boss.Stop(b.Context(), nil) }()
				bosses = append(bosses, boss)
			}
			data, took := strings.Repeat("x", 100), [2][]time.Duration{}
			for b.Loop() {
				for i, boss := range bosses {
					for range 20 {
						began := time.Now()
						if _, err := boss.Send(b.Context(), "q", data, nil); err != nil {
							b.Fatal(err)
						}
						took[i] = append(took[i], time.Since(began))
					}
				}
			}
			median := func(times []time.Duration) float64 {
				slices.Sort(times)
				return float64(times[len(times)/2]) / float64(time.Microsecond)
			}
			b.ReportMetric(median(took[0]), "unguarded-µs")
			b.ReportMetric(median(took[1]), "guarded-µs")
			b.ReportMetric(100*(median(took[1])/median(took[0])-1), "%-more")
		})
	}
}
