package postgres_test

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
	_ "modernc.org/sqlite"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

// These tests cover what is Postgres's own. The engine also runs the suite of package queue, and the scenarios.

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience is how long a test waits for something that should happen at once.
const patience = 30 * time.Second

// site is a schema on a server, with a pool for looking at it.
type site struct {
	t       *testing.T
	url     string
	options postgres.Options
	pool    *sql.DB
}

func newSite(t *testing.T) *site { return siteAt(t, pgtest.URL(t), pgtest.Schema(t)) }

func siteAt(t *testing.T, url, schema string) *site {
	return &site{t: t, url: url, options: postgres.Options{Schema: schema}, pool: pgtest.Open(t, url)}
}

// quiet runs nothing in the background.
var quiet = queue.Config{NoSupervise: true, NoSchedule: true, NoRegisterInstance: true}

func tryStart(t *testing.T, engine queue.Engine, config queue.Config) (*queue.Boss, error) {
	t.Helper()
	boss := must(queue.New(engine, &config))(t)
	t.Cleanup(func() { check(t, boss.Stop(context.Background(), &queue.StopOptions{NoGraceful: true})) })
	return boss, boss.Start(t.Context(), nil)
}

func (s *site) tryStart(config queue.Config) (*queue.Boss, error) {
	return tryStart(s.t, postgres.URL(s.url, &s.options), config)
}

// start returns a started Boss with a queue "q".
func (s *site) start(config queue.Config) *queue.Boss {
	s.t.Helper()
	boss := must(s.tryStart(config))(s.t)
	check(s.t, boss.CreateQueue(s.t.Context(), "q", nil))
	return boss
}

// exec runs SQL that is written for the schema pgboss, as does value.
func (s *site) exec(statement string) {
	s.t.Helper()
	must(s.pool.Exec(conn.Schema(s.options.Schema).Qualify(statement)))(s.t)
}

func (s *site) value(query string, args ...any) (text string) {
	s.t.Helper()
	check(s.t, s.pool.QueryRow(conn.Schema(s.options.Schema).Qualify(query), args...).Scan(&text))
	return text
}

// begin returns a transaction that has run a statement, and that ends with the test at the latest.
func (s *site) begin(statement string, args ...any) *sql.Tx {
	s.t.Helper()
	tx := must(s.pool.Begin())(s.t)
	s.t.Cleanup(func() { _ = tx.Rollback() })
	must(tx.Exec(conn.Schema(s.options.Schema).Qualify(statement), args...))(s.t)
	return tx
}

func within(t *testing.T, limit time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	t.Cleanup(cancel)
	return ctx
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func wantError(t testing.TB, err, kind error, text string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Fatalf("got error %v, want %v with %q", err, kind, text)
	}
}

// silentServer returns the URL of a port that takes connections and never answers.
func silentServer(t *testing.T) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	t.Cleanup(func() { listener.Close() })
	return "postgres://ada:secret@" + listener.Addr().String() + "/jobs?sslmode=disable"
}

func TestWhatCannotBeUsedIsNamed(t *testing.T) {
	url := silentServer(t)
	with := func(options postgres.Options) queue.Engine { return postgres.URL(url, &options) }
	otherDriver := must(sql.Open("sqlite", ":memory:"))(t)
	defer otherDriver.Close()
	for want, engine := range map[string]queue.Engine{
		"MaxConnections is -1":         with(postgres.Options{MaxConnections: -1}),
		"ConnectTimeout is 30ns":       with(postgres.Options{ConnectTimeout: 30}),
		"ListenHeartbeat is -1s":       with(postgres.Options{ListenHeartbeat: -time.Second}),
		"Pass it quoted":               with(postgres.Options{Schema: "my-jobs"}),
		"cannot start with a number":   with(postgres.Options{Schema: "1st"}),
		"cannot contain double quotes": with(postgres.Options{Schema: `"a"b"`}),
		"cannot contain dollar signs":  with(postgres.Options{Schema: `"a$$b"`}),
		"cannot be empty":              with(postgres.Options{Schema: `""`}),
		"cannot exceed 50 bytes":       with(postgres.Options{Schema: strings.Repeat("é", 26)}),
		"cannot parse":                 postgres.URL("postgres://ada:secret@127.0.0.1:port/jobs", nil),
		"nil pool":                     postgres.DB(nil, nil),
		"pgx/v5/stdlib":                postgres.DB(otherDriver, nil),
	} {
		_, err := tryStart(t, engine, quiet)
		wantError(t, err, queue.ErrInvalid, want)
		if strings.Contains(err.Error(), "secret") {
			t.Errorf("the password is in %q", err)
		}
	}
}

func TestAServerThatNeverAnswersTimesOut(t *testing.T) {
	_, err := tryStart(t, postgres.URL(silentServer(t), &postgres.Options{ConnectTimeout: 50 * time.Millisecond}), quiet)
	wantError(t, err, queue.ErrBusy, "no connection to Postgres within 50ms")
}
