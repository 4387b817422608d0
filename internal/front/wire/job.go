package wire

import (
	"encoding/json"

	"github.com/liteboss/liteboss/queue"
)

// RawJob is a job whose payload is JSON text.
type RawJob = queue.Job[json.RawMessage]

// Jobs returns jobs as pg-boss's fetch does, and as its workers hand them to a handler.
func Jobs(jobs []*RawJob, includeMetadata bool) any {
	if includeMetadata {
		return list(jobs, jobWithMetadataOf)
	}
	return list(jobs, jobOf)
}

// sizeOf returns the bytes of a job's JSON and keys.
func sizeOf(j *RawJob) int {
	return len(j.Data) + len(j.Output) + len(j.SourceOutput) + len(j.SingletonKey) + len(j.GroupID) + len(j.GroupTier)
}

type job struct {
	ID               queue.ID        `json:"id"`
	Name             string          `json:"name"`
	Data             json.RawMessage `json:"data"`
	RetryCount       int             `json:"retryCount"`
	ExpireInSeconds  float64         `json:"expireInSeconds"`
	HeartbeatSeconds *float64        `json:"heartbeatSeconds"`
	GroupID          *string         `json:"groupId"`
	GroupTier        *string         `json:"groupTier"`
	Labels           queue.Labels    `json:"labels,omitempty"`
	Progress         json.RawMessage `json:"progress,omitempty"`
	Claim            string          `json:"claim,omitempty"`
}

// pg-boss: plans.js JOB_COLUMNS_MIN
func jobOf(j *RawJob) job {
	return job{
		ID: j.ID, Name: j.Name, Data: j.Data, RetryCount: j.RetryCount,
		ExpireInSeconds: j.ExpireIn.Seconds(), HeartbeatSeconds: orNull(j.Heartbeat.Seconds()),
		GroupID: orNull(j.GroupID), GroupTier: orNull(j.GroupTier), Labels: j.Labels, Progress: j.Progress, Claim: claimOf(j),
	}
}

type jobWithMetadata struct {
	job
	Policy              *queue.Policy   `json:"policy"`
	State               queue.State     `json:"state"`
	Priority            int             `json:"priority"`
	RetryLimit          int             `json:"retryLimit"`
	RetryDelay          float64         `json:"retryDelay"`
	RetryBackoff        bool            `json:"retryBackoff"`
	RetryDelayMax       *float64        `json:"retryDelayMax"`
	StartAfter          instant         `json:"startAfter"`
	StartedOn           instant         `json:"startedOn"`
	SingletonKey        *string         `json:"singletonKey"`
	SingletonOn         instant         `json:"singletonOn"`
	DeleteAfterSeconds  float64         `json:"deleteAfterSeconds"`
	HeartbeatOn         instant         `json:"heartbeatOn"`
	CreatedOn           instant         `json:"createdOn"`
	CompletedOn         instant         `json:"completedOn"`
	KeepUntil           instant         `json:"keepUntil"`
	DeadLetter          *string         `json:"deadLetter"`
	Blocked             bool            `json:"blocked"`
	Blocking            bool            `json:"blocking"`
	PendingDependencies int             `json:"pendingDependencies"`
	Output              json.RawMessage `json:"output"`
	SourceName          *string         `json:"sourceName"`
	SourceID            *queue.ID       `json:"sourceId"`
	SourceCreatedOn     instant         `json:"sourceCreatedOn"`
	SourceRetryCount    *int            `json:"sourceRetryCount"`
	SourceOutput        json.RawMessage `json:"sourceOutput"`
	SourceRootID        *queue.ID       `json:"sourceRootId"`
}

// pg-boss: plans.js JOB_COLUMNS_ALL
func jobWithMetadataOf(j *RawJob) jobWithMetadata {
	result := jobWithMetadata{
		job: jobOf(j), Policy: orNull(j.Policy), State: j.State, Priority: j.Priority, Output: j.Output,
		RetryLimit: j.RetryLimit, RetryDelay: j.RetryDelay.Seconds(), RetryBackoff: j.RetryBackoff,
		RetryDelayMax: inSecondsOrNull(j.RetryDelayMax), DeleteAfterSeconds: j.DeleteAfter.Seconds(), DeadLetter: orNull(j.DeadLetter),
		SingletonKey: orNull(j.SingletonKey), SingletonOn: instant(j.SingletonOn),
		CreatedOn: instant(j.CreatedOn), StartAfter: instant(notNull(j.StartAfter)), StartedOn: instant(j.StartedOn),
		HeartbeatOn: instant(j.HeartbeatOn), CompletedOn: instant(j.CompletedOn), KeepUntil: instant(notNull(j.KeepUntil)),
		Blocked: j.Blocked, Blocking: j.Blocking, PendingDependencies: j.PendingDependencies,
		SourceName: orNull(j.SourceName), SourceID: orNull(j.SourceID), SourceCreatedOn: instant(j.SourceCreatedOn),
		SourceOutput: j.SourceOutput, SourceRootID: orNull(j.SourceRootID),
	}
	if j.SourceID != "" {
		result.SourceRetryCount = &j.SourceRetryCount
	}
	return result
}
