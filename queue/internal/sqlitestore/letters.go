package sqlitestore

// pg-boss (file): plans.js failJobsBody, redriveJobs

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"strings"

	sqlitegen "github.com/liteboss/liteboss/generated/sqlite"
	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/engine/sqlite/conn"
	"github.com/liteboss/liteboss/internal/store"
)

// original is a job to make a dead letter or a redriven job from. Its destination is "" if it has none.
type original struct {
	seq             int64
	id, destination string
}

// copier inserts jobs into a queue. Its copies are a JSON object of each new id and the seq of its original.
type copier func(destination, copies string) (sql.Result, error)

// copyJobs copies jobs with their payloads, in order within each destination, and returns the copies that were stored.
func copyJobs(ctx context.Context, tx *conn.Tx, originals []original, insert copier) (stored []store.Copy, _ error) {
	originals = slices.SortedStableFunc(slices.Values(originals), func(a, b original) int { return strings.Compare(a.destination, b.destination) })
	for run := range runs(originals, func(a, b original) bool { return a.destination == b.destination }) {
		copies, err := copyRun(ctx, tx, run, insert)
		if err != nil {
			return nil, violation(ctx, tx, run[0].destination, err)
		}
		stored = append(stored, copies...)
	}
	return stored, nil
}

func copyRun(ctx context.Context, tx *conn.Tx, run []original, insert copier) ([]store.Copy, error) {
	name := run[0].destination
	tx.Wake(name)
	copies := column.Mapped(run, func(job original) store.Copy {
		return store.Copy{JobRef: store.JobRef{Name: name, ID: store.NewID()}, SourceID: job.id}
	})
	members := make([]string, len(run))
	for i, job := range run {
		members[i] = `"` + copies[i].ID + `":` + strconv.FormatInt(job.seq, 10)
	}
	object := "{" + strings.Join(members, ",") + "}"
	result, err := insert(name, object)
	lastSeq, err := insertedSeq(result, err)
	if lastSeq == 0 {
		return nil, err
	}
	if count, _ := result.RowsAffected(); int(count) < len(run) {
		stored, err := tx.JobsInsertedSince(ctx, lastSeq-count)
		if err != nil {
			return nil, err
		}
		slices.Sort(stored)
		copies = slices.DeleteFunc(copies, func(made store.Copy) bool {
			_, found := slices.BinarySearch(stored, made.ID)
			return !found
		})
	}
	return copies, tx.CopyPayloads(ctx, sqlitegen.CopyPayloadsParams{Copies: object, Name: name})
}
