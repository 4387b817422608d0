//go:build !unix

package growth

import "time"

var started = time.Now()

// processCPU stands in the wall's time for the processor's.
func processCPU() time.Duration { return time.Since(started) }
