package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/queue"
)

// form is what a button of the dashboard posts.
type form struct {
	Action, Queue, Data, Key string
	ID                       queue.ID
	confirmed                bool
}

// action is something that the dashboard does.
type action struct {
	// run returns how many things it changed.
	run func(context.Context, *queue.Boss, *form) (int, error)
	// done tells the outcome, with a %s for the jobs, and nothing tells of a run that changed none.
	done, nothing string
	// question is asked first, if the action destroys something.
	question string
}

const wrongState = "The job is not in a state that allows that."

var actions = map[string]action{
	"send":   {run: sendJob, done: "Sent %s.", nothing: "The queue's policy dropped the job."},
	"retry":  {run: onJob((*queue.Boss).Retry), done: "Queued %s for another attempt.", nothing: wrongState},
	"resume": {run: onJob((*queue.Boss).Resume), done: "Resumed %s.", nothing: wrongState},
	"cancel": {
		run: onJob((*queue.Boss).Cancel), done: "Cancelled %s.", nothing: wrongState,
		question: "Cancel this job? If it is running, its result is discarded.",
	},
	"delete": {
		run: onJob((*queue.Boss).DeleteJob), done: "Deleted %s.", nothing: "The job was already gone.",
		question: "Delete this job? That cannot be undone.",
	},
	"pause":   {run: onQueue((*queue.Boss).PauseQueue), done: "Paused the queue."},
	"unpause": {run: onQueue((*queue.Boss).ResumeQueue), done: "Resumed the queue."},
	"redrive": {
		run: func(ctx context.Context, boss *queue.Boss, f *form) (int, error) {
			return boss.Redrive(ctx, f.Queue, nil)
		},
		done: "Redrove %s.", nothing: "There was no job to redrive.",
		question: "Move up to 1,000 jobs back to the queues that they came from? They leave this queue, and run again.",
	},
}

func (a action) notice(affected int) string {
	switch {
	case affected <= 0:
		return a.nothing
	case affected == 1:
		return strings.Replace(a.done, "%s", "the job", 1)
	}
	return strings.Replace(a.done, "%s", display.Count(affected)+" jobs", 1)
}

func onJob(
	call func(*queue.Boss, context.Context, string, queue.Target) (queue.CommandResponse, error),
) func(context.Context, *queue.Boss, *form) (int, error) {
	return func(ctx context.Context, boss *queue.Boss, f *form) (int, error) {
		response, err := call(boss, ctx, f.Queue, f.ID)
		return response.Affected, err
	}
}

func onQueue(call func(*queue.Boss, context.Context, string) error) func(context.Context, *queue.Boss, *form) (int, error) {
	return func(ctx context.Context, boss *queue.Boss, f *form) (int, error) { return 1, call(boss, ctx, f.Queue) }
}

func sendJob(ctx context.Context, boss *queue.Boss, f *form) (_ int, err error) {
	var data any
	if text := json.RawMessage(strings.TrimSpace(f.Data)); len(text) > 0 {
		data = text
		if err := json.Unmarshal(text, new(json.RawMessage)); err != nil {
			return 0, refuse(http.StatusBadRequest, "The payload is not JSON: %v", err)
		}
	}
	if f.ID, err = boss.Send(ctx, f.Queue, data, &queue.SendOptions{SingletonKey: f.Key}); f.ID == "" {
		return 0, err
	}
	return 1, err
}

func (h *Handler) readForm(body []byte, err error) (*form, error) {
	if h.options.ReadOnly {
		return nil, errReadOnly
	}
	if err != nil {
		return nil, err
	}
	values, err := url.ParseQuery(string(body))
	if err != nil || actions[values.Get("action")].run == nil {
		return nil, refuse(http.StatusBadRequest, "The form names no action")
	}
	return &form{
		Action: values.Get("action"), Queue: values.Get("queue"), ID: queue.ID(values.Get("id")),
		Data: values.Get("data"), Key: values.Get("key"), confirmed: values.Has("confirmed"),
	}, nil
}

// subject returns the page that shows what the form is about.
func (f *form) subject() string {
	switch {
	case f.Action == "redrive":
		return link("dead-letters", "queue", f.Queue)
	case f.ID == "":
		return link("queue", "name", f.Queue)
	case f.Action == "delete" && f.confirmed:
		return link("jobs", "queue", f.Queue)
	}
	return link("job", "queue", f.Queue, "id", f.ID)
}

func (h *Handler) serveAction(w http.ResponseWriter, r *http.Request) {
	h.withBody(w, r, "", func(body []byte, err error) {
		if f, err := h.readForm(body, err); err != nil {
			h.render(w, r, view{}, err)
		} else {
			h.act(w, r, f)
		}
	})
}

func (h *Handler) act(w http.ResponseWriter, r *http.Request, f *form) {
	if question := actions[f.Action].question; question != "" && !f.confirmed {
		h.render(w, r, view{template: "confirm", Title: "Confirm", Data: struct {
			Form           *form
			Question, Back string
		}{f, question, f.subject()}}, nil)
		return
	}
	affected, err := actions[f.Action].run(r.Context(), h.boss, f)
	if err != nil {
		h.render(w, r, view{}, err)
		return
	}
	redirect(w, fmt.Sprintf("%s&done=%s&n=%d", f.subject(), f.Action, affected))
}
