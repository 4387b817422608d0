package telemetry

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/trace"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/errs/usercode"
	"github.com/liteboss/liteboss/internal/store"
)

const (
	messageID    = attribute.Key("messaging.message.id")
	messageCount = attribute.Key("messaging.batch.message_count")
)

// Operation is a span in progress. It is nil while nothing is recorded, and its methods then do nothing.
type Operation struct {
	*instruments
	telemetry *Telemetry
	ctx       context.Context
	span      trace.Span
	began     time.Time
	// attributes are those that the metrics share with the span.
	attributes []attribute.KeyValue
}

var spanKinds = map[string]trace.SpanKind{
	"send": trace.SpanKindProducer, "receive": trace.SpanKindClient, "process": trace.SpanKindConsumer, "settle": trace.SpanKindClient,
}

// pg-boss: telemetry.js spanName, #baseAttributes
func (t *Telemetry) begin(ctx context.Context, i *instruments, kind, name, destination string, options ...trace.SpanStartOption) *Operation {
	o := &Operation{instruments: i, telemetry: t, began: time.Now(), attributes: t.attributes(destination,
		attribute.String("messaging.operation.name", name), attribute.String("messaging.operation.type", kind))}
	o.ctx, o.span = i.tracer.Start(ctx, strings.TrimSuffix(name+" "+destination, " "),
		append(options, trace.WithSpanKind(spanKinds[kind]), trace.WithAttributes(o.attributes...))...)
	return o
}

// end closes the span, records its duration, and returns the attributes for any other metric.
//
// pg-boss: telemetry.js recordError, metricAttributes, seconds
func (o *Operation) end(duration metric.Float64Histogram, err error) metric.MeasurementOption {
	if err != nil {
		kind := attribute.String("error.type", errorType(err))
		o.attributes = append(o.attributes, kind)
		o.span.SetAttributes(kind)
		o.span.AddEvent("exception", trace.WithAttributes(
			attribute.String("exception.type", qualified(typeOf(err))), attribute.String("exception.message", err.Error())))
		o.span.SetStatus(codes.Error, err.Error())
	}
	attributes := metric.WithAttributes(o.attributes...)
	duration.Record(o.ctx, time.Since(o.began).Seconds(), attributes)
	o.span.End()
	return attributes
}

// errorType is the class that pg-boss's error would have, or the name of the application's own type.
//
// pg-boss: telemetry.js errorType
func errorType(err error) string {
	if ours, ok := errors.AsType[*errs.Error](err); ok {
		switch {
		case ours.Code == errs.CodeAssertion:
			return "AssertionError"
		case len(ours.Code) == len(errs.CodeUnique):
			return "DatabaseError"
		}
		return "Error"
	}
	name := strings.TrimPrefix(typeOf(err).String(), "*")
	if strings.HasPrefix(name, "errors.") || strings.HasPrefix(name, "fmt.") {
		return "Error"
	}
	return name
}

// typeOf looks through the library's copy of an application's error.
//
// pg-boss: telemetry.js errorType
func typeOf(err error) reflect.Type {
	if copied, ok := errors.AsType[*usercode.Failure](err); ok && copied.Type != nil {
		return copied.Type
	}
	return reflect.TypeOf(err)
}

// qualified names a type as a span's RecordError does.
//
// pg-boss: telemetry.js errorType
func qualified(t reflect.Type) string {
	if t.Name() == "" {
		return t.String()
	}
	return t.PkgPath() + "." + t.Name()
}

// identify is the attribute for one job's id, or for the number of several.
//
// pg-boss: telemetry.js send
func identify(count int, firstID func() string) attribute.KeyValue {
	if count == 1 {
		return messageID.String(firstID())
	}
	return messageCount.Int(count)
}

// Send begins an operation that stores jobs, which Sent ends.
//
// pg-boss: telemetry.js send
func (t *Telemetry) Send(ctx context.Context, name, destination string) (context.Context, *Operation) {
	i := t.instruments()
	if i == nil {
		return ctx, nil
	}
	o := t.begin(ctx, i, "send", name, destination)
	return o.ctx, o
}

// Sent ends a send that tried to store count jobs. id is that of a single job that it stored, or "".
//
// pg-boss: telemetry.js send, #recordSend
func (o *Operation) Sent(count int, id string, err error) {
	if o == nil {
		return
	}
	if count > 1 || count == 1 && id != "" {
		o.span.SetAttributes(identify(count, func() string { return id }))
	}
	if attributes := o.end(o.operationDuration, err); count > 0 {
		o.sent.Add(o.ctx, int64(count), attributes)
	}
}

// Receive begins a fetch, which Received ends.
//
// pg-boss: telemetry.js receive
func (t *Telemetry) Receive(ctx context.Context, destination string) (context.Context, *Operation) {
	i := t.instruments()
	if i == nil {
		return ctx, nil
	}
	o := t.begin(ctx, i, "receive", "receive", destination)
	return o.ctx, o
}

// Received ends a fetch, and links it to the traces that its jobs were sent in.
//
// pg-boss: telemetry.js receive
func (o *Operation) Received(jobs []*store.Job, err error) {
	if o == nil {
		return
	}
	if err == nil {
		o.span.SetAttributes(identify(len(jobs), func() string { return jobs[0].ID }))
	}
	for _, link := range o.telemetry.links(jobs) {
		o.span.AddLink(link)
	}
	if attributes := o.end(o.operationDuration, err); len(jobs) > 0 {
		o.consumed.Add(o.ctx, int64(len(jobs)), attributes)
	}
}

// Process begins a handler's run, which Processed ends. One job continues the trace that it was sent in; a batch starts
// its own and links to theirs.
//
// pg-boss: telemetry.js process, consumed
func (t *Telemetry) Process(ctx context.Context, destination string, jobs []*store.Job) (context.Context, *Operation) {
	i := t.instruments()
	if i == nil {
		return ctx, nil
	}
	options := []trace.SpanStartOption{trace.WithAttributes(identify(len(jobs), func() string { return jobs[0].ID }))}
	if len(jobs) == 1 {
		ctx = t.sentIn(ctx, jobs[0])
		options = append(options, trace.WithAttributes(attribute.Int("pgboss.job.retry_count", jobs[0].RetryCount)))
	} else {
		options = append(options, trace.WithNewRoot(), trace.WithLinks(t.links(jobs)...))
	}
	o := t.begin(ctx, i, "process", "process", destination, options...)
	i.consumed.Add(o.ctx, int64(len(jobs)), metric.WithAttributes(o.attributes...))
	return o.ctx, o
}

// Processed ends a handler's run, with the error that failed its jobs.
//
// pg-boss: telemetry.js process
func (o *Operation) Processed(err error) {
	if o != nil {
		o.end(o.processDuration, err)
	}
}

// Settle begins complete, fail, cancel or delete on count jobs, which Settled ends.
//
// pg-boss: telemetry.js settle
func (t *Telemetry) Settle(ctx context.Context, name, destination string, count int, firstID string) (context.Context, *Operation) {
	i := t.instruments()
	if i == nil {
		return ctx, nil
	}
	o := t.begin(ctx, i, "settle", name, destination, trace.WithAttributes(identify(count, func() string { return firstID })))
	return o.ctx, o
}

// Settled ends a settlement.
//
// pg-boss: telemetry.js settle
func (o *Operation) Settled(err error) {
	if o != nil {
		o.end(o.operationDuration, err)
	}
}
