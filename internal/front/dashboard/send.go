package dashboard

import (
	"context"
	"net/http"
	"net/url"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/explain"
	"github.com/liteboss/liteboss/internal/front/inspect"
	"github.com/liteboss/liteboss/internal/front/option"
	"github.com/liteboss/liteboss/queue"
)

type sendForm struct {
	draft
	Queue  string
	Fields []field
	// Open shows the options, and Keyless is set if this process cannot encrypt the queue's jobs.
	Open, Keyless bool
}

func (d *Dashboard) sendForm(q *queue.Queue, form draft) sendForm {
	fields := fieldsOf(option.Send, form.Values)
	return sendForm{form, q.Name, fields, isFilled(fields) || q.Policy == queue.PolicyKeyStrictFIFO, q.Encrypt && !core.Of(d.boss).HasKeys}
}

func (d *Dashboard) sendPage(r *http.Request) (view, error) {
	q, err := inspect.Queue(r.Context(), d.boss, r.URL.Query().Get("queue"))
	if err != nil {
		return view{}, err
	}
	form, status := d.draftOf(r)
	return view{template: "send", Title: "Send to " + q.Name, Section: "queues", status: status, Data: struct{ Send sendForm }{d.sendForm(q, form)}}, nil
}

func (d *Dashboard) send(ctx context.Context, form url.Values) (outcome, error) {
	options, err := optionsOf(fieldsOf(option.Send, form))
	if err != nil {
		return outcome{}, err
	}
	arguments, err := withData(form, map[string]any{"name": form.Get("queue"), "options": options})
	if err != nil {
		return outcome{}, err
	}
	sent, err := d.sendJob(ctx, form.Get("queue"), arguments)
	if when, warning := explain.Start(options["startAfter"], core.Of(d.boss).DatabaseNow()); when != "" {
		if sent.Text += " It starts at " + when + "."; warning != "" {
			sent.Warnings = []string{warning}
		}
	}
	return sent, err
}

func (d *Dashboard) sendJob(ctx context.Context, name string, arguments map[string]any) (outcome, error) {
	result, err := d.call(ctx, "send", arguments)
	if err != nil {
		return outcome{}, err
	}
	id, _ := result.(*queue.ID)
	if id == nil {
		return outcome{}, errs.New(errs.ErrConflict, "", "Queue %s dropped the job for its id, its slot or the queue's policy", name)
	}
	return said(link("job", "queue", name, "id", *id), "Sent the job."), nil
}

func (d *Dashboard) signal(ctx context.Context, form url.Values) (outcome, error) {
	name, id := form.Get("queue"), form.Get("id")
	arguments, err := withData(form, map[string]any{"name": name, "id": id, "signal": form.Get("signal")})
	if err == nil {
		_, err = d.call(ctx, "signal", arguments)
	}
	return said(link("job", "queue", name, "id", id), "Gave the job the signal. If it had one of that name, the first one counts."), err
}
