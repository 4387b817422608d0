package queue

import (
	"go.opentelemetry.io/otel/metric"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
)

// OpenTelemetryOptions configure the spans and metrics, which have pg-boss's names. By default they go to otel's
// global providers, and cost nothing until the program sets one.
type OpenTelemetryOptions struct {
	// Disabled records nothing, whatever providers are set.
	Disabled bool
	// PropagateContext stores the sender's trace with each job, so that its handler's span continues that trace.
	PropagateContext bool
	// Propagator writes and reads a job's trace. Default otel's global one, which carries nothing until it is set.
	Propagator propagation.TextMapPropagator
	// TracerProvider and MeterProvider default to otel's global ones.
	TracerProvider trace.TracerProvider
	MeterProvider  metric.MeterProvider
}
