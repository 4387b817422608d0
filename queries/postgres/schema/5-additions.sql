-- What liteboss adds to pg-boss, which knows nothing of these tables. Spans of time are microseconds, and 0 is no
-- setting. None has a foreign key to a job, since pg-boss deletes a job to fail it.

-- addition: a queue's controls. It has no row until it has one.
CREATE TABLE pgboss.liteboss_control (
  name text PRIMARY KEY REFERENCES pgboss.queue ON DELETE CASCADE,
  max_size integer NOT NULL DEFAULT 0,
  start_delay bigint NOT NULL DEFAULT 0,
  key_window bigint NOT NULL DEFAULT 0,
  max_wait bigint NOT NULL DEFAULT 0,
  rate_count integer NOT NULL DEFAULT 0,
  rate_per bigint NOT NULL DEFAULT 0,
  namespace text COLLATE "C" NOT NULL DEFAULT '',
  priority integer NOT NULL DEFAULT 0,
  encrypt boolean NOT NULL DEFAULT false,
  labelled boolean NOT NULL DEFAULT false,
  sealed boolean NOT NULL DEFAULT false,
  enforced boolean NOT NULL DEFAULT false
);

-- addition: finds a namespace's queues.
CREATE INDEX liteboss_control_namespace ON pgboss.liteboss_control (namespace);

-- addition: a job's labels. Those of a deleted job stay until its queue's next maintenance.
CREATE TABLE pgboss.liteboss_label (
  name text NOT NULL REFERENCES pgboss.liteboss_control ON DELETE CASCADE,
  job_id uuid NOT NULL,
  label text NOT NULL,
  value text NOT NULL,
  PRIMARY KEY (name, job_id, label)
);

-- addition: serves a fetch or a search by label.
CREATE INDEX liteboss_label_value ON pgboss.liteboss_label (name, label, value, job_id);

-- addition: a key's window. A key has one that is open, and may have closed ones that nobody has released yet.
CREATE TABLE pgboss.liteboss_window (
  id uuid PRIMARY KEY,
  name text NOT NULL REFERENCES pgboss.liteboss_control ON DELETE CASCADE,
  singleton_key text NOT NULL,
  closes_on timestamptz NOT NULL
);

-- addition: finds a key's open window.
CREATE INDEX liteboss_window_key ON pgboss.liteboss_window (name, singleton_key, closes_on);

-- addition: finds the windows that have closed.
CREATE INDEX liteboss_window_closing ON pgboss.liteboss_window (name, closes_on);

-- addition: a job that is blocked until a window closes.
CREATE TABLE pgboss.liteboss_hold (
  name text NOT NULL,
  job_id uuid NOT NULL,
  window_id uuid NOT NULL REFERENCES pgboss.liteboss_window ON DELETE CASCADE,
  PRIMARY KEY (name, job_id)
);

-- addition: finds a window's jobs.
CREATE INDEX liteboss_hold_window ON pgboss.liteboss_hold (window_id);

-- addition: a rate limit's log of fetches. total runs on from row to row, so that two rows give any span's sum.
CREATE TABLE pgboss.liteboss_start (
  name text NOT NULL REFERENCES pgboss.liteboss_control ON DELETE CASCADE,
  started_on timestamptz NOT NULL,
  total bigint NOT NULL,
  jobs bigint NOT NULL,
  PRIMARY KEY (name, started_on, total)
);

-- addition: for Sample, the outcomes of a queue's jobs up to through, and of later ones that have been deleted.
CREATE TABLE pgboss.liteboss_ledger (
  name text PRIMARY KEY REFERENCES pgboss.queue ON DELETE CASCADE,
  through timestamptz,
  completed bigint NOT NULL DEFAULT 0,
  failed bigint NOT NULL DEFAULT 0,
  dropped bigint NOT NULL DEFAULT 0
);
