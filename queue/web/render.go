package web

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"

	"github.com/liteboss/liteboss/internal/errs"
	"github.com/liteboss/liteboss/internal/front/display"
	"github.com/liteboss/liteboss/queue"
)

//go:embed templates static
var files embed.FS

// Bytes of JSON that a page shows, in a list and alone.
const previewBytes, shownBytes = 100, 64 << 10

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"count": display.Count, "rate": display.Rate, "span": display.Span, "time": display.Time, "plain": display.Plain,
		"link": link, "preview": preview, "indented": indented, "tone": tone, "list": func(items ...any) []any { return items },
	}).ParseFS(files, "templates/*.html"))
})

// link returns a page's relative address, with the pairs of name and value whose value is not empty.
func link(page string, pairs ...any) string {
	values := url.Values{}
	for i := 0; i+1 < len(pairs); i += 2 {
		if value := fmt.Sprint(pairs[i+1]); value != "" {
			values.Set(fmt.Sprint(pairs[i]), value)
		}
	}
	return strings.TrimSuffix("./"+page+"?"+values.Encode(), "?")
}

func preview(text []byte) string {
	return display.Plain(display.Cut(string(text[:min(len(text), previewBytes+1)]), previewBytes))
}

// startOf copies as much of some JSON as indented needs, so that the rest can be freed.
func startOf(text []byte) []byte { return bytes.Clone(text[:min(len(text), 2*shownBytes+1)]) }

// deepestIndented keeps deeply nested JSON from growing with the square of its size.
const deepestIndented = 1000

func indented(text []byte) string {
	var spread bytes.Buffer
	if len(text) <= shownBytes && bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) <= deepestIndented &&
		json.Indent(&spread, text, "", "  ") == nil {
		text = spread.Bytes()
	}
	lines := strings.Split(display.Cut(string(text), 2*shownBytes), "\n")
	for i, line := range lines {
		lines[i] = display.Plain(line)
	}
	return strings.Join(lines, "\n")
}

// tone is the colour of a verdict or a state.
func tone(of any) string {
	switch of {
	case queue.VerdictHealthy, queue.StateCompleted:
		return "good"
	case queue.VerdictUnclaimed, queue.VerdictFallingBehind, queue.StateFailed:
		return "bad"
	case queue.VerdictDraining, queue.VerdictStarved, queue.VerdictWorkersWait, queue.StateRetry:
		return "warn"
	case queue.StateActive:
		return "busy"
	}
	return ""
}

// view is a template, and what it shows.
type view struct {
	template, Title string
	Data            any

	// Section is the entry of the navigation that it is under.
	Section  string
	Notice   string
	Writable bool
}

// show serves a page, or the page of its error.
func (h *Handler) show(page func(*http.Request) (view, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v, err := page(r)
		h.render(w, r, v, err)
	}
}

func (h *Handler) render(w http.ResponseWriter, r *http.Request, v view, err error) {
	status := http.StatusOK
	if err != nil {
		status, err = h.disclose(r, err)
		switch {
		case errors.Is(err, queue.ErrNotFound), errors.Is(err, queue.ErrQueueNotFound):
			status = http.StatusNotFound
		case errors.Is(err, queue.ErrConflict), errors.Is(err, queue.ErrQueueFull):
			status = http.StatusConflict
		}
		v = view{template: "error", Title: http.StatusText(status), Data: struct{ Message, Hint string }{err.Error(), errs.Hint(err)}}
	}
	v.Writable = !h.options.ReadOnly
	if affected, err := strconv.Atoi(r.URL.Query().Get("n")); err == nil {
		v.Notice = actions[r.URL.Query().Get("done")].notice(affected)
	}
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, v.template, v); err != nil {
		h.replyError(w, r, err)
		return
	}
	send(w, status, "text/html; charset=utf-8", page.Bytes())
}

// The types are spelled out, since a machine's own table may have others.
var staticFiles = map[string]string{"style.css": "text/css", "live.js": "text/javascript", "icon.svg": "image/svg+xml"}

func serveStatic(name string) http.HandlerFunc {
	content, _ := files.ReadFile("static/" + name)
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "private, max-age=600")
		send(w, http.StatusOK, staticFiles[name]+"; charset=utf-8", content)
	}
}
