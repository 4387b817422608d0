package dashboard

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/liteboss/liteboss/internal/errs"
)

// action does what a form asks for.
type action func(*Dashboard, context.Context, url.Values) (outcome, error)

// outcome is the page to go on to, and what it says at its top.
type outcome struct {
	to string
	notice
	// keepDraft has that page get the form again.
	keepDraft bool
}

type notice struct {
	Text     string
	Warnings []string
}

func said(to, text string, warnings ...string) outcome {
	return outcome{to: to, notice: notice{text, warnings}}
}

var actions = map[string]action{
	"send": (*Dashboard).send, "signal": (*Dashboard).signal,
	"pause": (*Dashboard).pause, "unpause": (*Dashboard).unpause, "create-queue": (*Dashboard).createQueue, "update-queue": (*Dashboard).updateQueue,
	"preview-schedule": (*Dashboard).previewSchedule, "create-schedule": (*Dashboard).createSchedule, "run-schedule": (*Dashboard).runSchedule,
	"pause-schedule": (*Dashboard).pauseSchedule, "resume-schedule": (*Dashboard).resumeSchedule, "delete-schedule": (*Dashboard).deleteSchedule,
	"retry": (*Dashboard).mend, "resume": (*Dashboard).mend, "cancel": (*Dashboard).mend, "delete": (*Dashboard).mend,
	"redrive": (*Dashboard).mend, "unblock": (*Dashboard).mend,
}

// formPage returns the page that has an action's form, and shows its error. It is "" for a mere button.
func formPage(form url.Values) string {
	switch form.Get("action") {
	case "send":
		return link("send", "queue", form.Get("queue"))
	case "signal":
		return link("job", "queue", form.Get("queue"), "id", form.Get("id"))
	case "create-queue":
		return link("new-queue")
	case "update-queue":
		return link("edit-queue", "queue", form.Get("queue"))
	case "create-schedule", "preview-schedule":
		return link("new-schedule")
	}
	return ""
}

// reply is the answer to a form, which a second click on its button gets too.
type reply struct {
	// acted is closed once the rest is set.
	acted chan struct{}
	outcome
	problem *problem
	shown   atomic.Bool
}

// draft is a form that comes back to its sender, with what was wrong.
type draft struct {
	url.Values
	Problem *problem
}

// keyOf is the same for two requests only if they have the same values.
func keyOf(values url.Values) string {
	sum := sha256.Sum256([]byte(values.Encode()))
	return hex.EncodeToString(sum[:12])
}

// actionTimeout bounds an action, which its request's end does not: a second click ends the first one's request.
const actionTimeout = time.Minute

// Act does what a form asks for, once, and redirects.
func (d *Dashboard) Act(w http.ResponseWriter, r *http.Request, body []byte) {
	form, err := url.ParseQuery(string(body))
	if err != nil || actions[form.Get("action")] == nil {
		d.Fail(w, r, errs.New(errs.ErrInvalid, "", "The form names no action"))
		return
	}
	withOnce(form)
	key := keyOf(form)
	fresh := &reply{acted: make(chan struct{})}
	answer := remember(d.replies, key, fresh)
	if answer == fresh {
		d.answer(r, form, answer)
	}
	<-answer.acted
	answer.shown.Store(false)
	to, _ := url.Parse(cmp.Or(answer.to, link("problem"))) // It is one of ours.
	d.render(w, r, view{redirect: address(strings.TrimPrefix(to.Path, "./"), to.Query(), replyParam, key)}, nil)
}

func (d *Dashboard) answer(r *http.Request, form url.Values, answer *reply) {
	defer close(answer.acted)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), actionTimeout)
	defer cancel()
	var err error
	if answer.outcome, err = actions[form.Get("action")](d, ctx, form); err != nil {
		answer.outcome, answer.problem = outcome{to: formPage(form), keepDraft: formPage(form) != ""}, d.problemOf(r.WithContext(ctx), err)
	}
	if answer.keepDraft {
		d.drafts.Add(keyOf(form), draft{form, answer.problem})
	}
	d.monitor.Expire(ctx, form.Get("queue"))
}

// replyTo returns the reply that a request was redirected with, or an empty one.
func (d *Dashboard) replyTo(r *http.Request) *reply {
	answer, found := d.replies.Peek(r.URL.Query().Get(replyParam))
	if !found {
		return &reply{}
	}
	<-answer.acted
	return answer
}

// replyParam has a page look up the reply that it was reached by.
const replyParam = "after"

// takeNotice gives a reply's notice once, since after a reload it may no longer be true.
func (d *Dashboard) takeNotice(r *http.Request) notice {
	if answer := d.replyTo(r); r.Header.Get(onceHeader) == "" && !answer.shown.Swap(true) {
		return answer.notice
	}
	return notice{}
}

// draftOf returns the form that a request was sent back with, and the status of its page.
func (d *Dashboard) draftOf(r *http.Request) (form draft, status int) {
	form, _ = d.drafts.Get(r.URL.Query().Get(replyParam))
	if form.Problem != nil && r.Header.Get(onceHeader) == "" {
		status = form.Problem.status
	}
	return form, status
}

// problemPage shows why a button did nothing.
func (d *Dashboard) problemPage(r *http.Request) (view, error) {
	if answer := d.replyTo(r); answer.problem != nil {
		return answer.problem.view(), nil
	}
	return view{redirect: link("")}, nil
}

// withOnce gives a request that has no token one of its own.
func withOnce(values url.Values) {
	if values.Get("once") == "" {
		values.Set("once", rand.Text())
	}
}
