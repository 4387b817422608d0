package worker

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/store"
)

func TestNoWaitClosesACircle(t *testing.T) {
	var ws waits
	workers := map[string]*worker{}
	for _, id := range []string{"a", "b", "c", "d"} {
		workers[id] = &worker{id: id}
	}
	begin := func(by, on, want string) (end func()) {
		t.Helper()
		stuck, end := ws.begin(workers[by], func(w *worker) bool { return strings.Contains(on, w.id) })
		var ids []string
		for _, w := range stuck {
			ids = append(ids, w.id)
		}
		slices.Sort(ids)
		equal(t, "what "+by+" cannot wait for", strings.Join(ids, ""), want)
		return end
	}
	begin("a", "b", "a")
	end := begin("b", "c", "ab")
	begin("c", "a", "abc")()
	begin("d", "abc", "d")()
	end()
	begin("c", "a", "c")
}

func TestOffWorkFromAHandlerWaitsForTheOtherWorkersWhateverContextItPasses(t *testing.T) {
	for _, passes := range []func(context.Context) context.Context{
		func(own context.Context) context.Context { return own },
		func(context.Context) context.Context { return context.Background() },
	} {
		withRig(t, func(_ *testing.T, r *rig) {
			r.send(store.Job{}, "a", "b")
			r.work(attorney.WorkOptions{}, taking(5*time.Second))
			r.work(attorney.WorkOptions{}, func(ctx context.Context, call *Call) error {
				if err := r.manager.OffWork(passes(ctx), "q", "", true); err != nil {
					return err
				}
				return taking(0)(ctx, call)
			})
			r.until(time.Hour)
			r.want("complete", "a@5s b@5s")
			r.want("fetch", "a@0s b@0s")
		})
	}
}
