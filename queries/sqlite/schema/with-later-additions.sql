-- What the first release did not install. With NoMigrate, a process that finds it missing does without.

-- addition: the first characters of each plain payload that looks like ciphertext.
CREATE TABLE liteboss_plain (
  head TEXT NOT NULL PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- addition: the controls that liteboss_control has no column for.
CREATE TABLE liteboss_later_control (
  name TEXT NOT NULL PRIMARY KEY,
  max_active INTEGER NOT NULL DEFAULT 0,
  group_rate_count INTEGER NOT NULL DEFAULT 0,
  group_rate_per INTEGER NOT NULL DEFAULT 0,
  history INTEGER NOT NULL DEFAULT 0,
  parked INTEGER NOT NULL DEFAULT 0,
  stepped INTEGER NOT NULL DEFAULT 0,
  watched INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- addition: a group rate limit's log of fetches. by_group is a JSON object of the jobs that each group started.
CREATE TABLE liteboss_group_start (
  name TEXT NOT NULL,
  number INTEGER NOT NULL,
  -- Random, so that a row which was rolled back can be told from the next of its number.
  token INTEGER NOT NULL,
  started_on INTEGER NOT NULL,
  by_group TEXT NOT NULL,
  PRIMARY KEY (name, number)
) STRICT;

-- addition: a job's history, with its runs numbered from 1.
CREATE TABLE liteboss_run (
  seq INTEGER NOT NULL,
  number INTEGER NOT NULL,
  retry_count INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  started_on INTEGER NOT NULL,
  ended_on INTEGER NOT NULL,
  instance TEXT NOT NULL,
  output TEXT,
  PRIMARY KEY (seq, number)
) STRICT, WITHOUT ROWID;

-- addition: the instance that claimed some jobs together, whose ids job_ids has between spaces. If tied, their attempts end with it.
CREATE TABLE liteboss_claim (
  name TEXT NOT NULL,
  started_on INTEGER NOT NULL,
  first_id TEXT NOT NULL,
  instance TEXT NOT NULL,
  tied INTEGER NOT NULL,
  job_ids TEXT NOT NULL,
  PRIMARY KEY (name, started_on, first_id)
) STRICT;

-- addition: the eager instances that have neither stopped nor been found dead.
CREATE TABLE liteboss_eager (
  instance TEXT NOT NULL PRIMARY KEY
) STRICT, WITHOUT ROWID;

-- addition: what durable steps keep for a job. Scopes are 1 progress, 2 suspension, 3 step, 4 signal, 5 the count of
-- signals and 6 a gather's ids. A record whose job_created_on is before its job's creation is of an earlier job with that id.
CREATE TABLE liteboss_step (
  name TEXT NOT NULL,
  job_id TEXT NOT NULL,
  scope INTEGER NOT NULL,
  step TEXT NOT NULL,
  job_created_on INTEGER NOT NULL,
  number INTEGER NOT NULL,
  kind TEXT NOT NULL,
  started_on INTEGER NOT NULL,
  due_on INTEGER,
  ended_on INTEGER,
  children INTEGER NOT NULL,
  completed INTEGER NOT NULL,
  failed INTEGER NOT NULL,
  cancelled INTEGER NOT NULL,
  dropped INTEGER NOT NULL,
  sealed INTEGER NOT NULL,
  output TEXT,
  PRIMARY KEY (name, job_id, scope, step)
) STRICT;

-- addition: a job whose end another waits for: in the gather that step names or, with none, in a flow. counted is set once a
-- flow's parent has failed or been cancelled.
CREATE TABLE liteboss_watch (
  name TEXT NOT NULL,
  job_id TEXT NOT NULL,
  waiter_name TEXT NOT NULL,
  waiter_id TEXT NOT NULL,
  step TEXT NOT NULL,
  job_created_on INTEGER NOT NULL,
  waiter_created_on INTEGER NOT NULL,
  counted INTEGER NOT NULL,
  PRIMARY KEY (name, job_id, waiter_name, waiter_id, step)
) STRICT, WITHOUT ROWID;

-- addition: finds what a job waits for.
CREATE INDEX liteboss_watch_waiter ON liteboss_watch (waiter_name, waiter_id);

-- addition: whether a schedule is paused, and the owner that declared it, if one did.
CREATE TABLE liteboss_schedule_mark (
  name TEXT NOT NULL,
  key TEXT NOT NULL,
  paused INTEGER NOT NULL,
  owner TEXT,
  PRIMARY KEY (name, key)
) STRICT, WITHOUT ROWID;

-- addition: a schedule takes its mark with it.
CREATE TRIGGER liteboss_schedule_forgotten AFTER DELETE ON liteboss_schedule
BEGIN
  DELETE FROM liteboss_schedule_mark WHERE name = old.name AND key = old.key;
END;

-- addition: a job takes its history with it.
CREATE TRIGGER liteboss_job_forgotten AFTER DELETE ON liteboss_job
BEGIN
  DELETE FROM liteboss_run WHERE seq = old.seq;
END;

-- addition: a queue takes its rows of these tables with it.
CREATE TRIGGER liteboss_queue_forgotten AFTER DELETE ON liteboss_queue
BEGIN
  DELETE FROM liteboss_later_control WHERE name = old.name;
  DELETE FROM liteboss_group_start WHERE name = old.name;
  DELETE FROM liteboss_claim WHERE name = old.name;
END;
