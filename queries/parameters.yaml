# What each parameter stands for, in every query of both dialects. `make audit` holds the queries to it.
#
# A parameter that is named after its column, or after the plural, needs no entry.
# meets: where it may stand. That is a column that it is written to, a column and a comparison, a clause such as limit,
#   or "if" and the subject of the clause that it switches.
# with, without: for a switch, the options or functions of pg-boss for which Go sets it, or does not. An option of the
#   parameter's own name always sets it.
active: {meets: [group_tier >=, seq =]}
admitted: {meets: [if control]}
after:
  meets: [child_id >, child_name >, created_on >, ctid >, event >, head >, id <, id =, id >, job_id >, key >, label >, name >, number >, parent_id >, parent_name >, scope >, seq >, singleton_key >, step >, total >, waiter_id >, waiter_name >]
after_created_on: {meets: [created_on >, created_on >=]}
after_event: {meets: [event >]}
after_id: {meets: [child_id >, id >, job_id >, parent_id >], with: [after]}
after_key: {meets: [key >, singleton_key >]}
after_name: {meets: [child_name >, name >, parent_name >]}
after_seq: {meets: [seq >]}
at: {meets: [start_after <=]}
attempt:
  meets: [retry_count =]
  with: [fenced, completeJobsWithOutputs, failJobsByIdWithOutputs, deadLetterJobsByIdWithOutputs]
attempts:
  meets: [retry_count =]
  with: [fenced, completeJobsWithOutputs, failJobsByIdWithOutputs, deadLetterJobsByIdWithOutputs]
before_created_on: {meets: [created_on <, created_on <=]}
before_id: {meets: [id <]}
before_seq: {meets: [seq <]}
channel: {meets: [notified, result]}
claimed_on: {meets: [maintain_on =, started_on <=, started_on =]}
claims: {meets: [started_on <=]}
clear_dead_letter: {meets: [if dead_letter]}
clear_heartbeat: {meets: [if heartbeat_seconds]}
clear_retry_delay_max: {meets: [if retry_delay_max]}
completed: {meets: [completed_delta]}
copies: {meets: [id, id =, seq =]}
copy_ids: {meets: [id]}
created: {meets: [created_delta]}
created_before: {meets: [created_on <]}
data: {with: [byData]}
days: {meets: [captured_on <, created_on <, heartbeat_on <]}
deferred: {meets: [lane =]}
delay: {meets: [keep_until, start_after]}
delays: {meets: [keep_until, start_after]}
delete_after_seconds: {meets: [deletion_seconds]}
deleted: {meets: [total_count]}
depth: {meets: [limit]}
destination: {meets: [name, name =]}
due: {meets: [start_after <=, start_after >]}
due_by: {meets: [start_after <=]}
earliest: {meets: [captured_on >=, delta_on >=]}
edge: {meets: [child_id <=, id <=, job_id <=, parent_id <=]}
ended: {meets: [children <=]}
enough: {meets: [limit]}
every: {meets: [if id, if job_id, if name], without: [ids, names]}
expire_in_seconds: {meets: [expire_seconds]}
failed: {meets: [failed_delta]}
fenced: {meets: [if state]}
fewest_believed: {meets: [where]}
finished: {meets: [if completed_on]}
first_ignored_group: {meets: [group_id is]}
first_key: {meets: [key >=]}
first_name: {meets: [name >=]}
first_scope: {meets: [scope >=]}
first_start: {meets: [start_after =]}
fragment: {meets: [data, output]}
full_tiers: {meets: [group_tier <>, if group_id]}
group_limit: {meets: [group_id, group_id <, group_id <=, if group_id, where], with: [groupConcurrency]}
has_output: {meets: [if output]}
holds: {meets: [job_id, window_id]}
id: {meets: [child_id =, job_id, job_id =, parent_id =], with: [byId]}
ids: {meets: [job_id, job_id =, parent_id =, waiter_id =]}
ignore_groups: {meets: [group_id <>]}
ignore_keys: {meets: [singleton_key <>]}
ignore_start_after: {meets: [if start_after]}
interval: {meets: [cron_on >=, flow_on >=, maintain_on >=, monitor_claim_on >=]}
job_id: {meets: [id =, last_job_id]}
jobs: {meets: [data, id, id =, name =, place, total, waiting]}
keep: {meets: [number >, offset, where]}
key: {meets: [order, result, singleton_key]}
keys: {meets: [job_id =, scope =, singleton_key =, step =]}
labels: {meets: [if where, job_id, value, value =]}
lapsed: {meets: [if keep_until], with: [deletion]}
last_delta_on: {meets: [delta_on is]}
last_key: {meets: [key <=]}
last_name: {meets: [name <=]}
last_scope: {meets: [scope <=]}
latest: {meets: [captured_on <, captured_on <=, delta_on <, delta_on <=, start_after, start_after <=]}
letter_ids: {meets: [id]}
limits_groups: {meets: [if group_active]}
live_count: {meets: [total_count]}
local_tiers: {meets: [group_id]}
max_bytes: {meets: [data <=, data >, output <=]}
max_priority: {meets: [priority <=]}
max_rows: {meets: [limit]}
milliseconds: {meets: [where]}
min_priority: {meets: [priority >=]}
more_completed: {meets: [completed]}
more_dropped: {meets: [dropped]}
more_failed: {meets: [failed]}
name: {meets: [child_name =, dead_letter =, if host, notified, parent_name =, result, waiter_name =], with: [one]}
new_created_on: {meets: [created_on]}
new_start_after: {meets: [start_after]}
next_start_after: {meets: [deferred, keep_until, start_after]}
only_blocked: {meets: [if blocked]}
only_deferred: {meets: [if blocked, if start_after]}
only_postponed: {meets: [if started_on, if state]}
only_stranded: {meets: [if pending_dependencies]}
options: {meets: [result]}
other_labels: {meets: [if where, label =, value =]}
other_state: {meets: [retry_count <>]}
overdue_by: {meets: [start_after >]}
parents: {meets: [blocked, pending_dependencies, pending_dependencies >, start_after]}
parked: {meets: [if started_on]}
partitioned: {meets: [partition]}
path: {meets: [namespace <, namespace =, namespace >]}
payloads: {meets: [data]}
pending: {meets: [pending_dependencies]}
pending_dependencies: {meets: [blocked]}
pid: {meets: [result]}
place: {meets: [offset, order]}
policy: {meets: [if id, if job, if key_busy, if where]}
queued: {meets: [if state], with: [deleteQueuedJobs]}
ready_count: {meets: [ready_history]}
restarts: {meets: [crash_restarts]}
retained: {meets: [retained_count, total_count]}
retained_before: {meets: [completed_on <=]}
retained_from: {meets: [retained_on is]}
retained_on: {meets: [completed_on >]}
retained_recent: {meets: [total_count]}
retained_since: {meets: [retained_count, total_count]}
retention_seconds: {meets: [keep_until]}
retry: {meets: [if completed_on, if state]}
root_id: {meets: [source_root_id]}
routable: {meets: [if name, name =]}
row_keys:
  meets: [child_id =, child_name =, event =, head =, id =, job_id =, key =, label =, name =, number =, order, parent_id =, parent_name =, scope =, step =, total =, waiter_id =, waiter_name =]
seconds: {meets: [cron_on >=, flow_on >=, maintain_on >=, monitor_claim_on >=]}
since:
  meets: [captured_on >=, closes_on >, completed_on >, crash_restarts_since, created_on >, created_on >=, heartbeat_on >=, start_after >, started_on <=, started_on >]
singleton_key: {with: [byKey]}
skip_prefixes: {meets: [data, data =, if where, output, output =, source_output =]}
skipped: {meets: [offset]}
slot: {meets: [singleton_on]}
slot_offset: {meets: [singleton_on]}
spent_groups: {meets: [group_id]}
stamp: {meets: [if queue, xmin <>, xmin =]}
start: {meets: [keep_until, start_after]}
start_after: {meets: [deferred, keep_until]}
start_by: {meets: [start_after <=]}
stored: {meets: [if state], with: [deleteStoredJobs]}
terminal: {meets: [if completed_on, if state], with: [deadLetterJobsByIdWithOutputs]}
through: {meets: [completed_on <=, completed_on >, sent_on, sent_on <]}
tiered: {meets: [if group_tier]}
tiers: {meets: [group_id, group_id <, group_id <=]}
total: {meets: [completed =]}
trace: {meets: [trace_context]}
until: {meets: [completed_on <=, through]}
upsert: {meets: [upsert_by_key]}
waiter_id: {meets: [id =]}
waiter_name: {meets: [name =]}
warning_queue_size: {meets: [warning_queued]}
window_end: {meets: [completed_on <, completed_on <=, completed_on >, created_on <, retained_on]}
window_start: {meets: [completed_on >, completed_on >=, created_on >=]}
windows: {meets: [id, singleton_key, window_id =]}
