package enginetest

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// StrategyVariable names the strategy that [Factories] and the parity scenarios force. `make strategies` sets it to each in turn.
const StrategyVariable = "LITEBOSS_TEST_STRATEGY"

// ThroughSeams is no strategy of an engine's. It gives each plain queue limits that never bind, so that every call takes the seams.
const ThroughSeams store.Strategy = "seams"

var strategies = []store.Strategy{store.Solo, store.Merged, store.Bulk, store.Crowded, store.Heads, ThroughSeams}

// exempt holds the tests that cannot run under a strategy, with the reason.
var exempt = map[store.Strategy]map[string]string{
	ThroughSeams: {
		"TestAQueueIsPlainAgainWhenItsFeaturesGo":               "no queue is plain",
		"TestEveryOptionIsCarried":                              "a copy takes the hidden limits to where they show",
		"TestScenarios/corners/the_first_instant_of_the_year_1": "its job has waited longer than any MaxWait",
	},
}

// Strategy returns the strategy that the environment forces, if any. It panics on an unknown one.
func Strategy() store.Strategy {
	strategy := store.Strategy(os.Getenv(StrategyVariable))
	if strategy != store.AnyStrategy && !slices.Contains(strategies, strategy) {
		panic(fmt.Sprintf("%s is %q, and must be one of %q", StrategyVariable, strategy, strategies))
	}
	return strategy
}

// SkipIfExempt skips a test, or a subtest of one, that cannot run under the forced strategy.
func SkipIfExempt(t testing.TB) {
	t.Helper()
	for test, reason := range exempt[Strategy()] {
		if strings.HasPrefix(t.Name()+"/", test+"/") {
			t.Skipf("not under the strategy %s: %s", Strategy(), reason)
		}
	}
}

// Force returns an engine that takes a strategy wherever that is correct.
func Force(engine queue.Engine, strategy store.Strategy) queue.Engine {
	return queue.Engine(store.NewEngine(func(env store.Env) store.Database {
		if strategy == ThroughSeams {
			return bindThroughSeams(store.Engine(engine), env)
		}
		env.Strategy = strategy
		return store.Bind(store.Engine(engine), env)
	}))
}

// forced returns the factories or, if the environment forces a strategy, only the first, with that strategy.
func forced(factories []Factory) []Factory {
	strategy, first := Strategy(), factories[0]
	if strategy == store.AnyStrategy {
		return factories
	}
	return []Factory{{first.Name, func(t testing.TB) Database {
		SkipIfExempt(t)
		db := first.New(t)
		engine := db.Engine
		db.Engine = func() queue.Engine { return Force(engine(), strategy) }
		return db
	}}}
}
