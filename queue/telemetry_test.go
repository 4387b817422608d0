package queue_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/baggage"
	"go.opentelemetry.io/otel/propagation"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/metric/metricdata"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"go.opentelemetry.io/otel/trace"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// traced is a rig whose spans and metrics are recorded.
type traced struct {
	*rig
	spans   *tracetest.SpanRecorder
	metrics *sdkmetric.ManualReader
}

func eachTraced(t *testing.T, options queue.OpenTelemetryOptions, test func(*testing.T, traced)) {
	enginetest.Each(t, func(t *testing.T, db enginetest.Database) {
		r := traced{spans: tracetest.NewSpanRecorder(), metrics: sdkmetric.NewManualReader()}
		options.TracerProvider = sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(r.spans))
		options.MeterProvider = sdkmetric.NewMeterProvider(sdkmetric.WithReader(r.metrics))
		options.Propagator = propagation.NewCompositeTextMapPropagator(propagation.TraceContext{}, propagation.Baggage{})
		r.rig = startRig(t, db, queuetest.NewClock(epoch), queue.Config{OpenTelemetry: options, NoSchedule: true})
		test(t, r)
	})
}

func value(attributes attribute.Set, key attribute.Key) string {
	found, ok := attributes.Value(key)
	if !ok {
		return "-"
	}
	return found.String()
}

// summary gives each ended span's name, kind, batch size and error type.
func (r traced) summary() (lines []string) {
	for _, span := range r.spans.Ended() {
		attributes := attribute.NewSet(span.Attributes()...)
		lines = append(lines, fmt.Sprintf("%s: %s %s %s", span.Name(), span.SpanKind(),
			value(attributes, "messaging.batch.message_count"), value(attributes, "error.type")))
	}
	return lines
}

func (r traced) span(name string) sdktrace.ReadOnlySpan {
	for _, span := range r.spans.Ended() {
		if span.Name() == name {
			return span
		}
	}
	r.t.Fatalf("no span %q in %v", name, r.summary())
	return nil
}

// totals gives each counter's and gauge's value and each histogram's count, by metric and operation or state.
func (r traced) totals() map[string]int64 {
	var collected metricdata.ResourceMetrics
	check(r.t, r.metrics.Collect(r.ctx, &collected))
	totals := map[string]int64{}
	for _, scope := range collected.ScopeMetrics {
		for _, m := range scope.Metrics {
			switch data := m.Data.(type) {
			case metricdata.Sum[int64]:
				for _, point := range data.DataPoints {
					totals[m.Name+" "+value(point.Attributes, "messaging.operation.name")] += point.Value
				}
			case metricdata.Gauge[int64]:
				for _, point := range data.DataPoints {
					if point.Value > 0 {
						totals[m.Name+" "+value(point.Attributes, "pgboss.job.state")] += point.Value
					}
				}
			case metricdata.Histogram[float64]:
				for _, point := range data.DataPoints {
					totals[m.Name] += int64(point.Count)
				}
			}
		}
	}
	return totals
}

func TestEachOperationHasItsSpanAndMetrics(t *testing.T) {
	eachTraced(t, queue.OpenTelemetryOptions{}, func(t *testing.T, r traced) {
		id := r.send(nil, nil)
		must(r.Insert(r.ctx, "q", make([]queue.JobInsert, 3), nil))(t)
		must(r.Upsert(r.ctx, "q", nil, &queue.UpdateOptions{SingletonKey: "k"}))(t)
		must(r.Flow(r.ctx, []queue.FlowJob{{Ref: "a", Name: "q"}, {Ref: "b", Name: "q", DependsOn: []string{"a"}}}))(t)
		check(t, r.Subscribe(r.ctx, "news", "q"))
		check(t, r.Publish(r.ctx, "news", nil, nil))
		jobs := must(r.Fetch(r.ctx, "q", &queue.FetchOptions{BatchSize: 2}))(t)
		must(r.Touch(r.ctx, "q", id))(t)
		must(r.Complete(r.ctx, "q", queue.AttemptsOf(jobs), nil, nil))(t)
		must(r.Cancel(r.ctx, "q", id))(t)
		must(r.DeleteJob(r.ctx, "q", id))(t)
		_, err := r.Fail(r.ctx, "q", queue.ID("junk"), nil)
		wantError(t, err, queue.ErrInvalid)
		_, err = r.Send(r.ctx, "missing", nil, nil)
		wantError(t, err, queue.ErrQueueNotFound)

		equal(t, "spans", r.summary(), []string{
			"send q: producer - -", "insert q: producer 3 -", "upsert q: producer - -", "flow q: producer 2 -",
			"send q: producer - -", "publish news: producer - -", "receive q: client 2 -", "complete q: client 2 -",
			"cancel q: client - -", "delete q: client - -", "fail q: client - DatabaseError", "send missing: producer - Error",
		})
		send := r.span("send q")
		attributes := attribute.NewSet(send.Attributes()...)
		equal(t, "attributes", []string{
			send.InstrumentationScope().Name, value(attributes, "messaging.system"), value(attributes, "messaging.message.id"),
			value(attributes, "messaging.destination.name"), value(attributes, "messaging.operation.type"),
		}, []string{"pg-boss", "pg-boss", string(id), "q", "send"})

		r.clock.Tick(2 * time.Minute)
		equal(t, "metrics", r.totals(), map[string]int64{
			"messaging.client.operation.duration": 12, "messaging.client.consumed.messages receive": 2,
			"messaging.client.sent.messages send": 3, "messaging.client.sent.messages insert": 3,
			"messaging.client.sent.messages upsert": 1, "messaging.client.sent.messages flow": 2,
			"pgboss.queue.jobs ready": 5, "pgboss.queue.jobs blocked": 1,
		})
		check(t, r.Stop(r.ctx, nil))
		equal(t, "gauge after Stop", r.totals()["pgboss.queue.jobs ready"], 0)
	})
}

func TestATraceRunsFromSendThroughTheHandlerToItsFailure(t *testing.T) {
	eachTraced(t, queue.OpenTelemetryOptions{PropagateContext: true}, func(t *testing.T, r traced) {
		ctx := baggage.ContextWithBaggage(r.ctx, must(baggage.Parse("tenant=acme"))(t))
		id := must(r.Send(ctx, "q", nil, noRetry))(t)
		var inHandler trace.SpanContext
		r.work(queue.Handle(func(ctx context.Context, _ *rawJob) error {
			inHandler = trace.SpanContextFromContext(ctx)
			return errors.New(baggage.FromContext(ctx).String())
		}), nil)
		r.drain()

		equal(t, "spans", r.summary(), []string{"send q: producer - -", "fail q: client - -", "process q: consumer - Error"})
		process := r.span("process q")
		equal(t, "process's parent", process.Parent().SpanID(), r.span("send q").SpanContext().SpanID())
		equal(t, "fail's parent", r.span("fail q").Parent().SpanID(), process.SpanContext().SpanID())
		equal(t, "the handler's span", inHandler.SpanID(), process.SpanContext().SpanID())
		equal(t, "baggage", r.failure(id).Message, "tenant=acme")
		equal(t, "runs", r.totals()["messaging.process.duration"], 1)
	})
}

func TestABatchLinksToItsJobsTracesOnlyWhenTheyAreCarried(t *testing.T) {
	for links, options := range map[int]queue.OpenTelemetryOptions{0: {}, 2: {PropagateContext: true}} {
		eachTraced(t, options, func(t *testing.T, r traced) {
			r.send(nil, nil)
			r.send(nil, nil)
			r.work(queue.HandleBatch(func(context.Context, []*rawJob) (any, error) { return nil, nil }), &queue.WorkOptions{BatchSize: 2})
			r.drain()
			equal(t, "links", len(r.span("process q").Links()), links)
			equal(t, "has a parent", r.span("process q").Parent().IsValid(), false)
		})
	}
}

func TestDisabledTelemetryRecordsNothing(t *testing.T) {
	eachTraced(t, queue.OpenTelemetryOptions{Disabled: true}, func(t *testing.T, r traced) {
		r.send(nil, nil)
		equal(t, "spans and metrics", len(r.summary())+len(r.totals()), 0)
	})
}
