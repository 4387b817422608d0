package dashboard

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/option"
	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
)

func (d *Dashboard) queuePage(r *http.Request) (view, error) {
	name := r.URL.Query().Get("name")
	q, err := inspect.Queue(r.Context(), d.boss, name)
	if err != nil {
		return view{}, err
	}
	rows, err := d.queueRows(r, []*queue.Queue{q}, 0, true)
	if len(rows) == 0 {
		return view{}, cmp.Or(err, error(errs.QueueNotFound(name)))
	}
	drawn, chartsErr := d.chartsOf(r, rows[0].Status)
	fields, fieldsErr := display.Fields(wire.Queue(q))
	return view{template: "queue", Title: name, Section: "queues", Data: struct {
		queueRow
		Charts   charts
		Settings []display.Field
		Send     sendForm
	}{rows[0], drawn, display.Settings(fields), d.sendForm(q, draft{})}}, cmp.Or(err, chartsErr, fieldsErr)
}

func (d *Dashboard) pause(ctx context.Context, form url.Values) (outcome, error) {
	return said(link("queue", "name", form.Get("queue")), "Paused the queue."), d.boss.PauseQueue(ctx, form.Get("queue"))
}

func (d *Dashboard) unpause(ctx context.Context, form url.Values) (outcome, error) {
	return said(link("queue", "name", form.Get("queue")), "Resumed the queue."), d.boss.ResumeQueue(ctx, form.Get("queue"))
}

// queueForm makes a queue, or changes the one that it names.
type queueForm struct {
	draft
	Queue  string
	Fields []field
	// Was has the settings as they were when the form was first shown, so that only what is edited is changed.
	Was string
}

func (d *Dashboard) newQueuePage(r *http.Request) (view, error) {
	form, status := d.draftOf(r)
	options := option.CreateQueue
	if !core.Of(d.boss).HasKeys {
		options = slices.DeleteFunc(slices.Clone(options), func(o option.Option) bool { return o.Name == "encrypt" })
	}
	return view{template: "queue-form", Title: "New queue", Section: "queues", status: status, Data: queueForm{draft: form, Fields: fieldsOf(options, form.Values)}}, nil
}

func (d *Dashboard) createQueue(ctx context.Context, form url.Values) (outcome, error) {
	name := strings.TrimSpace(form.Get("queue"))
	options, err := optionsOf(fieldsOf(option.CreateQueue, form))
	if _, missing := d.boss.GetQueue(ctx, name); missing == nil {
		err = errs.New(errs.ErrConflict, "", "Queue %s exists already", name)
	}
	if err == nil {
		_, err = d.call(ctx, "createQueue", map[string]any{"name": name, "options": options})
	}
	return said(link("queue", "name", name), "Created the queue."), err
}

func (d *Dashboard) editQueuePage(r *http.Request) (view, error) {
	q, err := inspect.Queue(r.Context(), d.boss, r.URL.Query().Get("queue"))
	if err != nil {
		return view{}, err
	}
	form, status := d.draftOf(r)
	if form.Values == nil {
		form.Values = settingsOf(q)
		form.Set("was", form.Encode())
	}
	return view{template: "queue-form", Title: "Edit " + q.Name, Section: "queues", status: status, Data: queueForm{
		form, q.Name, fieldsOf(option.UpdateQueue, form.Values), form.Get("was"),
	}}, nil
}

// settingsOf returns a queue's settings as its form has them.
func settingsOf(q *queue.Queue) url.Values {
	text, _ := wire.Marshal(wire.Queue(q)) // It has no JSON of a user's.
	stored, _ := wire.ParseArgs(text)
	form := url.Values{}
	for _, f := range fieldsOf(option.UpdateQueue, nil) {
		form.Set(f.Name(), f.Kind.Format(stored[f.Option.Name]))
	}
	return form
}

func (d *Dashboard) updateQueue(ctx context.Context, form url.Values) (outcome, error) {
	name := form.Get("queue")
	was, _ := url.ParseQuery(form.Get("was")) // Whatever it lacks counts as edited.
	edited := slices.DeleteFunc(fieldsOf(option.UpdateQueue, form), func(f field) bool { return strings.TrimSpace(f.Value) == was.Get(f.Name()) })
	for i, f := range edited {
		if strings.TrimSpace(f.Value) != "" {
			continue
		}
		if edited[i].Value = f.Kind.Off; edited[i].Value == "" {
			return outcome{}, errs.New(errs.ErrInvalid, "", "%s cannot be blank", f.Label())
		}
	}
	options, err := optionsOf(edited)
	if err != nil || len(options) == 0 {
		return said(link("queue", "name", name), "Nothing was changed."), err
	}
	// pg-boss takes the one only beside the other.
	if options["retryDelayMax"] != nil && form.Get("option.retry-backoff") == "true" {
		options["retryBackoff"] = true
	}
	_, err = d.call(ctx, "updateQueue", map[string]any{"name": name, "options": options})
	return said(link("queue", "name", name), "Saved the settings. Jobs that have been sent keep their own."), err
}
