// Service is a small shop. Each order is a flow, its mail is rate limited, a report goes out at
// 09:00 UTC, and the dashboard is at /admin/jobs/. Ctrl-C lets running requests and jobs finish.
//
//	go run ./examples/service
//	curl localhost:8080/orders -d '{"email":"ada@example.com","item":"tea"}'
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
	"github.com/liteboss/liteboss/queue/web"
)

func main() {
	database := flag.String("db", "service.db", "the queue's database")
	address := flag.String("addr", "127.0.0.1:8080", "the address to listen on")
	flag.Parse()

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("dashboard at http://%s/admin/jobs/", listener.Addr())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = run(ctx, *database, listener, logBackend{})
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

// run serves until ctx ends. The server stops before the queue, as its requests send jobs.
func run(ctx context.Context, database string, listener net.Listener, outside backend) (err error) {
	// A flow's next step waits for a pass, which by default is every 5 seconds.
	boss, err := queue.New(sqlite.File(database, nil), &queue.Config{FlowInterval: time.Second})
	if err != nil {
		return err
	}
	if err := boss.Start(ctx, nil); err != nil {
		return err
	}
	// Given ctx, which has ended by then, Stop would allow running jobs no time to finish.
	defer func() { err = errors.Join(err, boss.Stop(context.WithoutCancel(ctx), nil)) }()
	if err := startJobs(ctx, boss, outside); err != nil {
		return err
	}

	// With no credentials, the dashboard answers only on loopback.
	dashboard, err := web.New(boss, &web.Options{ReadOnly: true})
	if err != nil {
		return err
	}
	go dashboard.Run(ctx)
	mux := http.NewServeMux()
	mux.Handle("/admin/jobs/", http.StripPrefix("/admin/jobs", dashboard))
	mux.Handle("POST /orders", orders(boss))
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

func orders(boss *queue.Boss) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var order Order
		err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 4096)).Decode(&order)
		if err != nil || order.Email == "" || order.Item == "" {
			http.Error(w, "an order is JSON with an email and an item", http.StatusBadRequest)
			return
		}
		if err := placeOrder(r.Context(), boss, order); err != nil {
			log.Print(err)
			http.Error(w, "the order was not placed", http.StatusInternalServerError)
			return
		}
		w.WriteHeader(http.StatusAccepted)
	}
}

// logBackend stands in for a payment provider, a warehouse and a mail server.
type logBackend struct{}

func (logBackend) Charge(_ context.Context, _ queue.ID, order Order) error {
	log.Printf("charged %q", order.Email)
	return nil
}

func (logBackend) Pack(_ context.Context, _ queue.ID, order Order) error {
	log.Printf("packed %q", order.Item)
	return nil
}

func (logBackend) Mail(_ context.Context, _ queue.ID, mail Mail) error {
	log.Printf("mailed %q to %q", mail.Subject, mail.To)
	return nil
}
