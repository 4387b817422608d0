package parity

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

// patience is how long a tick waits for a scripted handler, which always returns or says that it holds.
const patience = time.Hour

// Database is an empty database for liteboss to run on.
type Database interface {
	// Engine returns the engine for one more instance.
	Engine() queue.Engine
	// Rows returns every row of each compared table, as [Outcome] has them, or none if there are no tables yet.
	Rows(context.Context) (map[string][]Row, error)
	// Postpone sets a job's start, and moves the end of its retention with it.
	Postpone(ctx context.Context, name, id string, start time.Time) error
	// Crash makes the newest instance one that never stopped and, unless pid is nil, one of that process.
	Crash(ctx context.Context, pid *int) error
}

// Subject is liteboss as a [Side]. oracle/session.js is its twin.
type Subject struct {
	database  Database
	rest      func()
	clock     *clock.Manual
	instances map[string]*queue.Boss
	handlers  handlers
	calls     sync.WaitGroup
	// tx is the transaction that a step has left open.
	tx *transaction

	mu     sync.Mutex
	events []event
}

type event struct {
	At       string `json:"at"`
	Instance string `json:"instance,omitempty"`
	Event    string `json:"event"`
	Data     any    `json:"data"`
}

// NewSubject returns liteboss on a database. rest must wait for what the clock cannot see: calls in the background,
// and one instance hearing of another's commit.
func NewSubject(database Database, rest func()) *Subject {
	s := &Subject{database: database, rest: rest, clock: clock.NewManual(Start, patience), instances: map[string]*queue.Boss{}}
	s.handlers.emit = func(name string, data any) { s.emit("", name, data) }
	return s
}

// Do implements [Side].
func (s *Subject) Do(call Call) (Outcome, error) {
	ctx := context.Background()
	request := wire.Request{Method: call.Method}
	args, ending := withoutDB(call.Args)
	if err := recode(args, &request.Args); err != nil {
		return Outcome{}, err
	}
	boss := s.instances[call.Instance]
	if boss == nil && call.Method != "new" {
		return Outcome{}, fmt.Errorf("no instance %q", call.Instance)
	}

	var reply *wire.Reply
	switch {
	case call.Background:
		s.calls.Go(func() {
			late := s.invoke(ctx, call.Instance, boss, request)
			s.emit(call.Instance, "returned", map[string]any{"method": call.Method, "reply": late})
		})
	case ending != "" || s.joinsAnyway(call.Method):
		reply = new(s.inTransaction(ctx, boss, cmp.Or(ending, commit), func(tx *transaction) wire.Reply {
			return wire.Session{Boss: tx.join(boss)}.Do(ctx, request)
		}))
	default:
		reply = new(s.invoke(ctx, call.Instance, boss, request))
	}
	s.rest()
	s.clock.Tick(0)
	s.rest()

	var outcome Outcome
	err := recode(map[string]any{"reply": reply, "events": s.takeEvents()}, &outcome)
	eachObject([]any{outcome.Reply, outcome.Events}, dropClaim)
	// An open transaction may have SQLite's only connection.
	if err == nil && !call.NoRows && s.tx == nil && s.handlers.transactions.Load() == 0 {
		outcome.Rows, err = s.database.Rows(ctx)
	}
	return outcome, err
}

// Close stops every instance.
func (s *Subject) Close() (err error) {
	if s.tx != nil {
		err = s.tx.rollback()
	}
	s.handlers.release()
	for _, boss := range s.instances {
		err = errors.Join(err, halt(boss))
	}
	s.handlers.release()
	s.calls.Wait()
	return err
}

func halt(boss *queue.Boss) error {
	return boss.Stop(context.Background(), &queue.StopOptions{NoGraceful: true})
}

func (s *Subject) invoke(ctx context.Context, instance string, boss *queue.Boss, request wire.Request) wire.Reply {
	switch request.Method {
	case "new":
		return wire.Reply{Err: s.construct(instance, request.Args[0])}
	case "release":
		s.handlers.release()
		return wire.Reply{}
	case "work":
		id, err := s.handlers.work(ctx, boss, request.Args)
		return wire.Reply{Result: id, Err: err}
	case "db.run":
		return s.inTransaction(ctx, boss, commit, func(tx *transaction) wire.Reply {
			var statement string
			err := unpack(request.Args, &statement)
			if err == nil {
				err = tx.exec(statement)
			}
			return wire.Reply{Err: err}
		})
	case "db.crash":
		var pid *int
		if err := unpack(request.Args, &pid); err != nil {
			return wire.Reply{Err: err}
		}
		return wire.Reply{Err: s.database.Crash(ctx, pid)}
	case "db.postpone":
		var name, id string
		var start time.Time
		if err := unpack(request.Args, &name, &id, &start); err != nil {
			return wire.Reply{Err: err}
		}
		return wire.Reply{Err: s.database.Postpone(ctx, name, id, start)}
	}
	return wire.Session{Boss: boss, Clock: s.clock}.Do(ctx, request)
}

func (s *Subject) construct(instance string, options json.RawMessage) error {
	if old := s.instances[instance]; old != nil {
		if err := halt(old); err != nil {
			return err
		}
	}
	config, err := wire.Config(options)
	if err != nil {
		return err
	}
	config.Clock = clock.Wrap(s.clock)
	config.Logger = slog.New(slog.DiscardHandler)
	config.Events = wire.Events(func(name string, data any) { s.emit(instance, name, data) })
	boss, err := queue.New(s.database.Engine(), config)
	if err == nil {
		s.instances[instance] = boss
	}
	return err
}

func (s *Subject) emit(instance, name string, data any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.events = append(s.events, event{s.clock.Now().UTC().Format(instantLayout), instance, name, data})
}

func (s *Subject) takeEvents() []event {
	s.mu.Lock()
	defer s.mu.Unlock()
	events := s.events
	s.events = nil
	return events
}

// unpack decodes the arguments that are there.
func unpack(args []json.RawMessage, into ...any) (err error) {
	for i := range min(len(args), len(into)) {
		err = errors.Join(err, json.Unmarshal(args[i], into[i]))
	}
	return err
}

// dropClaim takes from a job the token of its claim, which pg-boss lacks.
func dropClaim(object map[string]any) {
	if _, isJob := object["retryCount"]; isJob {
		delete(object, "claim")
	}
}
