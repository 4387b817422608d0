package postgres

import (
	"slices"

	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// mergers join concurrent calls of the three kinds that every job goes through.
type mergers struct {
	sends       conn.Merger[sendKey, []store.NewJob, *store.Send]
	fetches     conn.Merger[store.ClaimKey, *store.FetchRequest, store.Fetched]
	completions conn.Merger[string, []store.Target, []string]
}

func newMergers(forced store.Strategy) *mergers {
	if forced == store.Solo {
		return nil
	}
	m, always := &mergers{}, forced == store.Merged
	m.sends.Always, m.fetches.Always, m.completions.Always = always, always, always
	return m
}

// merges reports whether a call may share its statement.
func (t tables) merges(small bool) bool {
	return t.merge != nil && (small || t.env.Strategy == store.Merged)
}

// A call above these sizes has little to gain from merging, and would hold up the others.
const (
	maxMergedBytes = 16 << 10
	maxMergedFetch = 100
)

// weigh estimates the bytes that jobs take in a statement.
func weigh[Job any](jobs []Job, payload func(*Job) []byte) (bytes int) {
	for i := range jobs {
		bytes += 80 + len(payload(&jobs[i]))
	}
	return bytes
}

// shareOut runs the jobs of several calls as one, and gives each call those of the returned ids that it named.
func shareOut[Job any](calls [][]Job, idOf func(*Job) string, run func([]Job) ([]string, error)) ([][]string, error) {
	if len(calls) == 1 {
		ids, err := run(calls[0])
		return [][]string{ids}, err
	}
	callOf := make(map[string]int, len(calls))
	for call, jobs := range calls {
		for i := range jobs {
			id := idOf(&jobs[i])
			if other, named := callOf[id]; named && other != call {
				return nil, conn.ErrApart // only one of them can have the job, and the result would not say which
			}
			callOf[id] = call
		}
	}
	ids, err := run(slices.Concat(calls...))
	shares := make([][]string, len(calls))
	for _, id := range ids {
		shares[callOf[id]] = append(shares[callOf[id]], id)
	}
	return shares, err
}
