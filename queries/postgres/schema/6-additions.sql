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
