// Package contender puts liteboss and its peers behind one interface, each tuned as its own benchmark tunes it.
package contender

import (
	"context"
	"database/sql"
	"fmt"
	"net/url"
	"strings"
	"time"

	_ "modernc.org/sqlite" // every SQLite contender gets the same driver
)

// The contenders' names.
const (
	Liteboss         = "liteboss"
	River            = "River"
	Goqite           = "goqite"
	Floor            = "floor"
	LitebossPostgres = "liteboss/Postgres"
	RiverPostgres    = "River/Postgres"
	Copy             = "COPY/Postgres"
	// PgBoss runs in Node, from pgboss.js.
	PgBoss = "pg-boss/Postgres"
)

// OnPostgres reports whether a contender needs the server.
func OnPostgres(name string) bool { return strings.HasSuffix(name, "/Postgres") }

// Payload is about 100 bytes as JSON.
type Payload struct {
	// SentAt is the wall clock in microseconds.
	SentAt  int64  `json:"sentAt"`
	Padding string `json:"padding"`
}

// Place is where a run keeps its jobs.
type Place struct {
	// Path is a SQLite file. URL and Schema are on Postgres.
	Path, URL, Schema string
	// Synced is set if every commit must reach the disk before it is acknowledged.
	Synced bool
	// Notify makes the queue one that notifies, which pg-boss and liteboss need for a low latency on Postgres.
	Notify bool
	// Feature is Failing or a key of features, or is empty for a plain queue.
	Feature string
	// Workers, if set, replaces a contender's own number of one-job workers.
	Workers int
	// Heartbeat, if set, replaces liteboss's InstanceHeartbeat.
	Heartbeat time.Duration
}

// Queue is a job queue under test.
type Queue interface {
	Send(ctx context.Context, payload Payload) error
	Insert(ctx context.Context, payloads []Payload) error
	// Work runs handle on jobs, and returns when count of them have their completion committed.
	// It calls ready once its workers are started.
	Work(ctx context.Context, count int, batches bool, handle func(Payload), ready func()) error
	Close() error
}

// Open installs a contender in a place, unless it is there already.
func Open(ctx context.Context, name string, place Place) (Queue, error) {
	switch name {
	case Liteboss, LitebossPostgres:
		return OpenLiteboss(ctx, name, place)
	case River:
		return openRiverSQLite(ctx, place)
	case RiverPostgres:
		return openRiverPostgres(ctx, place)
	case Goqite:
		return openGoqite(ctx, place)
	case Copy:
		return openCopy(ctx, place)
	case Floor:
		return openFloor(ctx, place)
	}
	return nil, fmt.Errorf("no contender is called %q", name)
}

// openSQLite returns the pool of one connection that River and goqite both advise.
func openSQLite(place Place) (*sql.DB, error) {
	synchronous := "NORMAL"
	if place.Synced {
		synchronous = "FULL"
	}
	settings := url.Values{
		"_txlock": {"immediate"},
		"_pragma": {"busy_timeout(30000)", "journal_mode(WAL)", "synchronous(" + synchronous + ")"},
	}
	pool, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: place.Path, RawQuery: settings.Encode()}).String())
	if err == nil {
		pool.SetMaxOpenConns(1)
	}
	return pool, err
}
