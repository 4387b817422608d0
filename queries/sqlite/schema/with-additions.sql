-- What liteboss adds to pg-boss. Spans of time are microseconds, and 0 is no setting.

-- addition: a queue's controls. It has no row until it has one.
CREATE TABLE liteboss_control (
  name TEXT NOT NULL PRIMARY KEY,
  max_size INTEGER NOT NULL DEFAULT 0,
  start_delay INTEGER NOT NULL DEFAULT 0,
  key_window INTEGER NOT NULL DEFAULT 0,
  max_wait INTEGER NOT NULL DEFAULT 0,
  rate_count INTEGER NOT NULL DEFAULT 0,
  rate_per INTEGER NOT NULL DEFAULT 0,
  namespace TEXT NOT NULL DEFAULT '',
  priority INTEGER NOT NULL DEFAULT 0,
  encrypt INTEGER NOT NULL DEFAULT 0,
  labelled INTEGER NOT NULL DEFAULT 0,
  sealed INTEGER NOT NULL DEFAULT 0,
  enforced INTEGER NOT NULL DEFAULT 0,
  -- The number of queued jobs, while max_size is set.
  waiting INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- addition: finds a namespace's queues.
CREATE INDEX liteboss_control_namespace ON liteboss_control (namespace);

-- addition: a job's labels, each with what a fetch orders the job by.
CREATE TABLE liteboss_label (
  seq INTEGER NOT NULL,
  label TEXT NOT NULL,
  value TEXT NOT NULL,
  name TEXT NOT NULL,
  -- The job's own deferred while it is queued and not blocked, and otherwise NULL.
  lane INTEGER,
  priority INTEGER NOT NULL,
  created_on INTEGER NOT NULL,
  PRIMARY KEY (seq, label)
) STRICT, WITHOUT ROWID;

-- addition: serves a fetch by label.
CREATE INDEX liteboss_label_queued ON liteboss_label (name, label, value, lane, priority DESC, created_on, seq)
  WHERE lane IS NOT NULL;

-- addition: serves a search by label.
CREATE INDEX liteboss_label_created ON liteboss_label (name, label, value, created_on);

-- addition: a key's window. A key has one that is open, and may have closed ones that nobody has released yet.
CREATE TABLE liteboss_window (
  id TEXT NOT NULL PRIMARY KEY,
  name TEXT NOT NULL,
  singleton_key TEXT NOT NULL,
  closes_on INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- addition: finds a key's open window.
CREATE INDEX liteboss_window_key ON liteboss_window (name, singleton_key, closes_on);

-- addition: finds the windows that have closed.
CREATE INDEX liteboss_window_closing ON liteboss_window (name, closes_on);

-- addition: a job that is blocked until a window closes.
CREATE TABLE liteboss_hold (
  name TEXT NOT NULL,
  job_id TEXT NOT NULL,
  window_id TEXT NOT NULL,
  PRIMARY KEY (name, job_id)
) STRICT, WITHOUT ROWID;

-- addition: finds a window's jobs.
CREATE INDEX liteboss_hold_window ON liteboss_hold (window_id);

-- addition: a rate limit's log of fetches. total runs on from row to row, so that two rows give any span's sum.
CREATE TABLE liteboss_start (
  name TEXT NOT NULL,
  started_on INTEGER NOT NULL,
  total INTEGER NOT NULL,
  jobs INTEGER NOT NULL,
  PRIMARY KEY (name, started_on, total)
) STRICT, WITHOUT ROWID;

-- addition: for Sample, the outcomes of a queue's jobs up to through, and of later ones that have been deleted.
CREATE TABLE liteboss_ledger (
  name TEXT NOT NULL PRIMARY KEY,
  through INTEGER NOT NULL DEFAULT -9223372036854775807,
  completed INTEGER NOT NULL DEFAULT 0,
  failed INTEGER NOT NULL DEFAULT 0,
  dropped INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

-- A trigger slows every statement that it is compiled into, whether or not it fires. So none is on an insert, or on
-- a column that a claim or a completion writes: the features keep count for inserts and claims, and a completion changes nothing
-- here. Every other statement that changes a job's state writes deferred or blocked, if only to itself.

-- addition: keeps the waiting count and the labels in step with a job.
CREATE TRIGGER liteboss_job_moved AFTER UPDATE OF deferred, blocked ON liteboss_job
WHEN EXISTS (SELECT 1 FROM liteboss_control c WHERE c.name = new.name AND c.enforced = 1)
BEGIN
  UPDATE liteboss_control SET waiting = waiting + (new.state < 2) - (old.state < 2)
  WHERE name = new.name AND max_size > 0 AND (new.state < 2) <> (old.state < 2);
  UPDATE liteboss_label SET lane = CASE WHEN new.state < 2 AND new.blocked = 0 THEN new.deferred END, priority = new.priority
  WHERE seq = new.seq;
END;

-- addition: a job takes its labels and its place in the waiting count with it.
CREATE TRIGGER liteboss_job_left AFTER DELETE ON liteboss_job
WHEN EXISTS (SELECT 1 FROM liteboss_control c WHERE c.name = old.name AND c.enforced = 1)
BEGIN
  UPDATE liteboss_control SET waiting = waiting - 1 WHERE name = old.name AND max_size > 0 AND old.state < 2;
  DELETE FROM liteboss_label WHERE seq = old.seq;
  DELETE FROM liteboss_hold WHERE name = old.name AND job_id = old.id;
END;

-- addition: enters a deleted job in the ledger, unless it is there already.
CREATE TRIGGER liteboss_job_booked AFTER DELETE ON liteboss_job
WHEN NOT EXISTS (SELECT 1 FROM liteboss_ledger l WHERE l.name = old.name AND l.through >= old.completed_on)
BEGIN
  INSERT INTO liteboss_ledger (name, completed, failed, dropped)
  VALUES (old.name, old.state = 3, old.state = 5, old.state <> 3 AND old.state <> 5)
  ON CONFLICT (name) DO UPDATE SET
    completed = completed + excluded.completed, failed = failed + excluded.failed, dropped = dropped + excluded.dropped;
END;

-- addition: a queue takes its controls and its ledger with it.
CREATE TRIGGER liteboss_queue_deleted AFTER DELETE ON liteboss_queue
BEGIN
  DELETE FROM liteboss_control WHERE name = old.name;
  DELETE FROM liteboss_window WHERE name = old.name;
  DELETE FROM liteboss_start WHERE name = old.name;
  DELETE FROM liteboss_ledger WHERE name = old.name;
END;
