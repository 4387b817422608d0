package postgres

// pg-boss (file): plans.js insertJobs, jobRecordsetColumns

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	pggen "github.com/liteboss/liteboss/generated/postgres"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/postgres/conn"
	"github.com/liteboss/liteboss/internal/engine/postgres/value"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/starttime"
	"github.com/liteboss/liteboss/internal/store"
)

// sendKey is what calls must share to be inserted together.
type sendKey struct {
	name   string
	notify bool
}

func (t tables) InsertJobs(ctx context.Context, name string, jobs []store.NewJob, notify bool) ([]string, error) {
	if len(jobs) == 0 {
		return nil, nil
	}
	var merger *conn.Merger[sendKey, []store.NewJob, *store.Send]
	if t.merges(weighJobs(jobs) <= maxMergedBytes) {
		merger = &t.merge.sends
	}
	key := sendKey{name, notify}
	sent, err := merger.Do(ctx, key, jobs, func(ctx context.Context, calls [][]store.NewJob) ([]*store.Send, error) {
		sends := column.Mapped(calls, func(jobs []store.NewJob) *store.Send { return &store.Send{Jobs: jobs} })
		return sends, t.sendTogether(ctx, key, sends)
	})
	if err != nil {
		return nil, missingQueue(name, err)
	}
	return sent.IDs, sent.Refusal
}

// engine: concurrent sends share a statement, for speed.
func (t tables) sendTogether(ctx context.Context, key sendKey, sends []*store.Send) error {
	_, err := guarded(ctx, t, guard{key.name, true}, t.env.Seams.LikelyPlainToSend(key.name, sends), func(stored bool) bool { return stored },
		func(ctx context.Context, tx *conn.Tx, step *store.Step) (stored bool, err error) {
			err = step.Send(ctx, sends, func(admitted []*store.Send) error {
				calls := column.Mapped(admitted, func(send *store.Send) []store.NewJob { return send.Jobs })
				shares, err := shareOut(calls, func(job *store.NewJob) string { return job.ID }, func(jobs []store.NewJob) ([]string, error) {
					return insertJobs(ctx, tx, key, jobs, stampFor(tx, step))
				})
				for i, ids := range shares {
					admitted[i].IDs, stored = ids, stored || len(ids) > 0
				}
				return err
			})
			return stored, err
		})
	return err
}

func insertJobs(ctx context.Context, tx *conn.Tx, key sendKey, jobs []store.NewJob, stamp *string) ([]string, error) {
	if areFresh(jobs) {
		if ids, err := insertFresh(ctx, tx, key, jobs, stamp); ids != nil || err != nil {
			return ids, err
		}
	}
	records, err := encodeJobs(tx, jobs)
	if err != nil {
		return nil, err
	}
	rows, err := tx.Kept().InsertJobs(ctx, pggen.InsertJobsParams{
		Name: key.name, Jobs: records, Notify: key.notify, Channel: tx.Channel(), Now: tx.Now, Stamp: stamp,
	})
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, requireQueue(ctx, tx, key.name, errs.QueueNotFound(key.name))
	}
	ids := column.Mapped(rows, func(row *pggen.InsertJobsRow) string { return row.ID })
	return ids, afterInsert(ctx, tx, key.name, jobs, ids, rows[0].Notified > 0)
}

func afterInsert(ctx context.Context, tx *conn.Tx, name string, jobs []store.NewJob, stored []string, notified bool) error {
	if notified {
		tx.Notified(name)
	} else {
		tx.Wake(name)
	}
	if tx.Scope == conn.NoTransaction {
		return nil
	}
	return requireDeadLetters(ctx, tx, jobs, stored)
}

// pg-boss: manager.js #rethrowInsertError
func requireDeadLetters(ctx context.Context, tx *conn.Tx, jobs []store.NewJob, stored []string) error {
	checked := map[string]bool{}
	for i := range jobs {
		if name := jobs[i].DeadLetter; name != nil && !checked[*name] && slices.Contains(stored, jobs[i].ID) {
			if err := requireQueue(ctx, tx, *name, store.MissingDeadLetter(*name)); err != nil {
				return err
			}
			checked[*name] = true
		}
	}
	return nil
}

// absentKey matches the detail of a reference to a queue, or to its controls, that is gone.
var absentKey = regexp.MustCompile(`\((?:name|dead_letter)\)=\((.*?)\)`)

// missingQueue words an insert's broken foreign key. Without a name, it takes the one that the server gives.
//
// pg-boss: manager.js #rethrowInsertError, brokenForeignKey
func missingQueue(name string, err error) error {
	refusal := conn.Refusal(err)
	if refusal == nil || errs.Code(err) != errs.CodeForeignKey || errors.Is(err, errs.ErrConflict) {
		return err
	}
	var absent string
	if key := absentKey.FindStringSubmatch(refusal.Detail); key != nil {
		absent = key[1]
	}
	var missing error
	switch constraint := refusal.ConstraintName; {
	case constraint == "q_fkey", strings.HasPrefix(constraint, "liteboss_") && strings.HasSuffix(constraint, "_name_fkey"):
		missing = errs.QueueNotFound(cmp.Or(name, absent))
	case constraint == "dlq_fkey" && absent != "":
		missing = store.MissingDeadLetter(absent)
	default:
		return err
	}
	return errs.Wrap(refusal, errs.ErrQueueNotFound, errs.Code(missing), "%v", missing)
}

// record is a job's options as InsertJobs reads them.
type record struct {
	store.Settings
	Priority   int64           `json:"priority,omitzero"`
	Start      string          `json:"start,omitzero"`
	Delay      int64           `json:"delay,omitzero"`
	Key        string          `json:"key,omitzero"`
	Slot       int64           `json:"slot,omitzero"`
	SlotOffset int64           `json:"slot_offset,omitzero"`
	GroupID    string          `json:"group_id,omitzero"`
	GroupTier  string          `json:"group_tier,omitzero"`
	Blocked    bool            `json:"blocked,omitzero"`
	Blocking   bool            `json:"blocking,omitzero"`
	Pending    int64           `json:"pending,omitzero"`
	Trace      json.RawMessage `json:"trace,omitzero"`
	Upsert     bool            `json:"upsert,omitzero"`
}

// encodeJobs returns the jobs as a JSON array. It copies each payload in as it is, since that has been validated.
func encodeJobs(tx *conn.Tx, jobs []store.NewJob) (string, error) {
	text := append(make([]byte, 0, weighJobs(jobs)), '[')
	var members string
	for i := range jobs {
		job := &jobs[i]
		if i == 0 || !job.SameOptions(&jobs[i-1]) {
			options, err := recordOf(tx, job)
			if err != nil {
				return "", err
			}
			members = jsonOf(options)[1:]
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(append(text, `{"place":`...), int64(i), 10)
		text = append(append(append(text, `,"id":"`...), job.ID...), '"')
		if job.Data != nil {
			text = append(append(text, `,"data":`...), job.Data...)
		}
		if members != "}" {
			text = append(text, ',')
		}
		text = append(text, members...)
	}
	return string(append(text, ']')), nil
}

func recordOf(tx *conn.Tx, job *store.NewJob) (r *record, err error) {
	r = &record{
		Priority: job.Priority, Key: job.SingletonKey, Slot: job.SingletonSlot, SlotOffset: job.SingletonOffset,
		GroupID: job.GroupID, GroupTier: job.GroupTier, Settings: job.Settings,
		Blocked: job.PendingDependencies > 0, Blocking: job.Blocking, Pending: job.PendingDependencies,
		Trace: job.TraceContext, Upsert: job.UpsertByKey,
	}
	if job.Start != (starttime.Start{}) {
		r.Start, r.Delay, err = resolve(tx, job.Start)
	}
	return r, err
}

// longestDelay is the most microseconds that Postgres multiplies exactly.
const longestDelay = 1 << 53

// resolve returns a start as an instant, or as the microseconds for the server to add to its own time. Months and days
// are measured here, in UTC, so that the session's time zone plays no part.
//
// pg-boss: plans.js jobStartAfter
func resolve(tx *conn.Tx, start starttime.Start) (instant string, delay int64, err error) {
	now := tx.Now
	if !now.Valid {
		now = value.At(time.Now())
	}
	at, err := start.Resolve(now.Time)
	if err != nil {
		return "", 0, err
	}
	delay = at.UnixMicro() - now.UnixMicro()
	if _, absolute := start.Instant(); absolute || max(delay, -delay) > longestDelay {
		return value.At(at).Literal(), 0, nil
	}
	return "", delay, nil
}
