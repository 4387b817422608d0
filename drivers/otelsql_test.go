//go:build cgo

package drivers

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"testing"

	xsam "github.com/XSAM/otelsql"
	uptrace "github.com/uptrace/opentelemetry-go-extra/otelsql"
	"go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
	"github.com/liteboss/liteboss/queue/sqlitedb"
)

func TestAPoolThatOtelsqlWrapsWorks(t *testing.T) {
	for maker, open := range map[string]func(driver, source string, traces *trace.TracerProvider) (*sql.DB, error){
		"XSAM": func(driver, source string, traces *trace.TracerProvider) (*sql.DB, error) {
			return xsam.Open(driver, source, xsam.WithTracerProvider(traces))
		},
		"uptrace": func(driver, source string, traces *trace.TracerProvider) (*sql.DB, error) {
			return uptrace.Open(driver, source, uptrace.WithTracerProvider(traces))
		},
	} {
		for _, driver := range []string{"pgx", "mattn"} {
			t.Run(maker+"/"+driver, func(t *testing.T) {
				f, spans := newSharedFile(t), tracetest.NewSpanRecorder()
				source, engine := f.path+"?_journal_mode=WAL&_sync=OFF", func(pool *sql.DB) queue.Engine { return sqlitedb.New(pool, nil) }
				if driver == "pgx" {
					options := &postgres.Options{Schema: pgtest.Schema(t)}
					source, engine = pgtest.URL(t), func(pool *sql.DB) queue.Engine { return postgres.DB(pool, options) }
				}
				pool, err := open(driver, source, trace.NewTracerProvider(trace.WithSpanProcessor(spans)))
				f.check(err)
				t.Cleanup(func() { pool.Close() })
				boss, err := f.start(engine(pool))
				f.check(err)

				tx, err := pool.Begin()
				f.check(err)
				if _, err := boss.WithTx(tx).Send(t.Context(), "q", nil, &queue.SendOptions{DeadLetter: "missing"}); !errors.Is(err, queue.ErrQueueNotFound) {
					t.Errorf("got %v", err)
				}
				id, err := boss.WithTx(tx).Send(t.Context(), "q", nil, nil)
				f.check(errors.Join(err, tx.Commit()))
				_, err = boss.Work(t.Context(), "q", queue.HandleTx(func(_ context.Context, tx *sql.Tx, _ []*queue.Job[any]) (any, error) {
					_, err := tx.Exec("CREATE TABLE receipt (n integer)")
					return nil, err
				}), &queue.WorkOptions{Continuous: true})
				f.check(err)
				_, err = boss.Await(t.Context(), "q", id)
				f.check(err)

				for _, span := range spans.Ended() {
					for _, attribute := range span.Attributes() {
						if strings.Contains(attribute.Value.AsString(), "name: CreateQueue") {
							return
						}
					}
				}
				t.Error("the queue's statements went past the wrapper")
			})
		}
	}
}
