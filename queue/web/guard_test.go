package web_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/liteboss/liteboss/internal/front/wire"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
	"github.com/liteboss/liteboss/queue/web"
)

const sendToQ = `{"name":"q"}`

func TestOnLoopbackOnlyKnownHostsAreServed(t *testing.T) {
	t.Parallel()
	each(t, web.Options{Hosts: []string{"Jobs.example:8080"}}, func(_ *testing.T, s *site) {
		for host, status := range map[string]int{
			"localhost:3000": 200, "LOCALHOST.": 200, "[::1]:80": 200, "127.0.0.2": 200, "jobs.example:443": 200,
			"rebound.example": 403, "localhost.rebound.example": 403, "127.0.0.1.rebound.example:3000": 403, "192.0.2.1": 403,
		} {
			s.do("GET /", "", "Host", host).want(status)
			s.do("GET /health", "", "Host", host).want(status)
		}
	})
}

// The address is only a value in the request's context: nothing listens on it.
func TestBeyondLoopbackTheHandlerNeedsCredentialsOrNoAuth(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		ctx := context.WithValue(s.ctx, http.LocalAddrContextKey, &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1)})
		for status, options := range map[int]web.Options{403: {}, 200: {NoAuth: true}, 401: {Username: "a", Password: "b"}} {
			reply := httptest.NewRecorder()
			must(web.New(s.Boss, &options))(t).ServeHTTP(reply, httptest.NewRequestWithContext(ctx, "GET", "/api/getQueues", nil))
			if reply.Code != status {
				t.Errorf("%+v gave %d, want %d", options, reply.Code, status)
			}
		}
	})
}

func TestCredentialsCoverEveryRouteButHealth(t *testing.T) {
	t.Parallel()
	basic := func(credentials string) string {
		return "Basic " + base64.StdEncoding.EncodeToString([]byte(credentials))
	}
	each(t, web.Options{Username: "ada", Password: "se:same"}, func(t *testing.T, s *site) {
		for _, route := range append(s.handler.Routes(), "GET /nowhere") {
			for _, wrong := range []string{"", basic("ada:se"), basic("bob:se:same"), basic(":"), "Bearer se:same"} {
				if got := s.do(route, "", "Authorization", wrong); route != "GET /health" && got.want(401).header.Get("WWW-Authenticate") == "" {
					t.Errorf("%s has no challenge", route)
				}
			}
		}
		s.do("GET /health", "").want(200, "healthy")
		s.do("POST /api/send", sendToQ, "Authorization", basic("ada:se:same")).want(200)
	})
}

func TestACrossSiteWriteIsForbidden(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(_ *testing.T, s *site) {
		for _, route := range s.handler.Routes() {
			if strings.HasPrefix(route, "POST") {
				s.do(route, sendToQ, "Sec-Fetch-Site", "cross-site").want(403)
				s.do(route, sendToQ, "Sec-Fetch-Site", "same-site").want(403)
				s.do(route, sendToQ, "Origin", "https://elsewhere.example").want(403)
			}
		}
		s.do("POST /api/send", sendToQ, "Origin", s.server.URL).want(200)
		s.do("GET /api/sample?name=q", "", "Sec-Fetch-Site", "cross-site").want(200, `"depth":1`)
	})
}

func TestReadOnlyRefusesEveryChangeAndShowsNoButton(t *testing.T) {
	t.Parallel()
	reads := regexp.MustCompile(`^(get|find|preview|is|schema|detect|await|sample|diagnose)`)
	each(t, web.Options{ReadOnly: true}, func(t *testing.T, s *site) {
		must(s.Send(s.ctx, "q", nil, &queue.SendOptions{ID: id}))(t)
		for _, method := range wire.Methods() {
			if !reads.MatchString(method.Name) && !method.Local {
				s.do("POST /api/"+method.Name, sendToQ).want(403, "read-only")
			}
		}
		s.do("POST /act", "action=pause&queue=q").want(403, "read-only")
		s.do("POST /api/findJobs", sendToQ).want(200, `"state":"created"`)
		s.do("GET /queue?name=q", "").want(200, "read-only", `!method="post"`)
		s.do("GET /job?queue=q&id="+id, "").want(200, `!method="post"`)
	})
}

func TestABodyIsBoundedAtItsEdge(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		fitting := sendToQ + strings.Repeat(" ", 1<<20-len(sendToQ))
		s.do("POST /api/send", fitting).want(200)
		for _, path := range []string{"/api/send", "/act"} {
			for _, length := range []int64{1<<20 + 1, -1} {
				request, reply := httptest.NewRequest("POST", path, strings.NewReader(fitting+" ")), httptest.NewRecorder()
				request.ContentLength = length
				if s.handler.ServeHTTP(reply, request); reply.Code != 413 || !strings.Contains(reply.Body.String(), "1048576 bytes") {
					t.Errorf("%s of length %d gave %d: %s", path, length, reply.Code, reply.Body)
				}
			}
		}
	})
}

func TestASlowClientIsCutOff(t *testing.T) {
	each(t, web.Options{ClientTimeout: 100 * time.Millisecond}, func(t *testing.T, s *site) {
		exchange := func(request string, pause time.Duration) []byte {
			conn := must(net.Dial("tcp", s.server.Listener.Addr().String()))(t)
			defer conn.Close()
			check(t, conn.SetDeadline(time.Now().Add(30*time.Second)))
			must(fmt.Fprintf(conn, request, prefix))(t)
			first := make([]byte, 1)
			must(conn.Read(first))(t)
			time.Sleep(pause)
			rest, err := io.ReadAll(conn)
			if errors.Is(err, os.ErrDeadlineExceeded) {
				t.Fatal("the connection stayed open")
			}
			return append(first, rest...)
		}
		if reply := exchange("POST %s/api/send HTTP/1.1\r\nHost: localhost\r\nContent-Length: 50\r\n\r\n{", 0); !strings.Contains(string(reply), "within 100ms") {
			t.Errorf("half a body got %s", reply)
		}
		const size = 15 << 20
		must(s.Send(s.ctx, "q", strings.Repeat("x", size), nil))(t)
		if reply := exchange("GET %s/api/findJobs?name=q HTTP/1.1\r\nHost: localhost\r\n\r\n", time.Second); len(reply) > size {
			t.Error("a client that did not read was waited for")
		}
	})
}

func TestAnInternalErrorGoesToTheLogAlone(t *testing.T) {
	t.Parallel()
	each(t, web.Options{}, func(t *testing.T, s *site) {
		check(t, s.Stop(s.ctx, nil))
		cause := s.CreateQueue(s.ctx, "x", nil).Error()
		s.do("GET /health", "").want(503, "!"+cause)
		for _, route := range []string{"GET /api/getQueues", "GET /", "GET /metrics"} {
			s.do(route, "").want(500, "Internal server error", "!"+cause)
		}
		if !strings.Contains(s.log.String(), cause) {
			t.Errorf("the log has %s", s.log.String())
		}
	})
}

func TestBadOptionsAreRefused(t *testing.T) {
	boss := must(queue.New(sqlite.Memory(nil), nil))(t)
	for _, options := range []web.Options{
		{Username: "a"}, {Password: "b"}, {Username: "a:", Password: "b"}, {Username: "a", Password: "b", NoAuth: true}, {MaxBodyBytes: -1}, {ClientTimeout: 30},
	} {
		if _, err := web.New(boss, &options); !errors.Is(err, queue.ErrInvalid) {
			t.Errorf("%+v gave %v", options, err)
		}
	}
}
