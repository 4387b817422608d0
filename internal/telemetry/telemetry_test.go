package telemetry_test

import (
	"iter"
	"slices"
	"testing"

	"go.opentelemetry.io/otel"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/telemetry"
)

func TestItIsFreeUntilAGlobalProviderIsSet(t *testing.T) {
	instrumented := telemetry.New(telemetry.Options{}, func() iter.Seq[*store.Queue] { return slices.Values([]*store.Queue{}) })
	instrumented.Start("jobs.db", "main")
	defer instrumented.Stop()
	jobs, background := []*store.Job{{}}, t.Context()
	life := func() {
		ctx, operation := instrumented.Send(background, "send", "q")
		instrumented.Stamp(ctx, nil)
		operation.Sent(1, "", nil)
		ctx, operation = instrumented.Process(ctx, "q", jobs)
		_, settlement := instrumented.Settle(ctx, "complete", "q", 1, "")
		settlement.Settled(nil)
		operation.Processed(nil)
	}
	if allocations := testing.AllocsPerRun(100, life); allocations != 0 {
		t.Errorf("%v allocations with no provider", allocations)
	}

	spans, before := tracetest.NewSpanRecorder(), otel.GetTracerProvider()
	otel.SetTracerProvider(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(spans)))
	defer otel.SetTracerProvider(before)
	if life(); len(spans.Ended()) != 3 {
		t.Errorf("%d spans once a provider is set", len(spans.Ended()))
	}
}
