package web

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/queue"
)

// chart is lines in a box of 100 by 100, with now at the right.
type chart struct {
	Title string
	// Top is the value at the top, and Span the time from left to right.
	Top, Span string
	Lines     []line
}

type line struct{ Name, Last, Points string }

// measure is a line's value at a sample. A rate is taken since an earlier sample.
type measure struct {
	name  string
	value func(earlier, s queue.Sample) float64
}

// smoothing is the least time that a rate is taken over, where the samples reach back so far.
const smoothing = 4 * time.Second

func rateOf(name string, total func(queue.Sample) int64) measure {
	return measure{name, func(earlier, s queue.Sample) float64 {
		return float64(max(total(s)-total(earlier), 0)) / max(s.At.Sub(earlier.At).Seconds(), 1)
	}}
}

func chartsOf(samples []queue.Sample) []chart {
	count := func(n float64) string { return display.Count(int(n)) }
	span := func(seconds float64) string {
		return display.Span(time.Duration(min(seconds, math.MaxInt32) * float64(time.Second)))
	}
	return []chart{
		draw("Depth", samples, count,
			measure{"ready", func(_, s queue.Sample) float64 { return float64(s.Depth) }},
			measure{"active", func(_, s queue.Sample) float64 { return float64(s.Active) }}),
		draw("Oldest age", samples, span, measure{"age", func(_, s queue.Sample) float64 { return s.OldestAge.Seconds() }}),
		draw("Jobs a second", samples, display.Rate,
			rateOf("arriving", func(s queue.Sample) int64 { return s.Arrivals }),
			rateOf("completing", func(s queue.Sample) int64 { return s.Completions }),
			rateOf("failing", func(s queue.Sample) int64 { return s.Failures })),
	}
}

func draw(title string, samples []queue.Sample, word func(float64) string, measures ...measure) chart {
	now := samples[len(samples)-1].At
	span := max(now.Sub(samples[0].At), 30*time.Second)
	values, highest := make([][]float64, len(measures)), 1.0
	earlier := 0
	for _, sample := range samples {
		for earlier+1 < len(samples) && sample.At.Sub(samples[earlier+1].At) >= smoothing {
			earlier++
		}
		for i, m := range measures {
			value := m.value(samples[earlier], sample)
			values[i], highest = append(values[i], value), max(highest, value)
		}
	}
	top := roundUp(highest)
	c := chart{Title: title, Top: word(top), Span: display.Span(span)}
	for i, m := range measures {
		var points strings.Builder
		for j, sample := range samples {
			fmt.Fprintf(&points, "%.2f,%.2f ", 100-100*now.Sub(sample.At).Seconds()/span.Seconds(), 100-100*values[i][j]/top)
		}
		c.Lines = append(c.Lines, line{m.name, word(values[i][len(samples)-1]), points.String()})
	}
	return c
}

// roundUp returns the first of 1, 2, 5, 10, 20 and so on that is at least n, which is 1 or more.
func roundUp(n float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(n)))
	for _, step := range []float64{1, 2, 5} {
		if step*power >= n {
			return step * power
		}
	}
	return 10 * power
}
