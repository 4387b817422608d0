# What each place leaves out, and why. `make columns` fails for any other column or field that a place does not carry, and for
# a line here that is no longer true. docs/schema-changes.md describes the places.
#
# A key lists places, and under it each key lists what they leave out. "sqlite:" or "postgres:" narrows a place to one engine.

# The columns that one engine lacks.

sqlite:schema:
  upkeep.version bam.* upkeep.bam_on: The schema is a declaration, with no migrations to number or to run.
  upkeep.reindex_on upkeep.monitor_backoff_on: They pace upkeep that only Postgres needs.
  label.job_id run.name run.job_id: A label or a run belongs to a job's seq.
  eager.seen_on: A file lock tells sooner that a process has died.
  intake.*: One writer can keep an exact count, in control.waiting.
postgres:schema:
  job.seq label.seq run.seq upkeep.id: They are SQLite's row numbers.
  job.deferred label.lane label.priority label.created_on: They order SQLite's fetch indexes.
  payload.*: Postgres moves a large value out of its row by itself.
  queue.notify_count: Postgres has NOTIFY.
  control.waiting: Many writers would wait for each other on one count, so they add rows to intake.

# Jobs.

InsertJobs InsertFreshJobs InsertDeadLetters FailJobs/dead_letters InsertRedrivenJobs:
  state retry_count started_on heartbeat_on completed_on output: A new job has not run.
InsertJobs InsertFreshJobs InsertBridge:
  source_name source_id source_created_on source_retry_count source_output source_root_id: It is no dead letter.
InsertDeadLetters FailJobs/dead_letters InsertRedrivenJobs:
  blocked blocking pending_dependencies: A copy is in no flow.
  singleton_on upsert_by_key: A copy takes no slot, and was not upserted.
InsertDeadLetters FailJobs/dead_letters:
  policy dead_letter retry_delay_max: As in pg-boss, a dead letter does not get these from its queue.
InsertRedrivenJobs:
  source_name source_id source_created_on source_retry_count source_output: A redriven job is no dead letter, and keeps only its root.
FailJobs/fitted FailJobs/crowded_out:
  heartbeat_on upsert_by_key: The end of an attempt clears them.
InsertBridge:
  priority group_id group_tier trace_context upsert_by_key blocked blocking pending_dependencies retry_count started_on heartbeat_on output:
    The row only marks an occurrence as sent, and never runs.
InsertJobs InsertDeadLetters InsertRedrivenJobs InsertBridge WriteJobRow UpdateJob:
  seq: SQLite numbers the row.
InsertDeadLetters InsertRedrivenJobs InsertBridge:
  deferred: The job is due at once.
WriteJobRow:
  deferred: DeferJobRow sets it, by the target's clock.
UpdateJob UpdateJobs:
  id name singleton_key: They say which job to change.
  created_on policy singleton_on upsert_by_key trace_context: They are fixed when the job is sent.
  state retry_count started_on heartbeat_on completed_on output: They belong to its attempts.
  blocked blocking pending_dependencies: They belong to its flow.
  source_name source_id source_created_on source_retry_count source_output source_root_id: They describe the job that failed.

# Queues.

CreateQueue create_queue UpdateQueue WriteQueueRow WriteQueueRows:
  deferred_count blocked_count queued_count ready_count active_count failed_count total_count retained_count retained_on: Upkeep counts them.
  created_delta completed_delta failed_delta delta_on delta_seconds wait_bins run_bins ready_oldest_seconds ready_history singletons_active:
    Upkeep measures them.
  monitor_claim_on monitor_on maintain_on: Upkeep claims its passes with them.
CreateQueue UpdateQueue WriteQueueRow:
  notify_count: A notification raises it.
CreateQueue create_queue UpdateQueue:
  paused_on: pauseQueue sets it.
UpdateQueue WriteQueueRows:
  name policy partition table_name: They are fixed when the queue is created.
UpdateQueue Subscribe/conflict PutSchedule/conflict:
  created_on: The row was created earlier.
WriteQueueRow WriteQueueRows:
  dead_letter: A copy sets it once every queue exists.
PutControls:
  waiting: RecountWaiting counts it.

# The other tables.

PutSchedule:
  last_job_id: A pass sets it.
InsertVersion SeedUpkeep:
  cron_on flow_on: No pass has run.
InsertVersion:
  bam_on reindex_on monitor_backoff_on: Only pg-boss uses them.
RegisterInstance HeartbeatInstance:
  crash_restarts crash_restarts_since stopped_on: Statements of their own set them.
sqlite:RegisterInstance sqlite:HeartbeatInstance:
  application_name pool_max pool_total pool_idle pool_waiting: There is no server.
HeartbeatInstance/conflict:
  name host pid version node_version heartbeat_seconds supervise schedule migrate persist_queue_stats persist_warnings config started_on:
    They do not change while an instance runs.
postgres:HeartbeatInstance/conflict:
  application_name: It does not change while an instance runs.
AddIntake RecountIntake:
  id at: The server fills them in.
AddIntake:
  counted: The row adds to the last count.
OpenLedger:
  through completed failed dropped: A ledger starts at zero.

# What a copy between databases leaves behind.

copy:
  warning.* queue_stats.* instance.* bam.* intake.* claim.* eager.*: They describe the source and its processes.
  queue.deferred_count queue.blocked_count queue.queued_count queue.ready_count queue.active_count queue.failed_count queue.total_count:
    The target counts its own.
  queue.retained_count queue.retained_on queue.created_delta queue.completed_delta queue.failed_delta queue.delta_on queue.delta_seconds:
    The target counts its own.
  queue.wait_bins queue.run_bins queue.ready_oldest_seconds queue.ready_history queue.singletons_active control.waiting:
    The target counts its own.
  queue.monitor_claim_on queue.monitor_on queue.maintain_on upkeep.flow_on upkeep.bam_on upkeep.reindex_on upkeep.monitor_backoff_on:
    The target's upkeep starts afresh.
  upkeep.version queue.notify_count job.seq job.deferred payload.seq: They belong to one database.
  label.seq label.lane label.priority label.created_on run.seq: The target takes them from the job.
sqlite:copy:
  label.name: It is read from the job.

# The times that stay as a wrong clock wrote them.

rewind:
  bam.* intake.at eager.seen_on: The queue's clock does not write them.
  queue_stats.*: Snapshots from the future are deleted.
  job.singleton_on: A slot is a name for a span of time. DeleteFutureBridges frees those of schedules.
  job.completed_on job.keep_until: They only put off a deletion.
  job.source_created_on queue.created_on queue.updated_on queue.paused_on schedule.updated_on: Nothing waits for them.
  subscription.created_on subscription.updated_on warning.created_on run.started_on run.ended_on: Nothing waits for them.
  step.job_created_on watch.job_created_on watch.waiter_created_on: They are upper bounds, which a rewound job still meets.
  step.started_on step.ended_on step.due_on: A sleep ends by the clock that it began on, as a deferred job starts by it.
  claim.started_on: An attempt that is rewound loses its entry, and so after a crash waits to expire.
  instance.started_on instance.stopped_on instance.crash_restarts_since: Whether an instance is live rests on its heartbeat.

# Go.

toJob:
  Seq Deferred UpsertByKey: Only queries use them.
toQueue:
  RetainedCount RetainedOn ReadyHistory MonitorClaimOn MonitorOn MaintainOn NotifyCount: Only upkeep and waking use them.
toSchedule:
  SentOn: Only queries use it.
toSnapshot:
  Name: The caller has named the queue.
sqlite:toInstance:
  ApplicationName PoolMax PoolTotal PoolIdle PoolWaiting: There is no server.
queue.withData:
  Data: The caller decodes it.
  TraceContext Secret Unreadable Followed Stepless: They are for telemetry and features, and not for the application.
queue.toSchedule:
  OldKey: Only Declare asks, to encrypt the data again.
  Ciphertext Unreadable: They are for encryption.
queue.toQueueStats:
  ID: It only pages through a history.
wire.encodeSchedule:
  Options: The wire has RawOptions, as they were stored.
store.SameOptions recordOf:
  ID Data: Each job has its own.
store.SameOptions recordOf insertRun:
  Labels NamedID NamedStart: They are for features.
insertRun:
  Start: The caller resolves it.
  ClearRetryDelayMax ClearHeartbeat ClearDeadLetter: A new job has nothing to clear.
updateJob updateJobs:
  ID SingletonKey Match: They say which jobs to change.
  Labels: They are for a feature.
RegisterInstanceParams:
  PoolWaiting: database/sql does not tell.
OwnSchedule/conflict:
  paused: A declaration leaves a pause as it is.
PauseSchedule/conflict:
  owner: A pause leaves the owner as it is.
