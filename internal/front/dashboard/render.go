package dashboard

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/internal/front/explain"
	"github.com/liteboss/liteboss/queue"
)

//go:embed templates static
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"count": display.Count, "rate": display.Rate, "span": display.Span, "time": display.Time, "plain": display.Plain,
		"jobs": display.Jobs, "percent": display.Percent, "local": explain.Local, "int": func(n int64) int { return int(n) },
		"link": link, "button": newButton, "preview": preview, "indented": indented, "readable": readable, "tone": tone,
		"lower": strings.ToLower, "ordinal": func(retries int) string { return humanize.Ordinal(retries + 1) }, "figure": figure,
	}).ParseFS(files, "templates/*.html"))
})

// valuesOf takes pairs of name and value, and leaves out those whose value is empty.
func valuesOf(pairs ...any) url.Values {
	values := url.Values{}
	for i := 0; i+1 < len(pairs); i += 2 {
		if value := fmt.Sprint(pairs[i+1]); value != "" {
			values.Set(fmt.Sprint(pairs[i]), value)
		}
	}
	return values
}

// link returns a page's relative address, with pairs as for valuesOf.
func link(page string, pairs ...any) string { return address(page, valuesOf(pairs...)) }

// address is link with further values, which the pairs replace or remove.
func address(page string, values url.Values, pairs ...any) string {
	all := valuesOf(pairs...)
	for name, given := range values {
		replaced := false
		for i := 0; i < len(pairs); i += 2 {
			replaced = replaced || pairs[i] == name
		}
		for _, value := range given {
			if !replaced && value != "" {
				all.Add(name, value)
			}
		}
	}
	return strings.TrimSuffix("./"+page+"?"+all.Encode(), "?")
}

// button is a form with a single button and no fields to fill in.
type button struct {
	Label  string
	Fields url.Values
}

// newButton returns nil on a page that may change nothing.
func newButton(v view, label, action string, pairs ...any) *button {
	if !v.Writable {
		return nil
	}
	return &button{label, valuesOf(append(pairs, "action", action, "once", v.Once)...)}
}

// figure returns the CSS class of a cell that holds a number, of any type.
func figure(n any) string {
	if reflect.ValueOf(n).IsZero() {
		return "number zero"
	}
	return "number"
}

// tone is the colour of a verdict, a state or an outcome.
func tone(of any) string {
	switch fmt.Sprint(of) {
	case string(queue.VerdictHealthy), string(queue.StateCompleted):
		return "good"
	case string(queue.VerdictPaused), string(queue.VerdictLimited), string(queue.VerdictDraining), string(queue.VerdictStarved),
		string(queue.VerdictWorkersWait), string(queue.StateRetry):
		return "warn"
	case string(queue.StateActive):
		return "busy"
	}
	if verdict, _ := of.(queue.Verdict); verdict != "" || fmt.Sprint(of) == string(queue.StateFailed) {
		return "bad"
	}
	return ""
}

// view is a template and what it shows, or else a redirect.
type view struct {
	template, redirect string
	status             int

	Title string
	Data  any
	// Section is the entry of the navigation that it is under.
	Section string
	// Busy is set while the page has work under way, and should be asked for again at once.
	Busy bool

	Notice   notice
	Writable bool
	// Once is a token in each of the page's forms, by which a double click is told from a deliberate repeat.
	Once string
}

// ErrReadOnly refuses a change on a server that makes none.
var ErrReadOnly = errors.New("This server is read-only")

// Fail serves the page of an error.
func (d *Dashboard) Fail(w http.ResponseWriter, r *http.Request, err error) {
	d.render(w, r, view{}, err)
}

// problem is an error as a page shows it.
type problem struct {
	Message, Hint string
	status        int
}

func (d *Dashboard) problemOf(r *http.Request, err error) *problem {
	status, err := d.options.Disclose(r, err)
	switch {
	case errors.Is(err, queue.ErrNotFound), errors.Is(err, queue.ErrQueueNotFound):
		return &problem{Message: err.Error(), status: http.StatusNotFound}
	case errors.Is(err, queue.ErrConflict), errors.Is(err, queue.ErrQueueFull), errors.Is(err, queue.ErrEncryption):
		status = http.StatusConflict
	}
	return &problem{err.Error(), errs.Hint(err), status}
}

func (p *problem) view() view {
	return view{template: "error", Title: http.StatusText(p.status), Data: p, status: p.status}
}

// onceHeader has a live page's token, so that its forms stay the same as it is refreshed.
const onceHeader = "Liteboss-Once"

func (d *Dashboard) render(w http.ResponseWriter, r *http.Request, v view, err error) {
	if err != nil {
		v = d.problemOf(r, err).view()
	}
	if v.redirect != "" {
		// http.Redirect would resolve the address without the prefix.
		w.Header().Set("Location", v.redirect)
		w.WriteHeader(http.StatusSeeOther)
		return
	}
	v.Writable, v.Once, v.Notice = !d.options.ReadOnly, cmp.Or(r.Header.Get(onceHeader), rand.Text()), d.takeNotice(r)
	write(w, cmp.Or(v.status, http.StatusOK), v.template, v)
}

func write(w http.ResponseWriter, status int, name string, v view) {
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, name, v); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // The client has gone.
}

// AskToSignIn serves the page that a browser shows when it has no right credentials. It needs no other request.
func AskToSignIn(w http.ResponseWriter) { write(w, http.StatusUnauthorized, "sign-in", view{}) }

// StaticFiles returns the handlers of the files that pages load, by their paths.
func StaticFiles() map[string]http.HandlerFunc {
	handlers := map[string]http.HandlerFunc{}
	// The types are spelled out, since a machine's own table may have others.
	for name, contentType := range map[string]string{"style.css": "text/css", "live.js": "text/javascript", "icon.svg": "image/svg+xml"} {
		content, _ := files.ReadFile("static/" + name)
		handlers[name] = func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Cache-Control", "private, max-age=600")
			w.Header().Set("Content-Type", contentType+"; charset=utf-8")
			_, _ = w.Write(content) // The client has gone.
		}
	}
	return handlers
}
