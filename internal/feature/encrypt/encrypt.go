// Package encrypt is QueueOptions.Encrypt: payloads and outputs are stored under AES-256-GCM. Ciphertext is a JSON string,
// so that either engine stores it as it stores any payload:
//
//	"liteboss:aes256gcm:<key id>:<key fingerprint>:<base64 of nonce, ciphertext and tag>"
//
// A queue that is not encrypted has the feature too while it may hold the dead letters or redriven jobs of one that is.
package encrypt

// addition (package): Encryption

import (
	"cmp"
	"context"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/store"
)

// Tables are the feature's queries.
type Tables interface {
	SetRootID(ctx context.Context, job store.JobRef, rootID string) error
	// MayHoldCiphertext reports whether a queue is the dead letter queue of an encrypted one, or has a copy of another
	// queue's job that arrived after a time.
	MayHoldCiphertext(ctx context.Context, name string, since time.Time) (bool, error)

	// PutPlain records the first bytes of plain payloads that look like ciphertext, and IsPlain looks one up.
	// ForgetPlain drops the ones that no job has any more.
	PutPlain(ctx context.Context, heads []string) error
	IsPlain(ctx context.Context, head string) (bool, error)
	ForgetPlain(ctx context.Context) error
}

type feature struct {
	keys    *Keys
	missing missingKeys
	report  func(error)
}

var ciphertext = store.Marks{Ciphertext: true}

// Feature returns the feature. report is called for a job that a fetch skips because this process lacks its key.
func Feature(keys *Keys, report func(error)) store.Feature {
	f := &feature{keys: keys, report: report}
	return store.Feature{
		Applies:      func(c store.Controls) bool { return c.Encrypt || c.Ciphertext },
		Brings:       func(job *store.NewJob) bool { return headOf(job.Data) != "" },
		ReadsClaimed: true,
		AdmitSends:   f.admitSends,
		AdmitClaim:   f.admitClaim,
		Causes:       store.Claimed,
		Follow:       f.followClaimed,
		Bequeath:     bequeath,
		Configure:    configure,
		Upkeep:       shed,
		Maintain:     func(ctx context.Context, db store.Store) error { return store.TablesOf[Tables](db).ForgetPlain(ctx) },
		Wrap:         func(s store.Store) store.Store { return wrapped{s, f} },
	}
}

func (f *feature) admitSends(ctx context.Context, step *store.Step, sends []*store.Send) error {
	if !step.Encrypt {
		var payloads [][]byte
		for job := range store.JobsOf(sends) {
			payloads = append(payloads, job.Data)
		}
		return recordPlain(ctx, step.Tx, payloads...)
	}
	if err := f.keys.require(step.Name); err != nil {
		return err
	}
	for job := range store.JobsOf(sends) {
		job.Data = f.keys.seal(job.Data, dataOf(job.ID))
	}
	return nil
}

func (f *feature) admitClaim(_ context.Context, step *store.Step, claim *store.Claim) error {
	if claim.SkipPrefixes = f.missing.in(step.Name); step.Encrypt {
		return f.keys.require(step.Name)
	}
	return nil
}

// followClaimed decrypts claimed jobs. A missing key undoes the claim, so that its job waits for a process that has it.
// Damaged ciphertext would hold up the queue for good, so it fails its job.
func (f *feature) followClaimed(ctx context.Context, step *store.Step, claimed []store.Transition) error {
	var damaged []store.Target
	for _, t := range claimed {
		job, stored := t.Claimed, *t.Claimed
		if err := f.decrypt(ctx, step.Tx, step.Controls, job); err != nil {
			return err
		}
		if errs.Code(job.Unreadable) == errs.CodeKeyMissing {
			return f.missing.learn(step.Name, lackedPrefix(&stored, job), job.Unreadable)
		} else if job.Unreadable != nil {
			damaged = append(damaged, job.Claim(core.Failure(job.Unreadable)))
		}
	}
	if damaged == nil {
		return nil
	}
	_, err := step.Tx.FailJobs(ctx, step.Name, damaged, true)
	return err
}

// lackedPrefix names the key of the first of a job's values that could not be decrypted.
func lackedPrefix(stored, read *store.Job) string {
	switch {
	case stored.Data != nil && read.Data == nil:
		return keyPrefix(stored.Data)
	case stored.Output != nil && read.Output == nil:
		return keyPrefix(stored.Output)
	}
	return keyPrefix(stored.SourceOutput)
}

func hasCiphertext(job *store.Job) bool {
	return isCiphertext(job.Data) || isCiphertext(job.SourceOutput)
}

// decrypt sets whether a stored job is secret, and opens its JSON if so. In a queue that is not encrypted, only a dead
// letter or a redriven job can be.
func (f *feature) decrypt(ctx context.Context, s store.Store, c store.Controls, job *store.Job) error {
	if job.Secret = c.Encrypt || c.Ciphertext && job.SourceRootID != "" && hasCiphertext(job); !job.Secret {
		return nil
	}
	data, dataErr := f.keys.open(job.Data, dataOf(job.RootID()))
	if dataErr != nil {
		switch plain, err := store.TablesOf[Tables](s).IsPlain(ctx, headOf(job.Data)); {
		case err != nil:
			return err
		case plain:
			data, dataErr, job.Secret = job.Data, nil, c.Encrypt || isCiphertext(job.SourceOutput)
		}
	}
	var outputErr, sourceErr error
	job.Data = data
	job.Output, outputErr = f.keys.open(job.Output, outputOf(job.RootID()))
	job.SourceOutput, sourceErr = f.keys.open(job.SourceOutput, outputOf(job.RootID()))
	job.Unreadable = cmp.Or(dataErr, outputErr, sourceErr)
	return nil
}

// bequeath marks a queue that has received encrypted dead letters or redriven jobs. Ciphertext is bound to a root id, so it
// also sets that id where pg-boss sets none: on the redriven copy of a job that was no dead letter.
func bequeath(ctx context.Context, _, heir *store.Step, copies []store.Copy) error {
	carried := false
	for _, made := range copies {
		job, err := heir.Tx.GetJob(ctx, made.Name, made.ID)
		if err == nil && job != nil && hasCiphertext(job) {
			if carried = true; job.SourceRootID == "" {
				err = store.TablesOf[Tables](heir.Tx).SetRootID(ctx, made.JobRef, made.SourceID)
			}
		}
		if err != nil {
			return err
		}
	}
	if !carried {
		return nil
	}
	return heir.Mark(ctx, ciphertext)
}

func configure(ctx context.Context, step *store.Step, settings *store.QueueSettings) error {
	switch {
	case settings.Controls.Encrypt != nil && !step.Encrypt:
		// An existing queue is left as it is, but its sender must not take it for encrypted.
		return errs.New(errs.ErrConflict, "", "Queue %s exists and is not encrypted: encrypt can only be set at creation", step.Name)
	case !step.Encrypt:
		return nil
	}
	if err := step.Mark(ctx, ciphertext); err != nil || settings.DeadLetter == nil {
		return err
	}
	// Marked ahead of its first dead letter, since Node's supervisor may be the one to make it.
	return step.Tx.InStep(ctx, *settings.DeadLetter, func(ctx context.Context, dead *store.Step) error { return dead.Mark(ctx, ciphertext) })
}

// longestCommit is how much earlier than its commit a job's creation may be dated.
const longestCommit = time.Minute

// shed removes the feature from a queue that holds no ciphertext. It searches all the jobs outside the transaction, which then
// checks only the newest.
func shed(ctx context.Context, db store.Store, name string, c store.Controls) error {
	if c.Encrypt || !c.Ciphertext {
		return nil
	}
	began, err := db.Now(ctx)
	if err != nil {
		return err
	}
	if may, err := store.TablesOf[Tables](db).MayHoldCiphertext(ctx, name, time.Time{}); may || err != nil {
		return err
	}
	return db.InStep(ctx, name, func(ctx context.Context, step *store.Step) error {
		return step.Shed(ctx, ciphertext, func(ctx context.Context) (bool, error) {
			may, err := store.TablesOf[Tables](step.Tx).MayHoldCiphertext(ctx, name, began.Add(-longestCommit))
			return may || step.Encrypt, err
		})
	})
}
