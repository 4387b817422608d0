// Service delivers webhooks. It waits out a 429, gives up on any other 4xx, limits each customer's rate, logs each
// attempt, and loses no attempt to a deploy. The dashboard is at /admin/jobs/.
//
//	go run ./examples/service -customer ada=http://localhost:9000/hook
//	curl localhost:8080/events -d '{"customer":"ada","event":{"order":7}}'
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"log"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
	"github.com/liteboss/liteboss/queue/web"
)

func main() {
	s := &service{urls: map[string]string{}, log: slog.Default()}
	database := flag.String("db", "service.db", "the queue's database")
	address := flag.String("addr", "127.0.0.1:8080", "the address to listen on")
	flag.Func("customer", "a customer's `name=URL`; repeat it for more", func(text string) error {
		name, url, found := strings.Cut(text, "=")
		if s.urls[name] = url; !found {
			return errors.New("it must be name=URL")
		}
		return nil
	})
	flag.Parse()

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("dashboard at http://%s/admin/jobs/", listener.Addr())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = s.run(ctx, *database, listener, 10*time.Second)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

// run serves until ctx ends. The server stops before the queue, as its requests send jobs.
func (s *service) run(ctx context.Context, database string, listener net.Listener, grace time.Duration) (err error) {
	if s.boss, err = queue.New(sqlite.File(database, nil), s.config()); err != nil {
		return err
	}
	if err := s.boss.Start(ctx, nil); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.stop(ctx, grace)) }()
	if err := s.start(ctx); err != nil {
		return err
	}

	// With no credentials, the dashboard answers only on loopback.
	dashboard, err := web.New(s.boss, &web.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	go dashboard.Run(ctx)
	mux := http.NewServeMux()
	mux.Handle("/admin/jobs/", http.StripPrefix("/admin/jobs", dashboard))
	mux.HandleFunc("POST /events", s.accept)
	return serve(ctx, listener, mux)
}

// serve answers requests until ctx ends, and then gives those that are running 15 seconds.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 15*time.Second)
	defer cancel()
	return server.Shutdown(grace)
}

func (s *service) accept(w http.ResponseWriter, r *http.Request) {
	var hook Webhook
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 64<<10)).Decode(&hook)
	if err != nil || s.urls[hook.Customer] == "" || hook.Event == nil {
		http.Error(w, "the body must be JSON with a registered customer and an event", http.StatusBadRequest)
		return
	}
	if _, err := s.send(r.Context(), hook); err != nil {
		s.log.ErrorContext(r.Context(), "an event was not stored", "error", err)
		http.Error(w, "the event was not stored", http.StatusInternalServerError)
		return
	}
	w.WriteHeader(http.StatusAccepted)
}
