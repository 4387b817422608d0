package store

// addition (file): Health

import (
	"fmt"
	"strings"
	"time"
)

// BamStatusSummary counts the background migration commands that have one status.
type BamStatusSummary struct {
	Status        string
	Count         int
	LastCreatedOn time.Time
}

// UnfinishedBuilds words the commands that have not completed, as in "1 failed, 7 pending". It is empty if all have.
func UnfinishedBuilds(summaries []BamStatusSummary) string {
	var counts []string
	for _, summary := range summaries {
		if summary.Status != "completed" {
			counts = append(counts, fmt.Sprintf("%d %s", summary.Count, summary.Status))
		}
	}
	return strings.Join(counts, ", ")
}

// FinishBuildsAdvice says how to finish them. pg-boss's migrate command does nothing on a schema that is at its version.
const FinishBuildsAdvice = "Until they finish, upserts and policies may let duplicates in, and fetches may be slow. " +
	"Keep Node's pg-boss " + PgBossVersion + " running on the schema until getBamStatus shows only completed"
