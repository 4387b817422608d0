package worker

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/store"
)

func TestAGroupsPlacesAreCountedOverItsTiers(t *testing.T) {
	var groups localGroups
	groups.setLimits(store.GroupLimits{Default: 1, Tiers: map[string]int{"gold": 2}})
	admit := func(want []string, jobs ...*store.Job) (leave func()) {
		t.Helper()
		admitted, excess, leave := groups.admit(jobs)
		var refused []string
		for _, claim := range excess {
			refused = append(refused, claim.ID)
		}
		equal(t, "refused", refused, want)
		equal(t, "admitted", len(admitted), len(jobs)-len(want))
		return leave
	}
	wantExcluded := func(whole, tiers []string) {
		t.Helper()
		request := &store.FetchRequest{}
		groups.exclude(request)
		equal(t, "full groups", request.IgnoreGroups, whole)
		equal(t, "full tiers", slices.Sorted(slices.Values(request.FullTiers.Full)), tiers)
	}

	first := admit([]string{"g2"}, &store.Job{ID: "g1", GroupID: "g"}, &store.Job{ID: "g2", GroupID: "g"},
		&store.Job{ID: "h1", GroupID: "h"}, &store.Job{ID: "no group"}, &store.Job{ID: "none either"})
	wantExcluded(nil, []string{"0:g", "0:h"})
	second := admit([]string{"g4"}, &store.Job{ID: "g3", GroupID: "g", GroupTier: "gold"}, &store.Job{ID: "g4", GroupID: "g", GroupTier: "gold"})
	wantExcluded([]string{"g"}, []string{"0:h"})
	first()
	wantExcluded(nil, []string{"0:g"})
	second()
	equal(t, "groups remembered", len(groups.active), 0)
}

func TestAHandlerThatOverrunsKeepsItsWorkerAndItsGroupsPlace(t *testing.T) {
	withRig(t, func(t *testing.T, r *rig) {
		options := batchesOf(2)
		options.LocalGroupConcurrency = &attorney.GroupConcurrency{Default: attorney.Int(1)}
		r.send(store.Job{GroupID: "g"}, "a", "b")
		r.work(options, func(context.Context, *Call) error {
			time.Sleep(2 * time.Minute)
			return nil
		})
		fullGroups := func() []string {
			var request store.FetchRequest
			r.manager.groups[groupScope{name: "q"}].exclude(&request)
			return request.IgnoreGroups
		}
		r.until(90 * time.Second)
		r.want("restore", "b@0s")
		r.want("fail", "a@1m0s")
		r.want("warning", "handler_overrun@1m0.1s")
		equal(t, "full meanwhile", fullGroups(), []string{"g"})
		r.until(2 * time.Minute)
		r.want("fetch", "a+b@0s @2m0s")
		equal(t, "full afterwards", fullGroups(), nil)
	})
}

func TestAJobKeepsItsGroupsPlaceUntilItIsSettled(t *testing.T) {
	withRig(t, func(_ *testing.T, r *rig) {
		options := attorney.WorkOptions{LocalGroupConcurrency: &attorney.GroupConcurrency{Default: attorney.Int(1)}}
		r.refusals["complete"] = []error{errFull}
		r.send(store.Job{GroupID: "g"}, "a", "b")
		r.work(options, taking(0))
		r.work(options, taking(0))
		r.want("restore", "b@0s")
	})
}
