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
  parked INTEGER NOT NULL DEFAULT 0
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
