// Package dashboard has the HTML pages of package web, which authenticates their requests.
//
// The server renders them, and every link is relative. Each form is posted to one route, which redirects, so that
// neither a reload nor the back button posts it again. Whatever may take long is done a little in each request, and so
// ends when its page is left. Only an action on many jobs runs on by itself.
package dashboard

// addition (package): HTTP

import (
	"context"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/liteboss/liteboss/internal/front/sampler"
	"github.com/liteboss/liteboss/queue"
)

// Dashboard serves the pages for one Boss.
type Dashboard struct {
	boss    *queue.Boss
	monitor *sampler.Monitor
	options Options

	// These remember what is under way, or has just been done, by the key of its request.
	replies *lru.Cache[string, *reply]
	drafts  *lru.Cache[string, draft]
	tallies *lru.Cache[string, *tally]
	repairs *lru.Cache[string, *repair]
	// running is read-locked by each action that runs by itself.
	running sync.RWMutex
}

// Options are what a dashboard takes from its server.
type Options struct {
	ReadOnly bool
	// Disclose returns the status for an error, and what a client may be told of it.
	Disclose func(*http.Request, error) (int, error)
	// Closing stops the actions that are running.
	Closing context.Context
}

const (
	// rowsPerPage is the length of a list that has pages.
	rowsPerPage = 50
	// patience is how long a page searches or counts before it shows how far it has come.
	patience = 600 * time.Millisecond
)

// New returns a dashboard.
func New(boss *queue.Boss, monitor *sampler.Monitor, options Options) *Dashboard {
	return &Dashboard{
		boss: boss, monitor: monitor, options: options,
		replies: cache[*reply](1024), drafts: cache[draft](16), tallies: cache[*tally](16), repairs: cache[*repair](16),
	}
}

func cache[T any](size int) *lru.Cache[string, T] {
	c, _ := lru.New[string, T](size) // It fails only for a size below 1.
	return c
}

// remember returns the value that is kept under a key, after storing fresh if there was none.
func remember[T any](c *lru.Cache[string, T], key string, fresh T) T {
	if known, found, _ := c.PeekOrAdd(key, fresh); found {
		c.Get(key) // which counts as a use
		return known
	}
	return fresh
}

// Wait returns once Options.Closing has stopped the actions.
func (d *Dashboard) Wait() {
	d.running.Lock()
	defer d.running.Unlock()
}

// Pages returns the handlers of the pages, by their paths.
func (d *Dashboard) Pages() map[string]http.HandlerFunc {
	handlers := map[string]http.HandlerFunc{}
	for name, page := range map[string]func(*http.Request) (view, error){
		"": d.overviewPage, "queue": d.queuePage, "jobs": d.jobsPage, "job": d.jobPage, "failures": d.failuresPage,
		"dead-letters": d.deadLettersPage, "schedules": d.schedulesPage, "warnings": d.warningsPage, "instances": d.instancesPage,
		"problem": d.problemPage,
		"mend":    d.changing(d.repairPage), "send": d.changing(d.sendPage), "new-queue": d.changing(d.newQueuePage),
		"edit-queue": d.changing(d.editQueuePage), "new-schedule": d.changing(d.newSchedulePage), "delete-schedule": d.changing(d.deleteSchedulePage),
	} {
		handlers[name] = func(w http.ResponseWriter, r *http.Request) {
			v, err := page(r)
			d.render(w, r, v, err)
		}
	}
	return handlers
}

// withSlash returns where to go for a prefix that lacks the slash which relative links need, or "".
func withSlash(r *http.Request) string {
	if asked, err := url.ParseRequestURI(r.RequestURI); err == nil && asked.Path != "" && !strings.HasSuffix(asked.Path, "/") {
		return "./" + path.Base(asked.EscapedPath()) + "/"
	}
	return ""
}

// changing wraps a page whose only purpose is to change something.
func (d *Dashboard) changing(page func(*http.Request) (view, error)) func(*http.Request) (view, error) {
	if d.options.ReadOnly {
		return func(*http.Request) (view, error) { return view{}, ErrReadOnly }
	}
	return page
}
