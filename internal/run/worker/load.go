package worker

// addition (file): Sample

import "time"

// Load is what a queue's present workers have done since they started.
type Load struct {
	Workers    int
	Handled    int64
	Busy, Idle time.Duration
}

// Load returns the load of a queue's workers, with the batches that they are in the middle of.
func (m *Manager) Load(queue string) (load Load) {
	for _, w := range m.servers(queue) {
		w.update(func(s *Status) {
			now, busy := m.core.Clock.Now(), s.busy
			if s.Count > 0 {
				busy += now.Sub(s.LastJobStartedOn)
			}
			load.Workers++
			load.Handled += s.handled
			load.Busy += busy
			load.Idle += now.Sub(s.CreatedOn) - busy
		})
	}
	return load
}
