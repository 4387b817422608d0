package store

// addition (file): GroupRateLimit

import (
	"sync"
	"time"
)

// The jobs of groups that have no quota left pile up at the front of a queue, and each claim would pass over them all. So for a
// moment after a slow search, claims go on from where it ended, as long as they find all that they want there. A job that has
// become claimable further up waits for that moment.

// shortcutRatio is how many times as long as its search took a shortcut lasts.
const shortcutRatio = 8

// Place is a point in the order of a fetch.
type Place struct {
	Priority  int64
	CreatedOn time.Time
}

// Shortcuts remembers, for each queue, the place where its last slow search ended. The zero value is ready.
type Shortcuts struct{ byQueue sync.Map }

type shortcut struct {
	Place
	// It ends at both of these: in real time, and by the database's clock.
	until, untilAt time.Time
}

// Open reports whether a queue has a shortcut.
func (s *Shortcuts) Open(name string) bool {
	found, has := s.byQueue.Load(name)
	return has && time.Now().Before(found.(shortcut).until)
}

// Note records a slow search that filled a request. last is the place of the last job that it found.
func (s *Shortcuts) Note(r *FetchRequest, last Place, took time.Duration) {
	if r.onlyQuotaMatters() {
		s.byQueue.Store(r.Name, shortcut{last, time.Now().Add(shortcutRatio * took), r.At.Add((shortcutRatio + 1) * took)})
	}
}

// Take calls search from the queue's remembered place, if it has one, and reports whether that filled the request.
// search returns how many jobs it found, and the place of the last.
func (s *Shortcuts) Take(r *FetchRequest, search func(from Place) (int, Place, error)) (filled bool, _ error) {
	found, has := s.byQueue.Load(r.Name)
	if !has || !r.onlyQuotaMatters() {
		return false, nil
	}
	cut := found.(shortcut)
	if time.Now().Before(cut.until) && r.At.Before(cut.untilAt) && cut.Priority >= r.MinPriority && cut.Priority <= r.MaxPriority {
		count, last, err := search(cut.Place)
		if err != nil {
			return false, err
		}
		if cut.Place = last; count == r.Limit {
			s.byQueue.Store(r.Name, cut)
			return true, nil
		}
	}
	s.byQueue.Delete(r.Name)
	return false, nil
}

func (r *FetchRequest) onlyQuotaMatters() bool {
	rest := *r
	rest.Quota = nil
	return r.Quota != nil && !rest.Restricted() && !r.IgnoreStartAfter && len(r.Labels)+len(r.SkipPrefixes) == 0
}
