package web_test

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/web"
)

// site is a handler under a prefix of a server on loopback, and its Boss, which has a queue "q".
type site struct {
	*queue.Boss
	t       *testing.T
	ctx     context.Context
	db      enginetest.Database
	handler *web.Handler
	server  *httptest.Server
	log     lockedBuffer
}

const prefix = "/admin/jobs"

type lockedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *lockedBuffer) Write(more []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(more)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// each runs a test on the first of the engines that are at hand: a file, or Postgres.
func each(t *testing.T, options web.Options, test func(*testing.T, *site)) {
	t.Helper()
	eachWith(t, queue.Config{}, options, test)
}

// eachWith is each with a configuration. It sets the logger, and has warnings stored.
func eachWith(t *testing.T, config queue.Config, options web.Options, test func(*testing.T, *site)) {
	t.Helper()
	enginetest.Among(t, enginetest.Factories()[:1], func(t *testing.T, db enginetest.Database) {
		s := &site{t: t, ctx: t.Context(), db: db}
		config.Logger, config.PersistWarnings = slog.New(slog.NewTextHandler(&s.log, nil)), true
		s.Boss = s.process(config)
		check(t, s.CreateQueue(s.ctx, "q", nil))
		s.handler = must(web.New(s.Boss, &options))(t)
		s.server = httptest.NewServer(http.StripPrefix(prefix, s.handler))
		t.Cleanup(s.server.Close)
		test(t, s)
	})
}

// process starts a Boss on the site's database.
func (s *site) process(config queue.Config) *queue.Boss {
	boss := must(queue.New(s.db.Engine(), &config))(s.t)
	check(s.t, boss.Start(s.ctx, nil))
	s.t.Cleanup(func() { check(s.t, boss.Stop(context.Background(), nil)) })
	return boss
}

type response struct {
	t       *testing.T
	status  int
	header  http.Header
	body    string
	request *http.Request
}

// do makes a request, such as "GET /health", with headers as pairs of name and value. It follows redirects.
func (s *site) do(line, body string, headers ...string) response {
	s.t.Helper()
	verb, path, _ := strings.Cut(line, " ")
	request := must(http.NewRequestWithContext(s.ctx, verb, s.server.URL+prefix+path, strings.NewReader(body)))(s.t)
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	answer, err := s.server.Client().Do(request)
	check(s.t, err)
	defer answer.Body.Close()
	return response{s.t, answer.StatusCode, answer.Header, string(must(io.ReadAll(answer.Body))(s.t)), answer.Request}
}

// want checks the status, and that the body has each text, or lacks it if that begins with "!".
func (r response) want(status int, texts ...string) response {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("%s %s gave %d, want %d: %.600s", r.request.Method, r.request.URL, r.status, status, r.body)
	}
	for _, text := range texts {
		if text, lacks := strings.CutPrefix(text, "!"); strings.Contains(r.body, text) == lacks {
			r.t.Fatalf("%s %s: has %q is %v in %.6000s", r.request.Method, r.request.URL, text, lacks, r.body)
		}
	}
	return r
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return value
	}
}
