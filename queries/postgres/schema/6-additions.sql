-- The tables that the first release did not install. A process that finds them missing does without.

-- addition: the first characters of each plain payload that looks like ciphertext.
CREATE TABLE pgboss.liteboss_plain (
  head text PRIMARY KEY
);

-- addition: for a large maxSize, the last count of a queue's unfinished jobs, and those that have come since.
CREATE TABLE pgboss.liteboss_intake (
  name text NOT NULL REFERENCES pgboss.liteboss_control ON DELETE CASCADE,
  id bigint GENERATED ALWAYS AS IDENTITY,
  jobs bigint NOT NULL,
  counted boolean NOT NULL DEFAULT false,
  at timestamptz NOT NULL DEFAULT clock_timestamp(),
  PRIMARY KEY (name, id)
);

-- addition: the controls that liteboss_control has no column for.
CREATE TABLE pgboss.liteboss_later_control (
  name text PRIMARY KEY REFERENCES pgboss.liteboss_control ON DELETE CASCADE,
  max_active integer NOT NULL DEFAULT 0,
  group_rate_count integer NOT NULL DEFAULT 0,
  group_rate_per bigint NOT NULL DEFAULT 0,
  history integer NOT NULL DEFAULT 0,
  parked boolean NOT NULL DEFAULT false,
  stepped boolean NOT NULL DEFAULT false,
  watched boolean NOT NULL DEFAULT false
);

-- addition: a group rate limit's log of fetches. by_group is a JSON object of the jobs that each group started.
CREATE TABLE pgboss.liteboss_group_start (
  name text NOT NULL REFERENCES pgboss.liteboss_control ON DELETE CASCADE,
  number bigint NOT NULL,
  -- Random, so that a row which was rolled back can be told from the next of its number.
  token bigint NOT NULL,
  started_on timestamptz NOT NULL,
  by_group text NOT NULL,
  PRIMARY KEY (name, number)
);

-- addition: a job's history, with its runs numbered from 1. A run that ended before its job was created is of an earlier
-- job with that id. A foreign key would cost more than the insert, so maintenance deletes the runs that have no job.
CREATE TABLE pgboss.liteboss_run (
  name text NOT NULL,
  job_id uuid NOT NULL,
  number bigint NOT NULL,
  retry_count integer NOT NULL,
  outcome text NOT NULL,
  started_on timestamptz NOT NULL,
  ended_on timestamptz NOT NULL,
  instance text NOT NULL,
  output jsonb,
  PRIMARY KEY (name, job_id, number)
);

-- addition: the instance that claimed some jobs together, whose ids job_ids has between spaces. If tied, their attempts end with it.
CREATE TABLE pgboss.liteboss_claim (
  name text NOT NULL,
  started_on timestamptz NOT NULL,
  first_id uuid NOT NULL,
  instance text NOT NULL,
  tied boolean NOT NULL,
  job_ids text NOT NULL,
  PRIMARY KEY (name, started_on, first_id)
);

-- addition: what durable steps keep for a job. Scopes are 1 progress, 2 suspension, 3 step, 4 signal, 5 the count of
-- signals and 6 a gather's ids. A record whose job_created_on is before its job's creation is of an earlier job with that id.
CREATE TABLE pgboss.liteboss_step (
  name text NOT NULL,
  job_id uuid NOT NULL,
  scope integer NOT NULL,
  step text NOT NULL,
  job_created_on timestamptz NOT NULL,
  number integer NOT NULL,
  kind text NOT NULL,
  started_on timestamptz NOT NULL,
  due_on timestamptz,
  ended_on timestamptz,
  children integer NOT NULL,
  completed integer NOT NULL,
  failed integer NOT NULL,
  cancelled integer NOT NULL,
  dropped integer NOT NULL,
  sealed boolean NOT NULL,
  output text,
  PRIMARY KEY (name, job_id, scope, step)
);

-- addition: a job whose end another waits for: in the gather that step names or, with none, in a flow. counted is set once a
-- flow's parent has failed or been cancelled.
CREATE TABLE pgboss.liteboss_watch (
  name text NOT NULL,
  job_id uuid NOT NULL,
  waiter_name text NOT NULL,
  waiter_id uuid NOT NULL,
  step text NOT NULL,
  job_created_on timestamptz NOT NULL,
  waiter_created_on timestamptz NOT NULL,
  counted boolean NOT NULL,
  PRIMARY KEY (name, job_id, waiter_name, waiter_id, step)
);

-- addition: finds what a job waits for.
CREATE INDEX liteboss_watch_waiter ON pgboss.liteboss_watch (waiter_name, waiter_id);

-- addition: whether a schedule is paused, and the owner that declared it, if one did.
CREATE TABLE pgboss.liteboss_schedule_mark (
  name text NOT NULL,
  key text NOT NULL,
  paused boolean NOT NULL,
  owner text,
  PRIMARY KEY (name, key),
  FOREIGN KEY (name, key) REFERENCES pgboss.schedule ON DELETE CASCADE
);

-- addition: the eager instances that have neither stopped nor been found dead. Each sets seen_on every five seconds.
CREATE TABLE pgboss.liteboss_eager (
  instance uuid PRIMARY KEY,
  seen_on timestamptz NOT NULL DEFAULT now()
);
