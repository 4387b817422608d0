package conn

import (
	"testing"
	"time"
)

func TestOnlyShortReadsAreWaitedForToRestartTheLog(t *testing.T) {
	const looks, settling = 500, 20
	for span, want := range map[time.Duration]int{20 * time.Millisecond: looks - settling, time.Second: 0} {
		var p checkpointer
		began, restarts := time.Now(), 0
		for look := range looks {
			since := time.Duration(look) * logLookInterval
			// The copying moves on as each read ends, and a little more as the next begins.
			copied := 2*int64(since/span) + min(int64(since%span/logLookInterval), 1)
			if p.noteReads(began.Add(since), copied, readPatience); look >= settling && p.worthRestarting(began.Add(since), 2*LogLimit) {
				restarts++
			}
			if !p.worthRestarting(began.Add(since), hugeLog+1) {
				t.Fatalf("behind reads of %v, a huge log is left alone", span)
			}
		}
		if restarts != want {
			t.Errorf("behind reads of %v, %d looks could restart the log, want %d", span, restarts, want)
		}
	}
}
