package wire

// addition (file): Claims

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/liteboss/liteboss/queue"
)

// claimOf returns the token of an active job's claim, which is opaque to clients, or "".
func claimOf(job *RawJob) string {
	if job.State != queue.StateActive {
		return ""
	}
	return fmt.Sprintf("%s.%d.%s", job.ID, job.RetryCount, strconv.FormatInt(job.StartedOn.UnixMicro(), 36))
}

// parseClaim returns as much of a job as its token tells, or nil for any other text.
func parseClaim(token string) *RawJob {
	parts := strings.SplitN(token, ".", 3)
	if len(parts) != 3 {
		return nil
	}
	retryCount, countErr := strconv.ParseUint(parts[1], 10, 31)
	startedOn, timeErr := strconv.ParseInt(parts[2], 36, 59)
	if countErr != nil || timeErr != nil {
		return nil
	}
	return &RawJob{ID: queue.ID(parts[0]), RetryCount: int(retryCount), State: queue.StateActive, StartedOn: time.UnixMicro(startedOn)}
}
