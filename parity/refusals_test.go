package parity_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

// refusal is a call on a database with one standard queue, q, and pg-boss's error if it gave one.
type refusal struct {
	wire.Request
	Kind  string      `json:"kind"`
	Error *wire.Error `json:"error"`
}

func TestRefusals(t *testing.T) {
	corpus, err := os.ReadFile("testdata/refusals.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range slices.Collect(bytes.Lines(corpus)) {
		var test refusal
		if err := json.Unmarshal(line, &test); err != nil {
			t.Fatal(err)
		}
		t.Run(fmt.Sprintf("%d %s %s", i+1, test.Kind, test.Method), func(t *testing.T) {
			t.Parallel()
			var got *wire.Error
			if reply := sessionWithQueue(t).Do(t.Context(), test.Request); reply.Err != nil {
				got = new(wire.ErrorOf(reply.Err))
			}
			if !reflect.DeepEqual(got, test.Error) {
				text, _ := json.Marshal(got)
				t.Errorf("%sgot %s", line, text)
			}
		})
	}
}

func sessionWithQueue(t *testing.T) wire.Session {
	boss, err := queue.New(sqlite.Memory(nil), &queue.Config{NoSupervise: true, NoSchedule: true})
	if err != nil {
		t.Fatal(err)
	}
	if err := boss.Start(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	closeAtEnd(t, func() error { return boss.Stop(context.Background(), nil) })
	if err := boss.CreateQueue(t.Context(), "q", nil); err != nil {
		t.Fatal(err)
	}
	return wire.Session{Boss: boss}
}
