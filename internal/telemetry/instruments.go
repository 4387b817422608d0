package telemetry

// pg-boss (file): telemetry.js #getInstruments

import (
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/liteboss/liteboss/internal/store"
)

// instruments are a pair of providers' tracer and metrics.
type instruments struct {
	providers providers
	// unused is set, and the rest is not, if neither provider records anything.
	unused bool

	tracer                             trace.Tracer
	meter                              metric.Meter
	operationDuration, processDuration metric.Float64Histogram
	sent, consumed, deletedUnrun       metric.Int64Counter
	queueJobs                          metric.Int64ObservableGauge
}

func newInstruments(using providers) *instruments {
	i := &instruments{providers: using, unused: isPlaceholder(using.tracers) && isPlaceholder(using.meters)}
	if i.unused {
		return i
	}
	i.tracer = using.tracers.Tracer(system, trace.WithInstrumentationVersion(store.PgBossVersion))
	i.meter = using.meters.Meter(system, metric.WithInstrumentationVersion(store.PgBossVersion))
	i.operationDuration = i.duration("messaging.client.operation.duration",
		"Duration of messaging operation initiated by a producer or consumer client.")
	i.processDuration = i.duration("messaging.process.duration", "Duration of processing operation.")
	i.sent = i.messages("messaging.client.sent.messages", "Number of messages producer attempted to send to the broker.")
	i.consumed = i.messages("messaging.client.consumed.messages", "Number of messages that were delivered to the application.")
	var err error
	i.queueJobs, err = i.meter.Int64ObservableGauge("pgboss.queue.jobs",
		metric.WithDescription("Jobs in a queue by state, as of the last queue cache refresh."), metric.WithUnit("{job}"))
	handle(err)
	i.deletedUnrun, err = i.meter.Int64Counter("liteboss.jobs.deleted_unrun",
		metric.WithDescription("Jobs that retention deleted before they ever ran."), metric.WithUnit("{job}"))
	handle(err)
	return i
}

func (i *instruments) duration(name, description string) metric.Float64Histogram {
	histogram, err := i.meter.Float64Histogram(name, metric.WithDescription(description), metric.WithUnit("s"),
		metric.WithExplicitBucketBoundaries(0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10))
	handle(err)
	return histogram
}

func (i *instruments) messages(name, description string) metric.Int64Counter {
	counter, err := i.meter.Int64Counter(name, metric.WithDescription(description), metric.WithUnit("{message}"))
	handle(err)
	return counter
}
