package schedules

import (
	"slices"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/pgcompat/recurrence"
)

// eachRule checks the random questions that parse, with the first times that Next gives.
func eachRule(t *testing.T, random func(dice) exchange, check func(dice, exchange, *recurrence.Rule, []time.Time)) {
	t.Helper()
	d, checked := newDice(t), 0
	for range *cases {
		c := random(d)
		rule, err := recurrence.Parse(c.Expr, c.TZ, "")
		if err != nil {
			continue
		}
		if times, err := delivered(rule, c.From, 8); err == nil && len(times) > 0 {
			check(d, c, rule, times)
			checked++
		}
	}
	if checked < *cases/3 {
		t.Errorf("only %d of %d questions had times to check", checked, *cases)
	}
}

func delivered(rule *recurrence.Rule, after time.Time, count int) ([]time.Time, error) {
	var times []time.Time
	for range count {
		next, ok, err := rule.Next(after)
		if !ok {
			return times, err
		}
		times, after = append(times, next), next
	}
	return times, nil
}

// Wherever a search starts or a span ends, it must see the same times.
func TestLatestAgreesWithNext(t *testing.T) {
	for _, random := range []func(dice) exchange{randomCron, randomCronAtChange, randomRule} {
		eachRule(t, random, func(d dice, c exchange, rule *recurrence.Rule, times []time.Time) {
			previous := c.From
			for i, at := range times {
				between := previous.Add(time.Duration(d.Int64N(int64(at.Sub(previous)))))
				if next, _, err := rule.Next(between); !next.Equal(at) {
					t.Errorf("%q in %s: Next(%v) = %v, %v; want %v", c.Expr, c.TZ, between, next, err, at)
				}
				if last, ok, err := rule.Latest(c.From, between); err != nil || ok != (i > 0) || ok && !last.Equal(previous) {
					t.Errorf("%q in %s: Latest(%v, %v) = %v, %v, %v; Next gives %v", c.Expr, c.TZ, c.From, between, last, ok, err, times)
				}
				previous = at
			}
			longAgo := c.From.AddDate(-30, 0, 0)
			if last, _, err := rule.Latest(longAgo, previous); !last.Equal(previous) {
				t.Errorf("%q in %s: Latest(%v, %v) = %v, %v; want its end", c.Expr, c.TZ, longAgo, previous, last, err)
			}
		})
	}
}

func TestDeliveryIsThePreviewAtChanges(t *testing.T) {
	beforeChange := func(d dice) exchange {
		c := randomCronAtChange(d)
		// In Nuuk, pg-boss's preview can step over the day before the change. The edges show that.
		for c.TZ == "America/Nuuk" {
			c = randomCronAtChange(d)
		}
		c.From = c.From.AddDate(0, 0, -2)
		return c
	}
	eachRule(t, beforeChange, func(_ dice, c exchange, rule *recurrence.Rule, _ []time.Time) {
		const count = 60
		got, _ := delivered(rule, c.From, count)
		if want, err := rule.Preview(c.From, count); !slices.Equal(got, want) {
			for len(got) > 0 && len(want) > 0 && got[0].Equal(want[0]) {
				got, want = got[1:], want[1:]
			}
			t.Errorf("%q in %s from %v:\ndelivers %s\npreviews %s %v", c.Expr, c.TZ, c.From, brief(got), brief(want), err)
		}
	})
}
