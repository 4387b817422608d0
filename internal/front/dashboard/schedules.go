package dashboard

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/engine/column"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/explain"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/option"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/internal/store"
	"github.com/liteboss/liteboss/queue"
)

// times are the next times of an expression.
type times struct {
	Next     []time.Time
	ZoneName string
	Zone     *time.Location
	Problem  error
	Warnings []string
}

func (d *Dashboard) timesOf(s *store.Schedule, count int) (t times) {
	t.Next, t.Problem = inspect.NextTimes(d.boss, s, count)
	t.ZoneName, t.Zone = explain.Zone(s.Cron, s.Timezone)
	t.Warnings = inspect.Warnings(d.boss, s)
	return t
}

type scheduleRow struct {
	*store.Schedule
	Times times
}

// Lines are those of the expression, each in the parts that should not be broken.
func (s scheduleRow) Lines() [][]string {
	return column.Mapped(strings.Split(strings.TrimSpace(s.Cron), "\n"), func(line string) []string {
		return breakable.FindAllString(strings.TrimSpace(line), -1)
	})
}

var breakable = regexp.MustCompile(`[^;:,]*[;:,]?`)

func (d *Dashboard) schedulesPage(r *http.Request) (view, error) {
	query := r.URL.Query()
	schedules, err := inspect.Schedules(r.Context(), d.boss, query.Get("queue"))
	data := struct {
		Rows        []scheduleRow
		Queue, Next string
	}{Queue: query.Get("queue")}
	skipped, _ := strconv.Atoi(query.Get("skip"))
	skipped = min(max(skipped, 0), len(schedules))
	if schedules = schedules[skipped:]; len(schedules) > rowsPerPage {
		schedules, data.Next = schedules[:rowsPerPage], link("schedules", "queue", data.Queue, "skip", skipped+rowsPerPage)
	}
	data.Rows = column.Mapped(schedules, func(s *store.Schedule) scheduleRow { return scheduleRow{s, d.timesOf(s, 3)} })
	return view{template: "schedules", Title: "Schedules", Section: "schedules", Data: data}, err
}

// scheduleOf reads what a form says of its schedule's times.
func scheduleOf(form url.Values) *store.Schedule {
	options, _ := json.Marshal(map[string]string{"precision": form.Get("option.precision")}) // only strings
	return &store.Schedule{
		Options:     options,
		ScheduleRef: store.ScheduleRef{Name: strings.TrimSpace(form.Get("queue")), Key: strings.TrimSpace(form.Get("option.key"))},
		Cron:        strings.ReplaceAll(strings.TrimSpace(form.Get("cron")), "\r\n", "\n"), Timezone: strings.TrimSpace(form.Get("option.tz")),
	}
}

// ownOptions is how many leading options of option.Schedule concern the schedule itself. The rest are for its jobs.
const ownOptions = 4

func (d *Dashboard) newSchedulePage(r *http.Request) (view, error) {
	form, status := d.draftOf(r)
	fields := fieldsOf(option.Schedule, form.Values)
	data := struct {
		draft
		Queue             string
		Queues            []*queue.Queue
		Fields, JobFields []field
		Open              bool
		Times             *times
	}{form, cmp.Or(form.Get("queue"), r.URL.Query().Get("queue")), nil, fields[:ownOptions], fields[ownOptions:], isFilled(fields[ownOptions:]), nil}
	if form.Values != nil && form.Problem == nil {
		data.Times = new(d.timesOf(scheduleOf(form.Values), 5))
	}
	var err error
	data.Queues, err = inspect.Queues(r.Context(), d.boss, nil)
	return view{template: "schedule-form", Title: "New schedule", Section: "schedules", status: status, Data: data}, err
}

func (d *Dashboard) previewSchedule(_ context.Context, form url.Values) (outcome, error) {
	s := scheduleOf(form)
	_, err := inspect.NextTimes(d.boss, s, 1)
	return outcome{to: formPage(form), keepDraft: true}, errs.WithHint(err, explain.Instead(s.Cron, s.Timezone))
}

func (d *Dashboard) createSchedule(ctx context.Context, form url.Values) (outcome, error) {
	s := scheduleOf(form)
	if _, err := d.previewSchedule(ctx, form); err != nil {
		return outcome{}, err
	}
	if _, err := d.boss.GetSchedule(ctx, s.Name, s.Key); err == nil || errors.Is(err, queue.ErrEncryption) {
		return outcome{}, errs.New(errs.ErrConflict, "", "Queue %s has a schedule with that key: give this one another, or delete that one first", s.Name)
	}
	options, err := optionsOf(fieldsOf(option.Schedule, form))
	if err != nil {
		return outcome{}, err
	}
	arguments, err := withData(form, map[string]any{"name": s.Name, "cron": s.Cron, "options": options})
	if err == nil {
		_, err = d.call(ctx, "schedule", arguments)
	}
	return said(link("schedules", "queue", s.Name), "Created the schedule.", inspect.Warnings(d.boss, s)...), err
}

// requireSchedule fails if the form's schedule does not exist. It works without the encryption key.
func (d *Dashboard) requireSchedule(ctx context.Context, form url.Values) error {
	if _, err := d.boss.GetSchedule(ctx, form.Get("queue"), form.Get("key")); !errors.Is(err, queue.ErrEncryption) {
		return err
	}
	return nil
}

func (d *Dashboard) changeSchedule(ctx context.Context, form url.Values, change func(context.Context, string, string) error, done string) (outcome, error) {
	err := d.requireSchedule(ctx, form)
	if err == nil {
		err = change(ctx, form.Get("queue"), form.Get("key"))
	}
	return said(link("schedules", "queue", form.Get("listed")), done), err
}

func (d *Dashboard) pauseSchedule(ctx context.Context, form url.Values) (outcome, error) {
	return d.changeSchedule(ctx, form, d.boss.PauseSchedule, "Paused the schedule.")
}

func (d *Dashboard) resumeSchedule(ctx context.Context, form url.Values) (outcome, error) {
	return d.changeSchedule(ctx, form, d.boss.ResumeSchedule, "Resumed the schedule. The times that fell in its pause are not sent.")
}

func (d *Dashboard) deleteSchedule(ctx context.Context, form url.Values) (outcome, error) {
	return d.changeSchedule(ctx, form, d.boss.Unschedule, "Deleted the schedule.")
}

func (d *Dashboard) deleteSchedulePage(r *http.Request) (view, error) {
	query := r.URL.Query()
	return view{template: "delete-schedule", Title: "Delete a schedule", Section: "schedules", Data: query}, d.requireSchedule(r.Context(), query)
}

// runSchedule sends the job that the schedule would, and leaves its times as they are.
func (d *Dashboard) runSchedule(ctx context.Context, form url.Values) (outcome, error) {
	s, err := d.boss.GetSchedule(ctx, form.Get("queue"), form.Get("key"))
	if err != nil {
		return outcome{}, err
	}
	send, _ := wire.Lookup("send")
	known := send.OptionTypes()
	options, _ := wire.ParseArgs(s.RawOptions) // A schedule may have none.
	maps.DeleteFunc(options, func(name string, _ json.RawMessage) bool { return known[name] == nil || name == "id" })
	arguments := map[string]any{"name": s.Name, "options": options}
	if s.Data != nil {
		arguments["data"] = s.Data
	}
	return d.sendJob(ctx, s.Name, arguments)
}
