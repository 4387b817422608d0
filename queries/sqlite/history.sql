-- name: AddRuns :many
-- addition: adds a run to the history of each of some jobs, with the output that the job now has if the run gave one.
INSERT INTO liteboss_run (seq, number, retry_count, outcome, started_on, ended_on, instance, output)
SELECT
  j.seq, 1 + COALESCE((SELECT max(r.number) FROM liteboss_run r WHERE r.seq = j.seq), 0), j.retry_count, CAST(@outcome AS TEXT),
  CAST(@started_on AS INTEGER), CAST(@now AS INTEGER), CAST(@instance AS TEXT), CASE WHEN CAST(@has_output AS BOOLEAN) THEN j.output END
FROM liteboss_job j
WHERE j.name = CAST(@name AS TEXT) AND j.id IN (SELECT value FROM json_each(CAST(@ids AS TEXT)))
RETURNING seq, number;

-- name: TrimRuns :exec
-- addition: deletes a job's runs up to a number.
DELETE FROM liteboss_run WHERE seq = @seq AND number <= CAST(@number AS INTEGER);

-- name: GetRuns :many
-- addition: reads, after a number, those that are among a job's latest runs.
SELECT r.number, r.retry_count, r.outcome, r.started_on, r.ended_on, r.instance, r.output
FROM liteboss_job j
CROSS JOIN liteboss_run r
WHERE j.name = CAST(@name AS TEXT) AND j.id = @id AND r.seq = j.seq AND r.number > CAST(@after AS INTEGER)
  AND r.number > (SELECT max(n.number) FROM liteboss_run n WHERE n.seq = j.seq) - CAST(@keep AS INTEGER)
ORDER BY r.number
LIMIT CAST(@max_rows AS INTEGER);
