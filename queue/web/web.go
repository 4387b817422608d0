// Package web serves a queue over HTTP: pg-boss's proxy protocol under /api/, its description at /openapi.json,
// Prometheus metrics at /metrics, a health check at /health, and a dashboard at /.
//
// Every link is relative, so the handler works under any prefix that [http.StripPrefix] removes.
package web

// addition (package): HTTP

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/liteboss/liteboss/internal/core"
	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/dashboard"
	"github.com/liteboss/liteboss/internal/front/sampler"
	"github.com/liteboss/liteboss/internal/memory"
	"github.com/liteboss/liteboss/queue"
)

// Options are the options of [New]. By default the handler answers only on the loopback interface, and only requests
// whose Host is localhost or a loopback address.
type Options struct {
	// Username and Password are required, by HTTP Basic authentication, on every route but /health. Default none.
	Username, Password string
	// NoAuth admits remote callers without credentials, for an application that does its own authentication.
	NoAuth bool
	// Hosts are further names that a request on loopback may have as its Host, such as a local proxy's. "*" allows any.
	Hosts []string
	// ReadOnly refuses everything that would change a queue, a job or a schedule, a fetch included. As in pg-boss,
	// getQueueStats may still refresh a queue's cached counts.
	ReadOnly bool
	// MaxBodyBytes is the largest body of a request. Default 1 MiB.
	MaxBodyBytes int64
	// ClientTimeout is how long a client may take to send a body, or to read a reply. Default 10 seconds.
	ClientTimeout time.Duration
}

// Handler is an [http.Handler] for one Boss, with all of its queues.
type Handler struct {
	boss    *queue.Boss
	options Options
	monitor *sampler.Monitor
	pages   *dashboard.Dashboard
	room    room
	// routes are by path, with no leading slash, and then by verb.
	routes map[string]map[string]http.HandlerFunc
	// closing ends when Run does.
	closing context.Context
	close   context.CancelFunc
}

// New returns the handler for boss, which the caller starts and stops. options may be nil.
func New(boss *queue.Boss, options *Options) (*Handler, error) {
	h := &Handler{boss: boss, options: *cmp.Or(options, &Options{}), monitor: sampler.New(boss), routes: map[string]map[string]http.HandlerFunc{}}
	if err := h.resolveOptions(); err != nil {
		return nil, err
	}
	h.room = newRoom()
	h.closing, h.close = context.WithCancel(context.Background())
	h.routeAPI()
	h.routeDashboard()
	h.route(http.MethodGet, "openapi.json", serveDescription)
	h.route(http.MethodGet, "metrics", h.inTurn(h.room.scrapes, h.newMetrics().serve))
	h.route(http.MethodGet, healthPath, h.serveHealth)
	return h, nil
}

func (h *Handler) resolveOptions() error {
	o := &h.options
	switch {
	case h.boss == nil:
		return errs.New(errs.ErrInvalid, "", "web.New needs a Boss")
	case (o.Username == "") != (o.Password == ""), strings.Contains(o.Username, ":"):
		return errs.New(errs.ErrInvalid, "", "credentials need both a user name, with no colon, and a password")
	case o.NoAuth && o.Password != "":
		return errs.New(errs.ErrInvalid, "", "NoAuth cannot be set beside credentials")
	case o.MaxBodyBytes < 0:
		return errs.New(errs.ErrInvalid, "", "MaxBodyBytes must be at least 1")
	case o.ClientTimeout != 0 && o.ClientTimeout < time.Millisecond:
		return errs.New(errs.ErrInvalid, "", "ClientTimeout is %v: it must be at least a millisecond", o.ClientTimeout)
	}
	o.MaxBodyBytes, o.ClientTimeout = cmp.Or(o.MaxBodyBytes, 1<<20), cmp.Or(o.ClientTimeout, 10*time.Second)
	return nil
}

func (h *Handler) route(verb, path string, serve http.HandlerFunc) {
	if h.routes[path] == nil {
		h.routes[path] = map[string]http.HandlerFunc{}
	}
	h.routes[path][verb] = serve
}

func (h *Handler) routeDashboard() {
	h.pages = dashboard.New(h.boss, h.monitor, dashboard.Options{ReadOnly: h.options.ReadOnly, Disclose: h.disclose, Closing: h.closing})
	for path, serve := range h.pages.Pages() {
		h.route(http.MethodGet, path, h.inTurn(h.room.pages, serve))
	}
	for path, serve := range dashboard.StaticFiles() {
		h.route(http.MethodGet, path, serve)
	}
	h.route(http.MethodPost, "act", func(w http.ResponseWriter, r *http.Request) {
		h.withBody(w, r, "", func(body []byte, err error) {
			if h.options.ReadOnly {
				err = dashboard.ErrReadOnly
			}
			if err != nil {
				h.pages.Fail(w, r, err)
			} else {
				h.pages.Act(w, r, body)
			}
		})
	})
}

// Between two rounds of samples, Run rests for backgroundInterval, or for backgroundRest times as long as the round took.
const (
	backgroundInterval = 5 * time.Second
	backgroundRest     = 4
)

// samplingTimeout bounds one round of Run's samples, for which pages and scrapes may be waiting.
const samplingTimeout = 2 * time.Minute

// Run samples the queues until ctx ends, so that the dashboard's charts have history from the first visit. When ctx
// ends, it ends all long polls and waits, including later ones, so that they do not delay a server's Shutdown, and it
// stops the dashboard's bulk actions. The handler also works without Run.
func (h *Handler) Run(ctx context.Context) {
	defer h.pages.Wait()
	defer h.close()
	for {
		began := time.Now()
		bounded, cancel := context.WithTimeout(ctx, samplingTimeout)
		_, err := h.monitor.Statuses(bounded)
		cancel()
		core.Of(h.boss).Report(ctx, err)
		select {
		case <-time.After(max(backgroundInterval, backgroundRest*time.Since(began))):
		case <-ctx.Done():
			return
		}
	}
}

// ServeHTTP implements [http.Handler].
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w = h.bound(w, r)
	path := strings.TrimPrefix(r.URL.Path, "/")
	if refusal := h.admit(w, r, path); errors.Is(refusal, errNoCredentials) && isPage(path) {
		dashboard.AskToSignIn(w)
		return
	} else if refusal != nil {
		h.replyError(w, r, refusal)
		return
	}
	verbs := h.routes[path]
	serve := verbs[strings.Replace(r.Method, http.MethodHead, http.MethodGet, 1)]
	switch {
	case verbs == nil && isPage(path):
		h.pages.Fail(w, r, refuse(http.StatusNotFound, "There is no such page"))
	case verbs == nil:
		h.replyError(w, r, refuse(http.StatusNotFound, "There is no such route"))
	case serve == nil:
		for verb := range verbs {
			w.Header().Add("Allow", verb)
		}
		h.replyError(w, r, refuse(http.StatusMethodNotAllowed, "This route does not take that HTTP method"))
	default:
		serve(w, r.WithContext(memory.WithRows(r.Context(), h.room.rows)))
	}
}

const healthPath = "health"

// isPage reports whether a path is for people, and so gets its errors as pages.
func isPage(path string) bool {
	return !strings.Contains(path, "/") && path != healthPath && path != "metrics" && path != "openapi.json"
}

// ailments describe the causes of ill health to a caller with no credentials, so they name no path or address.
var ailments = map[string]string{
	errs.CodeFileGone:  ": the database file, or its log, has been deleted, moved or replaced",
	errs.CodeFileInUse: ": the database is open in a second copy of SQLite",
	errs.CodeReadOnly:  ": the database is read-only",
	errs.CodeCorrupt:   ": the database is damaged",
}

func (h *Handler) serveHealth(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 5*time.Second)
	defer cancel()
	err := core.Of(h.boss).DB.Health(ctx)
	if h.options.ReadOnly && errs.Code(err) == errs.CodeReadOnly {
		err = nil
	}
	if err != nil || h.closing.Err() != nil {
		h.replyError(w, r, refuse(http.StatusServiceUnavailable, "The queue is not available%s", ailments[errs.Code(err)]))
		return
	}
	h.reply(w, r, "healthy", nil)
}
