package queue_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/engine/transfer"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

// The numbers that filled starts from, so that a value tells where it came from.
const (
	ofJob    = 100
	ofChange = 200
	ofQueue  = 300
	ofDead   = 400
)

var optionsConfig = queue.Config{NoSupervise: true, Keys: []queue.Key{{ID: "k", Secret: make([]byte, 32)}}}

// TestEveryOptionIsCarried fills every field of each option struct, and follows it to its row and back.
// A new field fails it until every route carries the field, or excuses it by name with a reason.
func TestEveryOptionIsCarried(t *testing.T) {
	factories := enginetest.Factories()
	if testing.Short() {
		t.Log("-short: only the first way of running the engine")
		factories = factories[:1]
	}
	enginetest.Among(t, factories, func(t *testing.T, db enginetest.Database) {
		r := startRig(t, db, queuetest.NewClock(epoch), optionsConfig)
		for _, name := range []string{"DeadLetter200", "DeadLetter300", "DeadLetter400"} {
			check(t, r.CreateQueue(r.ctx, name, nil))
		}
		check(t, r.CreateQueue(r.ctx, "DeadLetter100", jobSettingsOnly(ofDead)))
		for _, route := range []struct {
			name   string
			follow func(optionRoute)
		}{
			{"Send", optionRoute.send},
			{"Insert", optionRoute.insert},
			{"Flow", optionRoute.flow},
			{"Update", optionRoute.update},
			{"Queue", optionRoute.queue},
			{"Inherit", optionRoute.inherit},
			{"DeadLetter", optionRoute.deadLetterAndRedrive},
			{"Schedule", optionRoute.schedule},
			{"Copy", optionRoute.copy},
		} {
			t.Run(route.name, func(t *testing.T) {
				sub := *r
				sub.t = t
				route.follow(optionRoute{&sub, route.name})
			})
		}
	})
}

// A struct that repeats the options of another must not fall behind it.
func TestOptionStructsHaveEachOthersFields(t *testing.T) {
	lacks := func(from, in any, excused ...string) {
		t.Helper()
		for name := range fieldsOf(from).without(excused...) {
			if _, ok := reflect.TypeOf(in).FieldByName(name); !ok {
				t.Errorf("%T lacks %s of %T", in, name, from)
			}
		}
	}
	send := filled[queue.SendOptions](ofJob)
	lacks(send, queue.JobInsert{}, "SingletonNextSlot")                      // A batch is tried once.
	lacks(send, queue.ScheduleOptions{}, "ID")                               // Each job gets its own.
	lacks(send, queue.UpdateOptions{}, "SingletonSlot", "SingletonNextSlot") // A job keeps its slot.
	// These are fixed at creation.
	lacks(filled[queue.QueueOptions](ofQueue), queue.UpdateQueueOptions{}, "Policy", "Partition", "Encrypt")
}

// optionRoute is one way from options to a row.
type optionRoute struct {
	*rig
	prefix string
}

func (r optionRoute) newQueue(suffix string, options *queue.QueueOptions) string {
	r.t.Helper()
	check(r.t, r.CreateQueue(r.ctx, r.prefix+suffix, options))
	return r.prefix + suffix
}

// jobSettingsOnly returns the settings that a queue hands to its jobs. A queue's Priority is not its jobs'.
func jobSettingsOnly(first int) *queue.QueueOptions {
	options := filled[queue.QueueOptions](first)
	for field, value := range reflect.ValueOf(options).Elem().Fields() {
		if _, ok := reflect.TypeFor[queue.SendOptions]().FieldByName(field.Name); !ok || field.Name == "Priority" {
			value.SetZero()
		}
	}
	return options
}

func (r optionRoute) call(method string, args ...any) any {
	r.t.Helper()
	request := wire.Request{Method: method}
	for _, arg := range args {
		request.Args = append(request.Args, must(json.Marshal(arg))(r.t))
	}
	reply := wire.Session{Boss: r.Boss}.Do(r.ctx, request)
	check(r.t, reply.Err)
	return reply.Result
}

// wantJobs checks that a queue has count jobs, each with the options, as Go and the wire read them.
func (r optionRoute) wantJobs(name string, count int, options fields) {
	r.t.Helper()
	jobs := r.jobs(name)
	equal(r.t, "the jobs of "+name, len(jobs), count)
	for _, job := range jobs {
		// SingletonNextSlot leaves no trace in a row: send checks its effect. Of a slot, the row has the start.
		want := options.without("SingletonNextSlot", "SingletonSlot")
		if slot, ok := options["SingletonSlot"].(time.Duration); ok {
			want["SingletonOn"] = time.Unix(job.CreatedOn.Unix()-job.CreatedOn.Unix()%int64(slot.Seconds()), 0)
		}
		wantFields(r.t, "a job of "+name, optionsOf(job), want)

		// The wire prints an instant as text, which the parity suite checks.
		shown := want.within(fieldsOf(job)).without("StartAfter", "SingletonOn").spelled()
		wantFields(r.t, "on the wire, a job of "+name, reread(r.t, r.call("getJobById", name, job.ID)), reread(r.t, shown))
	}
}

func (r optionRoute) wantQueue(name string, options fields) {
	r.t.Helper()
	wantFields(r.t, "queue "+name, fieldsOf(must(r.GetQueue(r.ctx, name))(r.t)), options)
	wantFields(r.t, "on the wire, queue "+name, reread(r.t, r.call("getQueue", name)), reread(r.t, options.spelled()))
}

func (r optionRoute) send() {
	for suffix, send := range map[string]func(string, *queue.SendOptions){
		"Go":    func(name string, o *queue.SendOptions) { must(r.Send(r.ctx, name, 1, o))(r.t) },
		"Typed": func(name string, o *queue.SendOptions) { must(queue.Of[int](r.Boss, name).Send(r.ctx, 1, o))(r.t) },
		"Wire":  func(name string, o *queue.SendOptions) { r.call("send", name, 1, fieldsOf(o).spelled()) },
		"Published": func(name string, o *queue.SendOptions) {
			check(r.t, r.Subscribe(r.ctx, name, name))
			r.call("publish", name, 1, fieldsOf(o).spelled())
		},
	} {
		name, options := r.newQueue(suffix, nil), filled[queue.SendOptions](ofJob)
		send(name, options)
		r.wantJobs(name, 1, fieldsOf(options))
		send(name, filled[queue.SendOptions](ofJob))
		equal(r.t, "with one in the next slot, the jobs of "+name, len(r.jobs(name)), 2)
	}
}

func (r optionRoute) insert() {
	name, job := r.newQueue("Go", nil), filled[queue.JobInsert](ofJob)
	must(r.Insert(r.ctx, name, []queue.JobInsert{*job}, nil))(r.t)
	r.wantJobs(name, 1, fieldsOf(job))

	name = r.newQueue("Wire", nil)
	r.call("insert", name, []fields{fieldsOf(job).spelled()})
	r.wantJobs(name, 1, fieldsOf(job))

	name, options := r.newQueue("Typed", nil), filled[queue.SendOptions](ofJob)
	options.ID, options.SingletonNextSlot = "", false // Typed.Insert refuses them.
	must(queue.Of[int](r.Boss, name).Insert(r.ctx, []int{1}, options))(r.t)
	r.wantJobs(name, 1, fieldsOf(options))
}

func (r optionRoute) flow() {
	first, second, options := r.newQueue("Go", nil), r.newQueue("Wire", nil), filled[queue.SendOptions](ofJob)
	parent := r.newQueue("Parent", nil)
	must(r.Flow(r.ctx, []queue.FlowJob{{Ref: "a", Name: parent}, {Ref: "b", Name: first, Options: options, DependsOn: []string{"a"}}}))(r.t)
	r.wantJobs(first, 1, fieldsOf(options))
	r.call("flow", []fields{
		{"ref": "a", "name": parent},
		{"ref": "b", "name": second, "options": fieldsOf(options).spelled(), "dependsOn": []string{"a"}},
	})
	r.wantJobs(second, 1, fieldsOf(options))
}

// eachClear sets each ClearX of a T alone, and passes it with its wire form and the X that must then be gone.
func eachClear[T any](fn func(options *T, spelled fields, cleared string)) {
	for field := range reflect.TypeFor[T]().Fields() {
		if cleared, ok := strings.CutPrefix(field.Name, "Clear"); ok {
			options, null := new(T), fields{}
			reflect.ValueOf(options).Elem().FieldByIndex(field.Index).SetBool(true)
			for key := range fieldsOf(filled[T](ofChange)).within(fields{cleared: true}).spelled() {
				null[key] = nil
			}
			fn(options, null, cleared)
		}
	}
}

func (r optionRoute) update() {
	for suffix, change := range map[string]func(name string, data any, o *queue.UpdateOptions, spelled fields){
		"Go": func(name string, data any, o *queue.UpdateOptions, _ fields) {
			must(r.Update(r.ctx, name, data, o))(r.t)
		},
		"Upsert": func(name string, data any, o *queue.UpdateOptions, _ fields) {
			must(r.Upsert(r.ctx, name, data, o))(r.t)
		},
		"Wire":       func(name string, data any, _ *queue.UpdateOptions, o fields) { r.call("update", name, data, o) },
		"WireUpsert": func(name string, data any, _ *queue.UpdateOptions, o fields) { r.call("upsert", name, data, o) },
	} {
		name, byKey, byID := r.newQueue(suffix, nil), filled[queue.UpdateOptions](ofChange), filled[queue.UpdateOptions](ofJob)
		byKey.ID, byID.SingletonKey, byID.Match = "", "", "" // A call names its jobs in one way.
		if strings.HasSuffix(suffix, "Upsert") {
			change(name, 1, byID, fieldsOf(byID).spelled())
			r.wantJobs(name, 1, fieldsOf(byID))
			name = r.newQueue(suffix+"Existing", nil)
		}
		for _, id := range []queue.ID{byID.ID, ""} {
			must(r.Send(r.ctx, name, 1, &queue.SendOptions{ID: id, SingletonKey: byKey.SingletonKey}))(r.t)
		}
		change(name, 1, byKey, fieldsOf(byKey).spelled())
		r.wantJobs(name, 2, fieldsOf(byKey).without("Match")) // Its effect is that both jobs have changed.

		eachClear(func(options *queue.UpdateOptions, spelled fields, cleared string) {
			change(name, 1, byID, fieldsOf(byID).spelled())
			options.ID, spelled["id"] = byID.ID, byID.ID
			want, data := fieldsOf(byID), any(1)
			if want[cleared] = nil; cleared == "Data" {
				want[cleared], data = json.RawMessage("null"), nil
			}
			change(name, data, options, spelled)
			wantFields(r.t, "after Clear"+cleared+", a job of "+name, optionsOf(must(r.GetJobByID(r.ctx, name, byID.ID))(r.t)), want)
		})
	}
}

func (r optionRoute) queue() {
	created, changes := filled[queue.QueueOptions](ofQueue), filled[queue.UpdateQueueOptions](ofChange)
	r.wantQueue(r.newQueue("Created", created), fieldsOf(created))
	r.call("createQueue", "QueueCreatedByWire", fieldsOf(created).spelled())
	r.wantQueue("QueueCreatedByWire", fieldsOf(created))

	for suffix, change := range map[string]func(string, *queue.UpdateQueueOptions, fields){
		"Go":   func(name string, o *queue.UpdateQueueOptions, _ fields) { check(r.t, r.UpdateQueue(r.ctx, name, o)) },
		"Wire": func(name string, _ *queue.UpdateQueueOptions, o fields) { r.call("updateQueue", name, o) },
	} {
		name := r.newQueue(suffix, nil)
		eachClear(func(options *queue.UpdateQueueOptions, spelled fields, cleared string) {
			want := fieldsOf(changes)
			change(name, changes, want.spelled())
			r.wantQueue(name, want)
			want[cleared] = nil
			change(name, options, spelled)
			wantFields(r.t, "after Clear"+cleared+", queue "+name, fieldsOf(must(r.GetQueue(r.ctx, name))(r.t)), want)
		})
	}
}

func (r optionRoute) inherit() {
	settings := jobSettingsOnly(ofQueue)
	name := r.newQueue("", settings)
	must(r.Send(r.ctx, name, 1, nil))(r.t)
	r.wantJobs(name, 1, fieldsOf(settings))
}

func (r optionRoute) deadLetterAndRedrive() {
	settings, options := jobSettingsOnly(ofQueue), filled[queue.SendOptions](ofJob)
	name := r.newQueue("", settings)
	options.RetryLimit = new(1)
	must(r.Send(r.ctx, name, 1, options))(r.t)
	for range 2 {
		must(r.Fail(r.ctx, name, must(r.Fetch(r.ctx, name, &queue.FetchOptions{IgnoreStartAfter: true}))(r.t)[0], nil))(r.t)
		r.wantJobs(name, 1, fieldsOf(options).without("StartAfter")) // A retry has a start of its own.
	}
	must(r.DeleteJob(r.ctx, name, options.ID))(r.t)

	// As in pg-boss, each copy is a new job that is due at once, is in no slot, and has the settings of its new queue.
	want := fieldsOf(options).without("ID", "StartAfter", "SingletonSlot")
	maps.Copy(want, fieldsOf(jobSettingsOnly(ofDead)))
	r.wantJobs(options.DeadLetter, 1, want.without("RetryDelayMax", "DeadLetter")) // pg-boss gives a dead letter neither.

	must(r.Redrive(r.ctx, options.DeadLetter, nil))(r.t)
	maps.Copy(want, fieldsOf(settings))
	r.wantJobs(name, 1, want)
}

func (r optionRoute) schedule() {
	options := filled[queue.ScheduleOptions](ofJob)
	names := []string{r.newQueue("Go", nil), r.newQueue("Wire", nil)}
	const next = "18 19 * * *" // The minute after the epoch, in Tokyo.
	check(r.t, r.Schedule(r.ctx, names[0], next, 1, options))
	r.call("schedule", names[1], next, 1, fieldsOf(options).spelled())
	r.clock.Tick(time.Minute)
	for _, name := range names {
		wantFields(r.t, "the schedule of "+name, fieldsOf(must(r.GetSchedule(r.ctx, name, options.Key))(r.t).Options), fieldsOf(options))
		r.wantJobs(name, 1, fieldsOf(options).without("TZ", "Key", "Missed", "Precision")) // These are the schedule's own.
	}
}

// copy takes a queue, a job and a schedule to a SQLite file, and from there to the engine under test.
func (r optionRoute) copy() {
	settings, job, schedule := filled[queue.QueueOptions](ofQueue), filled[queue.SendOptions](ofJob), filled[queue.ScheduleOptions](ofJob)
	settings.Window = time.Second // A longer one would put off the job's start.
	name := r.newQueue("", settings)
	must(r.Send(r.ctx, name, 1, job))(r.t)
	check(r.t, r.Schedule(r.ctx, name, "0 0 1 1 *", 1, schedule))

	from := r.db
	for _, factory := range []enginetest.Factory{enginetest.OnSQLite()[0], enginetest.Factories()[0]} {
		to := factory.New(r.t)
		check(r.t, transfer.Copy(r.ctx, store.Engine(from.Engine()), store.Engine(to.Engine()),
			transfer.Options{IgnoreInstances: true, OnProgress: func(transfer.Progress) {}}))
		from = to
	}
	copied := optionRoute{rig: startRig(r.t, from, queuetest.NewClock(r.clock.Now()), optionsConfig)}
	copied.wantQueue(name, fieldsOf(settings))
	copied.wantJobs(name, 1, fieldsOf(job))
	wantFields(r.t, "the schedule", fieldsOf(must(copied.GetSchedule(r.ctx, name, schedule.Key))(r.t).Options), fieldsOf(schedule))
}
