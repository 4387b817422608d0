package store_test

import (
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/store"
)

func TestAShortcutLastsWhileItFillsLikeRequests(t *testing.T) {
	noted := store.FetchRequest{Name: "q", Limit: 2, MaxPriority: 9, At: time.Unix(0, 0), Quota: func(string) int { return 1 }}
	for name, c := range map[string]struct {
		change       func(*store.FetchRequest)
		finds        int
		filled, open bool
	}{
		"the same request":     {func(*store.FetchRequest) {}, 2, true, true},
		"too few jobs":         {func(*store.FetchRequest) {}, 1, false, false},
		"a later time":         {func(r *store.FetchRequest) { r.At = r.At.Add(time.Hour) }, 2, false, false},
		"other priorities":     {func(r *store.FetchRequest) { r.MinPriority = 6 }, 2, false, false},
		"another queue":        {func(r *store.FetchRequest) { r.Name = "other" }, 2, false, true},
		"a request with rules": {func(r *store.FetchRequest) { r.Policy = store.Singleton }, 2, false, true},
	} {
		var shortcuts store.Shortcuts
		place, request := store.Place{Priority: 5, CreatedOn: time.Unix(1, 0)}, noted
		shortcuts.Note(&noted, place, time.Minute)
		c.change(&request)
		for range 2 {
			filled, err := shortcuts.Take(&request, func(from store.Place) (int, store.Place, error) {
				if from != place {
					t.Errorf("%s: the search began at %v, want %v", name, from, place)
				}
				place.CreatedOn = place.CreatedOn.Add(time.Second)
				return c.finds, place, nil
			})
			if open := shortcuts.Open("q"); filled != c.filled || open != c.open || err != nil {
				t.Errorf("%s: filled %v, open %v, error %v; want %v and %v", name, filled, open, err, c.filled, c.open)
			}
		}
	}
}
