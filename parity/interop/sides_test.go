package interop_test

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

const (
	pgBoss   = "pg-boss"
	liteboss = "liteboss"
	// patience is how long anything may take on a loaded machine.
	patience = 2 * time.Minute
)

type object = map[string]any

// side is a running pg-boss or liteboss. Both take pg-boss's calls, and have the same handler: it notes its jobs,
// fails if one has the member refuse, and otherwise puts its side's name in the output.
type side struct {
	name   string
	answer func(request []byte) (reply []byte, err error)
	work   func(t *testing.T, name string, options object)
	claims func(t *testing.T, name string) []claim
}

// claim is a job as a handler got it.
type claim struct {
	ID         string
	Data       json.RawMessage
	RetryCount int
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ask makes a call that must succeed, and decodes its result.
func ask[T any](t *testing.T, s *side, method string, args ...any) T {
	t.Helper()
	request, err := json.Marshal(object{"method": method, "args": append([]any{}, args...)})
	check(t, err)
	line, err := s.answer(request)
	var reply struct {
		OK     bool
		Result T
	}
	if err != nil || json.Unmarshal(line, &reply) != nil || !reply.OK {
		t.Fatalf("%s answered %.200s with %s, %v", s.name, request, line, err)
	}
	return reply.Result
}

func (s *side) do(t *testing.T, method string, args ...any) {
	t.Helper()
	ask[json.RawMessage](t, s, method, args...)
}

// start runs a side until the test ends, which fails if the side has emitted an error.
func start(t *testing.T, name, schema string, options object) *side {
	t.Helper()
	config := object{"useListenNotify": true, "schedule": false, "flowIntervalSeconds": 1, "cronMonitorIntervalSeconds": 1}
	maps.Copy(config, options)
	if name == pgBoss {
		return startPgBoss(t, schema, config)
	}
	return startLiteboss(t, schema, config)
}

func startPgBoss(t *testing.T, schema string, config object) *side {
	t.Helper()
	config["schema"], config["connectionString"] = schema, os.Getenv(pgtest.Variable)
	text, err := json.Marshal(config)
	check(t, err)
	node := exec.Command("node", "peer.js", string(text))
	node.Stderr = os.Stderr
	input, inputErr := node.StdinPipe()
	output, outputErr := node.StdoutPipe()
	check(t, errors.Join(inputErr, outputErr, node.Start()))
	watchdog := func() *time.Timer { return time.AfterFunc(patience, func() { _ = node.Process.Kill() }) }
	t.Cleanup(func() {
		defer watchdog().Stop()
		check(t, errors.Join(input.Close(), node.Wait()))
	})

	replies := bufio.NewReader(output)
	s := &side{name: pgBoss, answer: func(request []byte) ([]byte, error) {
		defer watchdog().Stop()
		if _, err := input.Write(append(request, '\n')); err != nil {
			return nil, err
		}
		return replies.ReadBytes('\n')
	}}
	s.work = func(t *testing.T, name string, options object) { s.do(t, "work", name, options) }
	s.claims = func(t *testing.T, name string) []claim { return ask[[]claim](t, s, "claims", name) }
	s.do(t, "isInstalled") // answered once it has started
	t.Cleanup(func() {
		if troubles := slices.DeleteFunc(ask[[]string](t, s, "troubles"), isLostLastJobID); len(troubles) > 0 {
			t.Errorf("pg-boss emitted %q", troubles)
		}
	})
	return s
}

// isLostLastJobID matches the warning of a pg-boss whose pass overlaps another's. It records the last job ids of many
// schedules in no fixed order, so it can deadlock with any pass that locks several. The jobs are sent all the same.
func isLostLastJobID(trouble string) bool {
	return strings.Contains(trouble, "their last job id could not be recorded") && strings.HasSuffix(trouble, "deadlock detected")
}

func startLiteboss(t *testing.T, schema string, options object) *side {
	t.Helper()
	text, err := json.Marshal(options)
	check(t, err)
	config, err := wire.Config(text)
	check(t, err)
	config.Events.Error = func(err error) { t.Errorf("liteboss emitted %v", err) }
	boss, err := queue.New(postgres.URL(os.Getenv(pgtest.Variable), &postgres.Options{Schema: schema}), config)
	check(t, err)
	check(t, boss.Start(t.Context(), nil))
	t.Cleanup(func() { check(t, boss.Stop(context.WithoutCancel(t.Context()), nil)) })

	var mu sync.Mutex
	claims := map[string][]claim{}
	handler := queue.HandleBatch(func(_ context.Context, jobs []*queue.Job[json.RawMessage]) (_ any, err error) {
		mu.Lock()
		defer mu.Unlock()
		for _, job := range jobs {
			claims[job.Name] = append(claims[job.Name], claim{string(job.ID), job.Data, job.RetryCount})
			var data struct{ Refuse bool }
			if json.Unmarshal(job.Data, &data) == nil && data.Refuse {
				err = errors.New("refused by liteboss")
			}
		}
		return object{"by": liteboss}, err
	})
	return &side{
		name: liteboss,
		answer: func(line []byte) ([]byte, error) {
			request, err := wire.ParseRequest(line)
			if err != nil {
				return nil, err
			}
			return wire.Session{Boss: boss}.Do(t.Context(), request).Line(), nil
		},
		work: func(t *testing.T, name string, options object) {
			_, err := boss.Work(t.Context(), name, handler, workOptions(options))
			check(t, err)
		},
		claims: func(_ *testing.T, name string) []claim {
			mu.Lock()
			defer mu.Unlock()
			return slices.Clone(claims[name])
		},
	}
}

// workOptions reads those of pg-boss's options that these tests use, and continuous.
func workOptions(options object) *queue.WorkOptions {
	number := func(name string) float64 {
		value, _ := options[name].(float64)
		return value
	}
	seconds := func(name string) time.Duration { return time.Duration(number(name) * float64(time.Second)) }
	return &queue.WorkOptions{
		PollingInterval: seconds("pollingIntervalSeconds"), NotifyPollingInterval: seconds("notifyPollingIntervalSeconds"),
		BatchSize: int(number("batchSize")), LocalConcurrency: int(number("localConcurrency")),
		BurstWhenBatchFull: options["burstWhenBatchFull"] == true, Continuous: options["continuous"] == true,
	}
}

// onEachInstallation runs test on a new schema that each side has installed, and on which both are running.
func onEachInstallation(t *testing.T, options object, test func(t *testing.T, schema string, installer, guest *side)) {
	t.Helper()
	pgtest.Require(t)
	for _, names := range [][2]string{{pgBoss, liteboss}, {liteboss, pgBoss}} {
		t.Run("installed by "+names[0], func(t *testing.T) {
			schema, guest := pgtest.Schema(t), object{"migrate": false}
			maps.Copy(guest, options)
			test(t, schema, start(t, names[0], schema, options), start(t, names[1], schema, guest))
		})
	}
}

// bothWays runs test with each side first, and a queue name of its own.
func bothWays(t *testing.T, subject string, x, y *side, test func(t *testing.T, name string, a, b *side)) {
	t.Helper()
	for _, sides := range [][2]*side{{x, y}, {y, x}} {
		name := subject + "-of-" + sides[0].name
		t.Run(name, func(t *testing.T) { test(t, name, sides[0], sides[1]) })
	}
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited %v for %s", patience, what)
		}
	}
}
