package transfer

import "testing"

// ShrinkBatches makes each row a page of its own until the test ends.
func ShrinkBatches(t *testing.T) {
	was := pageRows
	pageRows = 1
	t.Cleanup(func() { pageRows = was })
}
