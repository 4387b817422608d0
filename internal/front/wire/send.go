package wire

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/liteboss/liteboss/internal/attorney"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/pgcompat/jsonb"
	"github.com/liteboss/liteboss/queue"
)

// jobOptions are the options of every method that stores a job.
type jobOptions struct {
	attorney.JobOptions

	emptyID bool
	// halfPair is the refusal of half a surrogate pair in any text that the job would keep.
	halfPair error
}

func (o *jobOptions) readNulls(members map[string]json.RawMessage) {
	o.ClearDeadLetter = string(members["deadLetter"]) == "null"
	o.emptyID = string(members["id"]) == `""`
	for _, name := range []string{"id", "startAfter", "singletonKey", "deadLetter", "group"} {
		o.halfPair = cmp.Or(o.halfPair, wholePairs(members[name]))
	}
}

// wholePairs refuses JSON that has half a surrogate pair, as Postgres does. Go would read every such half as U+FFFD, and
// so take two keys for one.
func wholePairs(text json.RawMessage) error {
	if !bytes.Contains(text, []byte(`\u`)) {
		return nil
	}
	if _, err := jsonb.Normalize(text); errs.Code(err) == errs.CodeBadText {
		return err
	}
	return nil
}

// settings converts the options that queues and jobs share, into the Go struct that has them all.
func (a *arguments) settings(s *attorney.Settings) *queue.SendOptions {
	return &queue.SendOptions{
		RetryLimit:    a.integer(s.RetryLimit),
		RetryDelay:    a.seconds(s.RetryDelay),
		RetryBackoff:  a.flag("retryBackoff", s.RetryBackoff),
		RetryDelayMax: a.seconds(s.RetryDelayMax),
		ExpireIn:      a.someSeconds("expireInSeconds", s.ExpireIn),
		Retention:     a.someSeconds("retentionSeconds", s.Retention),
		DeleteAfter:   a.seconds(s.DeleteAfter),
		Heartbeat:     a.someSeconds("heartbeatSeconds", s.Heartbeat),
		DeadLetter:    s.DeadLetter,
	}
}

// job converts options that have been checked.
func (a *arguments) job(o *jobOptions) *queue.SendOptions {
	a.check(o.halfPair)
	options := a.settings(&o.Settings)
	options.ID = queue.ID(o.ID)
	options.Priority = orZero(a.integer(o.Priority))
	options.StartAfter = startAfter(o.StartAfter)
	if o.StartsNow {
		options.StartAfter = queue.In(0)
	}
	options.Labels = o.Labels
	options.SingletonKey = o.SingletonKey
	options.SingletonSlot = a.slot(o.SingletonSlot)
	options.SingletonNextSlot = o.SingletonNextSlot
	if o.Group != nil {
		options.Group = queue.Group{ID: o.Group.ID, Tier: orZero(o.Group.Tier)}
	}
	return options
}

// newJob is job for a method in which an id names the job to store.
func (a *arguments) newJob(o *jobOptions) *queue.SendOptions {
	if o.emptyID {
		a.id(&o.ID)
	}
	return a.job(o)
}

func (a *arguments) slot(n attorney.Number) time.Duration {
	if n.Set() && n.Value == 0 {
		a.check(attorney.NotCreated())
	}
	return orZero(a.seconds(n))
}

func startAfter(given attorney.StartAfter) queue.StartAfter {
	switch {
	case given.Delay != nil:
		return queue.In(*given.Delay)
	case given.Text != nil:
		return queue.After(*given.Text)
	}
	return queue.StartAfter{}
}

// sendArguments returns the name and the options of a send.
func (a *arguments) sendArguments() (string, *queue.SendOptions) {
	var given jobOptions
	name := a.name()
	a.options(&given)
	a.check(given.CheckSend(name))
	return name, a.newJob(&given)
}

func send(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	name, options := a.sendArguments()
	if a.err != nil {
		return nil, a.err
	}
	id, err := boss.Send(ctx, name, payload(a.raw["data"]), options)
	return orNull(id), err
}

func sendAfter(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var after attorney.StartAfter
	if a.value("after", &after); after.NoDelay() {
		after = attorney.StartAfter{Delay: new(time.Duration)}
	}
	name, options := a.sendArguments()
	if a.check(wholePairs(a.raw["after"])); a.err != nil {
		return nil, a.err
	}
	id, err := boss.SendAfter(ctx, name, payload(a.raw["data"]), startAfter(after), options)
	return orNull(id), err
}

// sendInSlot is sendThrottled or sendDebounced.
func sendInSlot(
	call func(*queue.Boss, context.Context, string, any, time.Duration, string, *queue.SendOptions) (queue.ID, error),
) handler {
	return func(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
		var seconds attorney.Number
		a.value("seconds", &seconds)
		a.assert(a.number("seconds", seconds).Set(), "seconds is required")
		key := a.text("key")
		name, options := a.sendArguments()
		a.check(wholePairs(a.raw["key"]))
		slot := a.slot(seconds)
		if a.err != nil {
			return nil, a.err
		}
		id, err := call(boss, ctx, name, payload(a.raw["data"]), slot, key, options)
		return orNull(id), err
	}
}

func insert(ctx context.Context, boss *queue.Boss, a *arguments) (any, error) {
	var options struct {
		ReturnID bool `json:"returnId"`
	}
	name := a.name()
	jobs := decodeEach(a, a.array("jobs", "jobs argument should be an array"), a.jobInsert)
	a.options(&options)
	if a.err != nil {
		return nil, a.err
	}
	// Like pg-boss's, the result is null when there is no id to give.
	return boss.Insert(ctx, name, jobs, &queue.InsertOptions{ReturnID: options.ReturnID})
}

type insertedJob struct {
	jobOptions
	Data json.RawMessage `json:"data"`
	// A job may come as fetch returned it, with its group in two members and its queue's name, which is ignored.
	GroupID   json.RawMessage `json:"groupId"`
	GroupTier json.RawMessage `json:"groupTier"`
	Name      json.RawMessage `json:"name"`
}

// flatGroup returns the group that a job names without the option group, or nil.
//
// pg-boss: manager.js #insert
func (a *arguments) flatGroup(job *insertedJob) *attorney.Group {
	id, tier := orZero(a.filter("groupId", job.GroupID)), orZero(a.filter("groupTier", job.GroupTier))
	a.check(cmp.Or(wholePairs(job.GroupID), wholePairs(job.GroupTier)))
	if id == "" {
		a.assert(tier == "", "groupTier needs a groupId")
		return nil
	}
	return &attorney.Group{ID: id, Tier: orNull(tier)}
}

func (a *arguments) jobInsert(text json.RawMessage) queue.JobInsert {
	var given insertedJob
	a.assert(!isNull(text), "a job must be an object")
	a.check(decodeObject("a job", text, &given))
	if given.Group == nil {
		given.Group = a.flatGroup(&given)
	}
	if given.Name != nil {
		_, err := jsonb.Normalize(given.Name) // Postgres reads it, though pg-boss does not.
		a.check(err)
	}
	given.RetryBackoff = given.RetryBackoff.UnlessNull()
	a.check(given.CheckGroup())
	return JobInsert(given.Data, a.newJob(&given.jobOptions))
}

// JobInsert returns the job that a send with these arguments would store.
func JobInsert(data json.RawMessage, o *queue.SendOptions) queue.JobInsert {
	return queue.JobInsert{
		Data: payload(data), ID: o.ID, Priority: o.Priority, StartAfter: o.StartAfter,
		SingletonKey: o.SingletonKey, SingletonSlot: o.SingletonSlot, Group: o.Group, Labels: o.Labels,
		RetryLimit: o.RetryLimit, RetryDelay: o.RetryDelay, RetryBackoff: o.RetryBackoff, RetryDelayMax: o.RetryDelayMax,
		ExpireIn: o.ExpireIn, Retention: o.Retention, DeleteAfter: o.DeleteAfter, Heartbeat: o.Heartbeat, DeadLetter: o.DeadLetter,
	}
}
