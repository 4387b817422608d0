package conn

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/liteboss/liteboss/internal/errs"
)

const statementTime = 10 * time.Millisecond

// fakeServer runs statements in a bubble. It answers a name in capitals. Names with the same first letter have one key.
type fakeServer struct {
	merger *Merger[byte, string, string]
	began  time.Time
	// during replaces the work of a statement that has a name in it.
	during map[string]func(context.Context) error

	mu sync.Mutex
	// seen has the names of each statement, and when it began: "a2+a3@10ms".
	seen []string
}

func withFakeServer(t *testing.T, test func(*testing.T, *fakeServer)) {
	synctest.Test(t, func(t *testing.T) {
		s := &fakeServer{merger: &Merger[byte, string, string]{}, began: time.Now(), during: map[string]func(context.Context) error{}}
		test(t, s)
		time.Sleep(time.Hour)
		synctest.Wait()
		if s.merger != nil {
			same(t, "keys left", len(s.merger.waiting), 0)
		}
	})
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (s *fakeServer) run(ctx context.Context, names []string) (answers []string, err error) {
	s.mu.Lock()
	s.seen = append(s.seen, fmt.Sprint(strings.Join(names, "+"), "@", time.Since(s.began)))
	s.mu.Unlock()
	time.Sleep(statementTime)
	for _, name := range names {
		if during := s.during[name]; during != nil {
			if err := during(ctx); err != nil {
				return nil, err
			}
		}
		answers = append(answers, strings.ToUpper(name))
	}
	return answers, ctx.Err()
}

// call returns once the call is waiting. Its answer is the result, the error's code or else the error's text.
func (s *fakeServer) call(ctx context.Context, name string) <-chan string {
	answer := make(chan string, 1)
	go func() {
		switch out, err := s.merger.Do(ctx, name[0], name, s.run); {
		case err == nil:
			answer <- out
		case errs.Code(err) != "":
			answer <- errs.Code(err)
		default:
			answer <- err.Error()
		}
	}()
	synctest.Wait()
	return answer
}

func (s *fakeServer) calls(names ...string) (answers []string) {
	var pending []<-chan string
	for _, name := range names {
		pending = append(pending, s.call(context.Background(), name))
	}
	for _, answer := range pending {
		answers = append(answers, <-answer)
	}
	return answers
}

func (s *fakeServer) want(t *testing.T, seen string) {
	t.Helper()
	same(t, "statements", slices.Sorted(slices.Values(s.seen)), slices.Sorted(strings.FieldsSeq(seen)))
}

func lasting(d time.Duration) func(context.Context) error {
	return func(context.Context) error {
		time.Sleep(d)
		return nil
	}
}

func TestCallsThatArriveDuringAStatementOfTheirKeyShareTheNext(t *testing.T) {
	withFakeServer(t, func(t *testing.T, s *fakeServer) {
		same(t, "answers", s.calls("a1", "a2", "b1", "a3"), []string{"A1", "A2", "B1", "A3"})
		s.calls("a4")
		s.want(t, "a1@0s b1@0s a2+a3@10ms a4@20ms")
	})
}

func TestANilMergerMergesNothing(t *testing.T) {
	withFakeServer(t, func(t *testing.T, s *fakeServer) {
		s.merger = nil
		same(t, "answers", s.calls("a1", "a2", "a3"), []string{"A1", "A2", "A3"})
		s.want(t, "a1@0s a2@0s a3@0s")
	})
}

func TestAStatementServesABoundedNumberOfCalls(t *testing.T) {
	withFakeServer(t, func(t *testing.T, s *fakeServer) {
		var names []string
		for i := range maxMerged + 2 {
			names = append(names, fmt.Sprint("a", i))
		}
		same(t, "answers", strings.Join(s.calls(names...), " "), strings.ToUpper(strings.Join(names, " ")))
		s.want(t, "a0@0s "+strings.Join(names[1:maxMerged+1], "+")+"@10ms "+names[maxMerged+1]+"@20ms")
	})
}

func TestAMergedStatementThatFailsIsRunApartUnlessItMayHaveHappened(t *testing.T) {
	for _, c := range []struct {
		err     error
		answers []string
		again   string
	}{
		{errors.New("refused"), []string{"A1", "refused", "A3"}, "a2@20ms a3@20ms"},
		{errs.New(nil, codeConnectionLost, "lost"), []string{"A1", codeConnectionLost, codeConnectionLost}, ""},
	} {
		withFakeServer(t, func(t *testing.T, s *fakeServer) {
			s.during["a2"] = func(context.Context) error { return c.err }
			same(t, "answers", s.calls("a1", "a2", "a3"), c.answers)
			s.want(t, "a1@0s a2+a3@10ms "+c.again)
		})
	}
}

func TestAStalledStatementLetsTheNextBegin(t *testing.T) {
	withFakeServer(t, func(t *testing.T, s *fakeServer) {
		s.during["a1"], s.during["a2"] = lasting(stalled), lasting(stalled/2)
		s.call(t.Context(), "a1")
		s.call(t.Context(), "a2")
		time.Sleep(stalled + statementTime/2)
		s.calls("a3") // waits for a2, though a1 ends first
		s.want(t, "a1@0s a2@100ms a3@160ms")
	})
}

func TestAMergedStatementThatWaitsTooLongGivesWay(t *testing.T) {
	withFakeServer(t, func(t *testing.T, s *fakeServer) {
		s.during["a2"] = func(ctx context.Context) error {
			select {
			case <-ctx.Done():
				same(t, "it is asked to yield", errors.Is(context.Cause(ctx), errYield), true)
			case <-time.After(time.Minute):
			}
			return nil
		}
		same(t, "answers", s.calls("a1", "a2", "a3"), []string{"A1", "A2", "A3"})
		s.want(t, "a1@0s a2+a3@10ms a2@510ms a3@510ms")
	})
}

func TestWhatACancelledCallIsTold(t *testing.T) {
	for name, c := range map[string]struct {
		after, length time.Duration
		answer, seen  string
	}{
		"in line":             {statementTime / 2, 0, "context canceled", "a1@0s a3@10ms"},
		"in its statement":    {3 * statementTime / 2, stalled, "A2", "a1@0s a2+a3@10ms"},
		"in one that goes on": {3 * statementTime / 2, time.Minute, errs.CodeOutcomeUnknown, "a1@0s a2+a3@10ms a3@1m0.02s"},
	} {
		withFakeServer(t, func(t *testing.T, s *fakeServer) {
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(c.after, cancel)
			s.during["a2"] = lasting(c.length)
			s.call(t.Context(), "a1")
			cancelled, neighbour := s.call(ctx, "a2"), s.call(t.Context(), "a3")
			same(t, name, []string{<-cancelled, <-neighbour}, []string{c.answer, "A3"})
			s.want(t, c.seen)
		})
	}
}
