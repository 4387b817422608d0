package web

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/monitor"
	"github.com/liteboss/liteboss/internal/store"
)

// reading is a metric that comes straight from a queue's status.
type reading struct {
	*prometheus.Desc
	kind  prometheus.ValueType
	value func(monitor.Status) float64
}

func newReading[N int | int64 | float64](kind prometheus.ValueType, name, help string, value func(monitor.Status) N) reading {
	return reading{
		prometheus.NewDesc("liteboss_"+name, help, []string{"queue"}, nil), kind, func(s monitor.Status) float64 { return float64(value(s)) },
	}
}

const gauge, counter = prometheus.GaugeValue, prometheus.CounterValue

var readings = []reading{
	newReading(gauge, "queue_depth", "Jobs that are ready.", func(s monitor.Status) int { return s.Now.Depth }),
	newReading(gauge, "queue_deferred", "Jobs that are not yet due.", func(s monitor.Status) int { return s.Now.Deferred }),
	newReading(gauge, "queue_blocked", "Jobs that wait for a flow or a window.", func(s monitor.Status) int { return s.Now.Blocked }),
	newReading(gauge, "queue_active", "Jobs that workers have.", func(s monitor.Status) int { return s.Now.Active }),
	newReading(gauge, "queue_paused", "1 if the queue is paused.", func(s monitor.Status) int { return map[bool]int{true: 1}[s.Now.Paused] }),
	newReading(gauge, "queue_oldest_age_seconds", "How long the oldest ready job has been due.",
		func(s monitor.Status) float64 { return s.Now.OldestAge.Seconds() }),
	newReading(gauge, "queue_arrival_rate", "New jobs a second, lately.", func(s monitor.Status) float64 { return s.Diagnosis.ArrivalRate }),
	newReading(gauge, "queue_service_rate", "Finished jobs a second, lately.", func(s monitor.Status) float64 { return s.Diagnosis.ServiceRate }),
	newReading(counter, "jobs_arrived_total", "Jobs that were sent.", func(s monitor.Status) int64 { return s.Now.Arrivals }),
	newReading(counter, "jobs_completed_total", "Jobs that completed.", func(s monitor.Status) int64 { return s.Now.Completions }),
	newReading(counter, "jobs_failed_total", "Jobs that failed their last attempt.", func(s monitor.Status) int64 { return s.Now.Failures }),
}

// metrics reads everything from the database, so it covers the work of every process.
type metrics struct {
	*Handler
	since time.Time

	// mu lets one scrape at a time add to the histograms.
	mu           sync.Mutex
	waited, ran  *prometheus.HistogramVec
	timedThrough map[string]time.Time
}

func (h *Handler) newMetrics() *metrics {
	histogram := func(name, help string) *prometheus.HistogramVec {
		options := prometheus.HistogramOpts{Name: name, Help: help, Buckets: prometheus.ExponentialBuckets(0.001, 4, 14)}
		return prometheus.NewHistogramVec(options, []string{"queue"})
	}
	return &metrics{
		Handler: h, since: core.Of(h.boss).Clock.Now(), timedThrough: map[string]time.Time{},
		waited: histogram("liteboss_job_wait_seconds", "How long finished jobs were due before their last attempt."),
		ran:    histogram("liteboss_job_run_seconds", "How long their last attempt took."),
	}
}

func (m *metrics) serve(w http.ResponseWriter, r *http.Request) {
	statuses, err := m.monitor.Statuses(r.Context())
	if err == nil {
		time.Sleep(commitTime)
		err = m.addTimings(r.Context(), statuses)
	}
	if err != nil {
		m.replyError(w, r, err)
		return
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(m.waited, m.ran, prometheus.CollectorFunc(func(out chan<- prometheus.Metric) {
		for _, status := range statuses {
			for _, reading := range readings {
				out <- prometheus.MustNewConstMetric(reading.Desc, reading.kind, reading.value(status), status.Name)
			}
		}
	}))
	promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(w, r)
}

// commitTime lets the jobs that finished just before a sample be committed, since no later scrape looks for them.
const commitTime = 50 * time.Millisecond

// longestCatchUp bounds the jobs that a scrape reads after a long time without one.
const longestCatchUp = 10 * time.Minute

// addTimings observes the jobs that have finished since the last scrape, and forgets the queues that are gone.
func (m *metrics) addTimings(ctx context.Context, statuses []monitor.Status) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	exists := map[string]bool{}
	for _, s := range statuses {
		window := store.Window{Start: s.Now.At.Add(-longestCatchUp), End: s.Now.At}
		for _, start := range []time.Time{m.since, m.timedThrough[s.Name]} {
			if start.After(window.Start) {
				window.Start = start
			}
		}
		if exists[s.Name] = true; window.End.After(window.Start) {
			m.timedThrough[s.Name] = window.End
		}
		waited, ran := m.waited.WithLabelValues(s.Name), m.ran.WithLabelValues(s.Name)
		if err := core.StoreOf(m.boss).EachTiming(ctx, s.Name, window, func(wait, run time.Duration) {
			waited.Observe(max(wait, 0).Seconds())
			ran.Observe(max(run, 0).Seconds())
		}); err != nil {
			return err
		}
	}
	for name := range m.timedThrough {
		if !exists[name] {
			delete(m.timedThrough, name)
			m.waited.DeleteLabelValues(name)
			m.ran.DeleteLabelValues(name)
		}
	}
	return nil
}
