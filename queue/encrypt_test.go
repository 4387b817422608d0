package queue_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/clock"
	"github.com/liteboss/liteboss/internal/feature/encrypt"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
	"github.com/liteboss/liteboss/queue/sqlite"
)

var (
	oldKey   = queue.Key{ID: "old", Secret: bytes.Repeat([]byte{1}, 32)}
	newKey   = queue.Key{ID: "new", Secret: bytes.Repeat([]byte{2}, 32)}
	wrongKey = queue.Key{ID: "old", Secret: newKey.Secret}
)

func withKeys(keys ...queue.Key) queue.Config { return queue.Config{Keys: keys} }

// eachEncrypted is each with oldKey, and with "q" encrypted. Its jobs have no retries and the dead letter queue "dead".
func eachEncrypted(t *testing.T, test func(*testing.T, *rig)) {
	t.Helper()
	eachWith(t, withKeys(oldKey), func(t *testing.T, r *rig) {
		r.encrypt()
		test(t, r)
	})
}

func (r *rig) encrypt() {
	r.t.Helper()
	r.create("dead", queue.QueueOptions{})
	r.recreate(queue.QueueOptions{Encrypt: true, RetryLimit: new(0), DeadLetter: "dead"})
}

// atRest opens the rig's database below the encryption.
func (r *rig) atRest() store.Database {
	r.t.Helper()
	env := store.Unattended(true, false)
	env.Clock = clock.Unwrap(r.clock)
	db := store.Bind(store.Engine(r.db.Engine()), env)
	check(r.t, db.Open(r.ctx))
	r.t.Cleanup(func() { check(r.t, db.Close()) })
	return db
}

const secret = "attack at dawn"

// storeSecrets puts the secret in every place that a job or a schedule has for one, by every way in.
func (r *rig) storeSecrets() {
	t := r.t
	t.Helper()
	r.work(queue.HandleOutput(func(_ context.Context, job *queue.Job[string]) (string, error) {
		if job.Priority > 0 {
			return "", errors.New(job.Data)
		}
		return job.Data, nil
	}), nil)
	r.send(secret, nil)
	r.send(strings.Repeat(secret, 5000), &queue.SendOptions{Priority: 1})
	r.drain()
	check(t, r.OffWork(r.ctx, "q", nil))
	must(r.Redrive(r.ctx, "dead", nil))(t)

	must(r.Complete(r.ctx, "q", r.send(secret, nil), secret, &queue.CompleteOptions{IncludeQueued: true}))(t)
	must(r.Fail(r.ctx, "q", r.send(secret, nil), secret))(t)
	must(r.Update(r.ctx, "dead", secret+"!", &queue.UpdateOptions{ID: r.jobs("dead")[0].ID}))(t)
	must(r.Fail(r.ctx, "dead", r.jobs("dead")[0].ID, secret))(t)
	must(r.Insert(r.ctx, "q", []queue.JobInsert{{Data: secret}, {Data: secret}}, nil))(t)
	must(r.Flow(r.ctx, []queue.FlowJob{{Ref: "a", Name: "q", Data: secret}, {Ref: "b", Name: "q", Data: secret, DependsOn: []string{"a"}}}))(t)
	must(r.SendDebounced(r.ctx, "q", secret, time.Hour, "slot", nil))(t)
	must(r.SendDebounced(r.ctx, "q", secret, time.Hour, "slot", nil))(t)
	for range 2 {
		must(r.Upsert(r.ctx, "q", secret, &queue.UpdateOptions{SingletonKey: "k"}))(t)
	}
	check(t, r.Subscribe(r.ctx, "event", "q"))
	check(t, r.Publish(r.ctx, "event", secret, nil))
	check(t, r.Schedule(r.ctx, "q", "20 10 * * *", secret, nil))
	r.clock.Tick(4 * time.Minute)
}

func TestSecretsAreCiphertextAtRestAndPlainToAHolderOfTheKey(t *testing.T) {
	eachEncrypted(t, func(t *testing.T, r *rig) {
		r.storeSecrets()
		jobs, db := append(r.jobs("q"), r.jobs("dead")...), r.atRest()
		equal(t, "jobs", len(jobs), 15)
		for _, job := range jobs {
			stored := must(db.GetJob(r.ctx, job.Name, string(job.ID)))(t)
			for i, plain := range []json.RawMessage{job.Data, job.Output, job.SourceOutput} {
				sealed := [][]byte{stored.Data, stored.Output, stored.SourceOutput}[i]
				if (i == 0 || sealed != nil) && (!bytes.Contains(plain, []byte(secret)) || bytes.Contains(sealed, []byte(secret))) {
					t.Errorf("field %d of a job in %s reads as %.40s and is stored as %.40s", i, job.Name, plain, sealed)
				}
			}
		}
		equal(t, "the schedule's data", string(must(r.GetSchedule(r.ctx, "q", ""))(t).Data), `"`+secret+`"`)
		equal(t, "and at rest", bytes.Contains(must(db.GetSchedule(r.ctx, store.ScheduleRef{Name: "q"}))(t).Data, []byte(secret)), false)
	})
}

func TestNoSecretIsInTheFileOrItsWAL(t *testing.T) {
	const inTheOpen = "the weather is fine"
	path := enginetest.TempFile(t)
	db := enginetest.Database{Engine: func() queue.Engine { return sqlite.File(path, nil) }}
	r := startRig(t, db, queuetest.NewClock(epoch), queue.Config{Keys: []queue.Key{oldKey}, PersistWarnings: true})
	r.encrypt()
	r.storeSecrets()
	must(r.Send(r.ctx, "dead", inTheOpen, nil))(t)

	wal := must(os.ReadFile(path + "-wal"))(t)
	check(t, r.Stop(r.ctx, nil))
	for name, content := range map[string][]byte{"WAL": wal, "file": must(os.ReadFile(path))(t)} {
		equal(t, "the secret and the plain payload in the "+name,
			[]bool{bytes.Contains(content, []byte(secret)), bytes.Contains(content, []byte(inTheOpen))}, []bool{false, true})
	}
}

func TestKeysRotate(t *testing.T) {
	t.Parallel()
	eachEncrypted(t, func(t *testing.T, r *rig) {
		both, onlyNew := r.another(withKeys(newKey, oldKey)), r.another(withKeys(newKey))
		before, after := r.send("before", nil), both.send("after", nil)
		equal(t, "with both keys", []string{string(both.job(before).Data), string(both.job(after).Data)}, []string{`"before"`, `"after"`})
		equal(t, "with the new key", string(onlyNew.job(after).Data), `"after"`)
		_, err := onlyNew.GetJobByID(r.ctx, "q", before)
		wantError(t, err, queue.ErrEncryption)

		must(both.Update(r.ctx, "q", both.job(before).Data, &queue.UpdateOptions{ID: before}))(t)
		onlyNew.wantFetched("once it is written again", before, after)
	})
}

func TestAMissingOrWrongKeyIsAnErrorThatCostsNoAttempt(t *testing.T) {
	t.Parallel()
	eachEncrypted(t, func(t *testing.T, r *rig) {
		id := r.send(secret, nil)
		check(t, r.Schedule(r.ctx, "q", "0 0 1 1 *", secret, nil))
		for want, keys := range map[string][]queue.Key{"has no key|does not have": nil, "does not have": {newKey}, "another secret": {wrongKey}} {
			other := r.another(queue.Config{Keys: keys, NoSchedule: true})
			for _, err := range []error{
				errorOf(other.Fetch(r.ctx, "q", nil)), errorOf(other.GetJobByID(r.ctx, "q", id)), errorOf(other.FindJobs(r.ctx, "q", nil)),
				errorOf(other.FindJobs(r.ctx, "q", &queue.FindJobsOptions{Data: secret})), errorOf(other.GetSchedule(r.ctx, "q", "")),
			} {
				wantError(t, err, queue.ErrEncryption)
				wantMatch(t, err.Error(), want)
			}
		}
		keyless := r.another(queue.Config{NoSchedule: true})
		for _, err := range []error{
			errorOf(keyless.Send(r.ctx, "q", secret, nil)), errorOf(keyless.Update(r.ctx, "q", secret, &queue.UpdateOptions{ID: id})),
			errorOf(keyless.Fail(r.ctx, "q", id, secret)), keyless.Schedule(r.ctx, "q", "* * * * *", secret, nil),
			errorOf(keyless.Complete(r.ctx, "q", id, secret, &queue.CompleteOptions{IncludeQueued: true})),
		} {
			wantError(t, err, queue.ErrEncryption)
		}
		equal(t, "never started", r.job(id).StartedOn, time.Time{})
		r.wantFetched("with the key", id)
	})
}

func errorOf[T any](_ T, err error) error { return err }

func TestUpkeepAndRedriveNeedNoKey(t *testing.T) {
	t.Parallel()
	eachEncrypted(t, func(t *testing.T, r *rig) {
		keyless := r.another(queue.Config{})
		r.send(secret, nil)
		for range 2 {
			jobs := must(r.Fetch(r.ctx, "q", nil))(t)
			equal(t, "payload", string(jobs[0].Data), `"`+secret+`"`)
			r.clock.SetTime(r.clock.Now().Add(time.Hour))
			check(t, keyless.Supervise(r.ctx, ""))
			equal(t, "the dead letter", string(r.jobs("dead")[0].Data), `"`+secret+`"`)
			wantError(t, errorOf(keyless.Fetch(r.ctx, "dead", nil)), queue.ErrEncryption)
			equal(t, "redriven", must(keyless.Redrive(r.ctx, "dead", nil))(t), 1)
		}
		must(r.Fail(r.ctx, "q", r.fetchAll()[0], nil))(t)
		r.create("plain", queue.QueueOptions{})
		must(keyless.Redrive(r.ctx, "dead", &queue.RedriveOptions{Destination: "plain"}))(t)
		r.send(secret, nil)
		must(keyless.Redrive(r.ctx, "q", &queue.RedriveOptions{Destination: "plain"}))(t)
		jobs := must(r.Fetch(r.ctx, "plain", &queue.FetchOptions{BatchSize: 9}))(t)
		equal(t, "a dead letter and a job that was none, in a plain queue", string(jobs[0].Data)+string(jobs[1].Data), strings.Repeat(`"`+secret+`"`, 2))
	})
}

func TestCiphertextOpensOnlyInItsOwnPlace(t *testing.T) {
	t.Parallel()
	eachEncrypted(t, func(t *testing.T, r *rig) {
		db := r.atRest()
		rich, victim, sound := r.send(1000, &queue.SendOptions{Priority: -1}), r.send(1, nil), r.send(2, nil)
		ciphertext := must(db.GetJob(r.ctx, "q", string(rich)))(t).Data
		must(db.UpdateJobs(r.ctx, "q", &store.JobUpdate{ID: string(victim), Data: ciphertext}, false))(t)
		must(db.CompleteJobs(r.ctx, "q", []store.Target{{ID: string(rich), Output: ciphertext}}, true))(t)
		for _, id := range []queue.ID{victim, rich} {
			err := errorOf(r.GetJobByID(r.ctx, "q", id))
			wantError(t, err, queue.ErrEncryption)
			wantMatch(t, err.Error(), "belongs elsewhere")
		}
		r.wantFetched("beside the damaged job", sound)
		equal(t, "the damaged job", must(db.GetJob(r.ctx, "q", string(victim)))(t).State, store.Failed)

		lookalike := json.RawMessage(ciphertext)
		equal(t, "as a payload of its own", r.job(r.send(lookalike, nil)).Data, lookalike)
		id := must(r.Send(r.ctx, "dead", lookalike, nil))(t)
		equal(t, "and in a plain queue", must(r.GetJobByID(r.ctx, "dead", id))(t).Data, lookalike)
	})
}

func TestADataFilterOnAnEncryptedQueueWorksOrIsRefused(t *testing.T) {
	t.Parallel()
	eachEncrypted(t, func(t *testing.T, r *rig) {
		jobs := make([]queue.JobInsert, 1500)
		for i := range jobs {
			jobs[i].Data = map[string]int{"n": i, "rest": i % 700}
		}
		ids := must(r.Insert(r.ctx, "q", jobs, &queue.InsertOptions{ReturnID: true}))(t)
		filter := map[string]int{"rest": 50}
		found := idsOf(must(r.FindJobs(r.ctx, "q", &queue.FindJobsOptions{Data: filter}))(t))
		equal(t, "found", found, []queue.ID{ids[50], ids[750], ids[1450]})

		must(r.Fail(r.ctx, "q", ids[50], nil))(t)
		equal(t, "found among dead letters", len(must(r.FindJobs(r.ctx, "dead", &queue.FindJobsOptions{Data: filter}))(t)), 1)
		wantError(t, errorOf(r.Redrive(r.ctx, "dead", &queue.RedriveOptions{Data: filter})), queue.ErrInvalid)
		wantError(t, errorOf(r.PreviewRedrive(r.ctx, "dead", &queue.RedriveOptions{Data: filter})), queue.ErrInvalid)
	})
}

func TestAProcessThatKnewAQueueAsPlainEncryptsForItsSuccessor(t *testing.T) {
	t.Parallel()
	eachWith(t, withKeys(oldKey), func(t *testing.T, r *rig) {
		r.send(nil, nil)
		wantError(t, r.CreateQueue(r.ctx, "q", &queue.QueueOptions{Encrypt: true}), queue.ErrConflict)
		r.another(queue.Config{}).recreate(queue.QueueOptions{Encrypt: true})
		r.together(withKeys(oldKey), func(r *rig) error { return errorOf(r.Send(r.ctx, "q", secret, nil)) })
		stored := must(r.atRest().FindJobs(r.ctx, "q", &store.JobSearch{Limit: 100}))(t)
		equal(t, "jobs", len(stored), 12)
		for _, job := range stored {
			wantMatch(t, string(job.Data), `^"liteboss:aes256gcm:old:`)
		}
	})
}

func TestBadKeysAreRefusedAndNoKeyPrintsItsSecret(t *testing.T) {
	t.Parallel()
	for _, keys := range [][]queue.Key{
		{{ID: "short", Secret: make([]byte, 31)}}, {{Secret: oldKey.Secret}}, {{ID: "a:b", Secret: oldKey.Secret}}, {oldKey, wrongKey},
	} {
		wantError(t, errorOf(queue.New(sqlite.Memory(nil), &queue.Config{Keys: keys})), queue.ErrInvalid)
	}
	equal(t, "printed", fmt.Sprintf("%+v", []queue.Key{oldKey}), "[key old]")
}

func TestAPlainPayloadMayLookLikeCiphertext(t *testing.T) {
	t.Parallel()
	eachWith(t, queue.Config{Keys: []queue.Key{oldKey}, NoSupervise: true}, func(t *testing.T, r *rig) {
		r.encrypt()
		r.create("plain", queue.QueueOptions{RetryLimit: new(0), DeadLetter: "dead"})
		genuine := r.send(secret, nil)
		var copied string
		check(t, json.Unmarshal(must(r.atRest().GetJob(r.ctx, "q", string(genuine)))(t).Data, &copied))
		payloads := []string{"liteboss:aes256gcm:x:y:z", copied + strings.Repeat("é", 100), "liteboss:aes256gcm:updated"}
		for i, payload := range payloads {
			id := must(r.Send(r.ctx, "plain", payloads[i%2], &queue.SendOptions{Priority: -i}))(t)
			must(r.Update(r.ctx, "plain", payload, &queue.UpdateOptions{ID: id}))(t)
			must(r.Fail(r.ctx, "plain", id, payload))(t)
		}
		must(r.Fail(r.ctx, "q", genuine, nil))(t)
		r.at(25 * time.Hour)
		check(t, r.Supervise(r.ctx, ""))

		want := slices.Sorted(slices.Values(append(payloads, secret)))
		for _, jobs := range [][]*rawJob{r.jobs("dead"), must(r.Fetch(r.ctx, "dead", &queue.FetchOptions{BatchSize: 10}))(t)} {
			got := make([]string, len(jobs))
			for i, job := range jobs {
				check(t, json.Unmarshal(job.Data, &got[i]))
			}
			equal(t, "payloads", slices.Sorted(slices.Values(got)), want)
		}

		records := store.TablesOf[encrypt.Tables](r.atRest())
		equal(t, "recorded", must(records.IsPlain(r.ctx, payloads[0]))(t), true)
		must(r.DeleteAllJobs(r.ctx, ""))(t)
		must(r.Send(r.ctx, "plain", payloads[2], nil))(t)
		r.at(50 * time.Hour)
		check(t, r.Supervise(r.ctx, ""))
		equal(t, "recorded when no job has it", must(records.IsPlain(r.ctx, payloads[0]))(t), false)
		equal(t, "recorded when one job has it", must(records.IsPlain(r.ctx, payloads[2]))(t), true)
	})
}

func TestAJobUnderAMissingKeyHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	eachEncrypted(t, func(t *testing.T, r *rig) {
		ahead := r.another(withKeys(newKey, oldKey))
		unreadable := ahead.send(secret, &queue.SendOptions{Priority: 9})
		labelled := &queue.SendOptions{Labels: queue.Labels{"a": "b"}, Priority: 8}
		ahead.send(secret, labelled)
		first, second := r.send(secret, &queue.SendOptions{Priority: 1}), r.send(secret, &queue.SendOptions{Labels: labelled.Labels})

		equal(t, "the first readable job", r.fetchOne().ID, first)
		report := receive(t, r.errors)
		wantError(t, report, queue.ErrEncryption)
		wantMatch(t, report.Error(), string(unreadable))
		equal(t, "by label", idsOf(must(r.Fetch(r.ctx, "q", &queue.FetchOptions{Labels: labelled.Labels}))(t)), []queue.ID{second})
		wantError(t, errorOf(r.Fetch(r.ctx, "q", nil)), queue.ErrEncryption)

		job := ahead.fetchOne()
		equal(t, "the job that waited", job.ID, unreadable)
		equal(t, "its attempts spent", job.RetryCount, 0)
	})
}
