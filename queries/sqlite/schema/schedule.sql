-- plan: createTableSchedule
-- rules: no-foreign-keys
CREATE TABLE liteboss_schedule (
  name TEXT NOT NULL,
  key TEXT NOT NULL DEFAULT '',
  kind TEXT NOT NULL DEFAULT 'cron' CHECK (kind IN ('cron', 'rrule')),
  cron TEXT NOT NULL,
  timezone TEXT DEFAULT 'UTC',
  created_on INTEGER NOT NULL,
  updated_on INTEGER NOT NULL,
  last_job_id TEXT,
  -- The cursor: no occurrence at or before it is sent.
  sent_on INTEGER,
  options TEXT,
  data TEXT,
  PRIMARY KEY (name, key)
) STRICT;
