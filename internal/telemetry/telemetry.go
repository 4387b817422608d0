// Package telemetry makes pg-boss's OpenTelemetry spans and metrics. While no provider is set it allocates nothing.
package telemetry

// pg-boss (file): telemetry.js #getInstruments

import (
	"context"
	"encoding/json"
	"iter"
	"reflect"
	"sync"
	"sync/atomic"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/liteboss/liteboss/internal/store"
)

// system is the instrumentation scope and the messaging system, so that pg-boss's dashboards work unchanged.
const system = "pg-boss"

// Options converts from queue.OpenTelemetryOptions, which documents the fields.
type Options struct {
	Disabled         bool
	PropagateContext bool
	Propagator       propagation.TextMapPropagator
	TracerProvider   trace.TracerProvider
	MeterProvider    metric.MeterProvider
}

// Telemetry is one Boss's instrumentation.
//
// pg-boss: telemetry.js Telemetry
type Telemetry struct {
	options   Options
	queues    func() iter.Seq[*store.Queue]
	namespace atomic.Pointer[[]attribute.KeyValue]
	current   atomic.Pointer[instruments]

	mu        sync.Mutex
	observing bool
	gauge     metric.Registration
}

// New returns a Boss's instrumentation. queues lists its cached queues, whose counts are reported.
//
// pg-boss: telemetry.js constructor
func New(options Options, queues func() iter.Seq[*store.Queue]) *Telemetry {
	t := &Telemetry{options: options, queues: queues}
	t.namespace.Store(new([]attribute.KeyValue))
	return t
}

// Start names the database in all attributes, and reports the queues' counts until Stop.
//
// pg-boss: telemetry.js setDatabase, observeQueues
func (t *Telemetry) Start(database, schema string) {
	t.namespace.Store(&[]attribute.KeyValue{
		attribute.String("db.namespace", database+"|"+schema), attribute.String("pgboss.schema", schema),
	})
	t.mu.Lock()
	t.observing = true
	t.current.Store(nil)
	t.mu.Unlock()
	t.Refresh()
}

// Stop ends the reports of the queues' counts.
//
// pg-boss: telemetry.js unobserveQueues
func (t *Telemetry) Stop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.observing = false
	t.unregisterGauge()
}

// Refresh takes up a global provider that was set since the last call or operation.
//
// pg-boss: telemetry.js refreshInstruments
func (t *Telemetry) Refresh() { t.instruments() }

// instruments returns nil while there is nothing to record to.
func (t *Telemetry) instruments() *instruments {
	if t.options.Disabled {
		return nil
	}
	using := providers{t.options.TracerProvider, t.options.MeterProvider}
	if using.tracers == nil {
		using.tracers = otel.GetTracerProvider()
	}
	if using.meters == nil {
		using.meters = otel.GetMeterProvider()
	}
	current := t.current.Load()
	if current == nil || !current.providers.are(using) {
		current = t.rebuild(using)
	}
	if current.unused {
		return nil
	}
	return current
}

func (t *Telemetry) rebuild(using providers) *instruments {
	t.mu.Lock()
	defer t.mu.Unlock()
	built := newInstruments(using)
	t.current.Store(built)
	t.unregisterGauge()
	if t.observing && !built.unused {
		var err error
		t.gauge, err = built.meter.RegisterCallback(func(_ context.Context, observer metric.Observer) error {
			t.observeQueues(observer, built.queueJobs)
			return nil
		}, built.queueJobs)
		handle(err)
	}
	return built
}

func (t *Telemetry) unregisterGauge() {
	if t.gauge != nil {
		handle(t.gauge.Unregister())
		t.gauge = nil
	}
}

// pg-boss: telemetry.js #observeQueues
func (t *Telemetry) observeQueues(observer metric.Observer, gauge metric.Int64ObservableGauge) {
	for queue := range t.queues() {
		for state, count := range map[string]int{
			"deferred": queue.DeferredCount, "ready": queue.ReadyCount, "blocked": queue.BlockedCount,
			"active": queue.ActiveCount, "failed": queue.FailedCount,
		} {
			observer.ObserveInt64(gauge, int64(count),
				metric.WithAttributes(t.attributes(queue.Name, attribute.String("pgboss.job.state", state))...))
		}
	}
}

// DeletedUnrun counts jobs that retention has deleted before they ever ran.
//
// addition: LapsedJobs
func (t *Telemetry) DeletedUnrun(ctx context.Context, destination string, jobs int) {
	if i := t.instruments(); i != nil && jobs > 0 {
		i.deletedUnrun.Add(ctx, int64(jobs), metric.WithAttributes(t.attributes(destination)...))
	}
}

// pg-boss: telemetry.js #baseAttributes
func (t *Telemetry) attributes(destination string, more ...attribute.KeyValue) []attribute.KeyValue {
	attributes := append(more, attribute.String("messaging.system", system)) //nolint:gocritic // more is ours
	if destination != "" {
		attributes = append(attributes, attribute.String("messaging.destination.name", destination))
	}
	return append(attributes, *t.namespace.Load()...)
}

// pg-boss: telemetry.js constructor
func (t *Telemetry) propagator() propagation.TextMapPropagator {
	if t.options.Propagator != nil {
		return t.options.Propagator
	}
	return otel.GetTextMapPropagator()
}

// Stamp has new jobs carry the trace that ctx is in, if the options ask for that.
//
// pg-boss: telemetry.js send
func (t *Telemetry) Stamp(ctx context.Context, jobs []store.NewJob) {
	if t.options.Disabled || !t.options.PropagateContext {
		return
	}
	carrier := propagation.MapCarrier{}
	if t.propagator().Inject(ctx, carrier); len(carrier) == 0 {
		return
	}
	text, _ := json.Marshal(carrier)
	for i := range jobs {
		jobs[i].TraceContext = text
	}
}

// sentIn returns ctx, but in the trace that a job was sent in, or in none.
//
// pg-boss: telemetry.js #extract
func (t *Telemetry) sentIn(ctx context.Context, job *store.Job) context.Context {
	ctx = trace.ContextWithSpanContext(ctx, trace.SpanContext{})
	var carrier propagation.MapCarrier
	if job.TraceContext == nil || json.Unmarshal(job.TraceContext, &carrier) != nil {
		return ctx
	}
	return t.propagator().Extract(ctx, carrier)
}

// pg-boss: telemetry.js #links, #extractSpanContext
func (t *Telemetry) links(jobs []*store.Job) (links []trace.Link) {
	for _, job := range jobs {
		if link := trace.LinkFromContext(t.sentIn(context.Background(), job)); link.SpanContext.IsValid() {
			links = append(links, link)
		}
	}
	return links
}

type providers struct {
	tracers trace.TracerProvider
	meters  metric.MeterProvider
}

func (p providers) are(other providers) bool {
	return same(p.tracers, other.tracers) && same(p.meters, other.meters)
}

// same is == that does not panic on a provider that cannot be compared, and takes two of that type for one.
func same(a, b any) bool {
	kind := reflect.TypeOf(a)
	return kind == reflect.TypeOf(b) && (!kind.Comparable() || a == b)
}

// isPlaceholder reports whether a provider is the one that otel returns until the program sets its own.
func isPlaceholder(provider any) bool {
	kind := reflect.TypeOf(provider)
	return kind.Kind() == reflect.Pointer && kind.Elem().PkgPath() == "go.opentelemetry.io/otel/internal/global"
}

func handle(err error) {
	if err != nil {
		otel.Handle(err)
	}
}
