package web

import (
	"context"
	"maps"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/front/sampler"
	"github.com/liteboss/liteboss/internal/store"
)

// reading is a gauge that comes straight from a queue's status.
type reading struct {
	*prometheus.Desc
	value func(sampler.Status) float64
}

func newReading[N int | int64 | float64](name, help string, value func(sampler.Status) N) reading {
	return reading{
		prometheus.NewDesc("liteboss_"+name, help, []string{"queue"}, nil), func(s sampler.Status) float64 { return float64(value(s)) },
	}
}

var readings = []reading{
	newReading("queue_depth", "Jobs that are ready.", func(s sampler.Status) int { return s.Now.Depth }),
	newReading("queue_deferred", "Jobs that are not yet due.", func(s sampler.Status) int { return s.Now.Deferred }),
	newReading("queue_blocked", "Jobs that wait for a flow or a window.", func(s sampler.Status) int { return s.Now.Blocked }),
	newReading("queue_active", "Jobs that workers have.", func(s sampler.Status) int { return s.Now.Active }),
	newReading("queue_paused", "1 if the queue is paused.", func(s sampler.Status) int { return map[bool]int{true: 1}[s.Now.Paused] }),
	newReading("queue_oldest_age_seconds", "How long the oldest ready job has been due.",
		func(s sampler.Status) float64 { return s.Now.OldestAge.Seconds() }),
	newReading("queue_arrival_rate", "New jobs a second, lately.", func(s sampler.Status) float64 { return s.Diagnosis.ArrivalRate }),
	newReading("queue_service_rate", "Finished jobs a second, lately.", func(s sampler.Status) float64 { return s.Diagnosis.ServiceRate }),
}

func newCounter(name, help string) *prometheus.Desc {
	return prometheus.NewDesc("liteboss_jobs_"+name+"_total", help, []string{"queue"}, nil)
}

var (
	arrivedJobs   = newCounter("arrived", "Jobs that were sent.")
	completedJobs = newCounter("completed", "Jobs that completed.")
	failedJobs    = newCounter("failed", "Jobs that failed their last attempt.")
	unrunJobs     = newCounter("deleted_unrun", "Jobs that this process's retention passes deleted before they ever ran.")
)

// metrics reads all but unrunJobs from the database, so it covers the work of every process.
type metrics struct {
	*Handler
	since time.Time

	// turn lets one scrape at a time move the totals on.
	turn   chan struct{}
	totals map[string]*totals
}

func (h *Handler) newMetrics() *metrics {
	return &metrics{Handler: h, since: core.Of(h.boss).Clock.Now(), turn: make(chan struct{}, 1), totals: map[string]*totals{}}
}

func (m *metrics) serve(w http.ResponseWriter, r *http.Request) {
	all, err := m.scrape(r.Context())
	if err != nil {
		m.replyError(w, r, err)
		return
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(all)
	promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(w, r)
}

// scraped is a collector of what one scrape has read.
type scraped []prometheus.Metric

func (scraped) Describe(chan<- *prometheus.Desc) {}

func (s scraped) Collect(out chan<- prometheus.Metric) {
	for _, metric := range s {
		out <- metric
	}
}

// commitTime lets the jobs that finished just before a sample be committed, since no later scrape looks for them.
const commitTime = 50 * time.Millisecond

// remembered is how long the totals of a deleted queue are kept, in case it is made again.
const remembered = time.Hour

func (m *metrics) scrape(ctx context.Context) (all scraped, _ error) {
	select {
	case m.turn <- struct{}{}:
		defer func() { <-m.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	before, err := m.countLater(ctx)
	if err != nil {
		return nil, err
	}
	counted := time.Now()
	statuses, err := m.monitor.Statuses(ctx)
	if err == nil {
		err = sampler.Sleep(ctx, commitTime)
	}
	if err != nil {
		return nil, err
	}
	for _, s := range statuses {
		if m.totals[s.Name] == nil {
			m.totals[s.Name] = newTotals(s.Name)
		}
		t := m.totals[s.Name]
		if s.Taken.Before(counted) {
			delete(before, s.Name) // The monitor has kept an older sample, so the next would count these jobs again.
		}
		if t.scraped = counted; !s.Taken.Equal(t.taken) {
			if err := t.advance(ctx, core.StoreOf(m.boss), s, before[s.Name], m.since); err != nil {
				return nil, err
			}
		}
		all = append(all, m.metricsOf(s, t)...)
	}
	maps.DeleteFunc(m.totals, func(_ string, t *totals) bool { return counted.Sub(t.scraped) > remembered })
	return all, nil
}

// countLater counts each queue's jobs that are later than its last sample.
func (m *metrics) countLater(ctx context.Context) (counts map[string]store.Traffic, err error) {
	counts = make(map[string]store.Traffic, len(m.totals))
	for name, t := range m.totals {
		if t.at.IsZero() || time.Since(t.taken) > longestCatchUp {
			continue
		}
		if counts[name], err = core.StoreOf(m.boss).CountSince(ctx, name, t.at); err != nil {
			return nil, err
		}
	}
	return counts, nil
}

func (m *metrics) metricsOf(s sampler.Status, t *totals) scraped {
	all := scraped{t.waited, t.ran}
	for _, reading := range readings {
		all = append(all, prometheus.MustNewConstMetric(reading.Desc, prometheus.GaugeValue, reading.value(s), s.Name))
	}
	for counter, jobs := range map[*prometheus.Desc]int64{
		arrivedJobs: t.Arrived, completedJobs: t.Completed, failedJobs: t.Failed, unrunJobs: core.Of(m.boss).Lapsed.Of(s.Name),
	} {
		all = append(all, prometheus.MustNewConstMetric(counter, prometheus.CounterValue, float64(jobs), s.Name))
	}
	return all
}
