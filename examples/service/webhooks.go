package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/liteboss/liteboss/queue"
)

const webhooks, undelivered = "webhooks", "undelivered"

// Webhook is the payload of a delivery.
type Webhook struct {
	Customer string          `json:"customer"`
	Event    json.RawMessage `json:"event"`
}

// service delivers events to the URLs that its customers have registered.
type service struct {
	boss *queue.Boss
	urls map[string]string
	log  *slog.Logger
}

// config has each attempt logged, and a crashed process's deliveries retried at once.
func (s *service) config() *queue.Config {
	return &queue.Config{Eager: true, Logger: s.log, Middleware: []queue.Middleware{s.logAttempts}}
}

func (s *service) logAttempts(ctx context.Context, jobs []*queue.Job[json.RawMessage], next func(context.Context) error) error {
	began := time.Now()
	err := next(ctx)
	s.log.InfoContext(ctx, "attempt", "id", jobs[0].ID, "customer", jobs[0].GroupID, "retry", jobs[0].RetryCount, "took", time.Since(began), "error", err)
	return err
}

// start sets up the queues and their workers. It is safe to run at every start.
func (s *service) start(ctx context.Context) error {
	if err := errors.Join(s.boss.CreateQueue(ctx, undelivered, nil), s.boss.CreateQueue(ctx, webhooks, nil)); err != nil {
		return err
	}
	// Unlike CreateQueue's options, these also reach a queue that exists.
	if err := s.boss.UpdateQueue(ctx, webhooks, &queue.UpdateQueueOptions{
		RetryLimit: new(5), RetryDelay: new(10 * time.Second), RetryBackoff: new(true), DeadLetter: undelivered, ExpireIn: 30 * time.Second,
		GroupRateLimit: &queue.RateLimit{Count: 2, Per: time.Second}, // for each customer
		MaxActive:      new(20),                                      // over the old process and the new, during a deploy
		History:        new(10),
	}); err != nil {
		return err
	}
	_, err := s.boss.Work(ctx, webhooks, queue.Handle(s.deliver), &queue.WorkOptions{LocalConcurrency: 20})
	return err
}

// stop gives running deliveries some time, and hands the rest to the next process with no attempt spent.
func (s *service) stop(ctx context.Context, grace time.Duration) error {
	// Given a ctx that has ended, Stop would allow them no time at all.
	return s.boss.Stop(context.WithoutCancel(ctx), &queue.StopOptions{Timeout: grace, Release: true, Cleanup: time.Second})
}

func (s *service) send(ctx context.Context, hook Webhook) (queue.ID, error) {
	return s.boss.Send(ctx, webhooks, hook, &queue.SendOptions{Group: queue.Group{ID: hook.Customer}})
}

func (s *service) deliver(ctx context.Context, job *queue.Job[Webhook]) error {
	url, registered := s.urls[job.Data.Customer]
	if !registered {
		return queue.Permanent(errors.New("the customer is no longer registered"))
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(job.Data.Event))
	if err != nil {
		return queue.Permanent(err)
	}
	request.Header.Set("Content-Type", "application/json")
	// A job runs at least once, so the customer needs a way to know a repeat.
	request.Header.Set("Idempotency-Key", string(job.ID))
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	return judge(response)
}

// client follows no redirect, which could lead anywhere.
var client = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// judge says what a customer's answer makes of the job.
func judge(response *http.Response) error {
	err := fmt.Errorf("the customer answered %d", response.StatusCode)
	wait, named := retryAfter(response.Header.Get("Retry-After"))
	switch status := response.StatusCode; {
	case status < 300:
		return nil
	case status == http.StatusTooManyRequests:
		return queue.Snooze(wait)
	case status < 500 && status != http.StatusRequestTimeout:
		return queue.Permanent(err)
	case named:
		return queue.RetryAfter(err, wait)
	}
	return err
}

// retryAfter reads seconds or a date, and keeps the wait between a second and a day. With neither, it is a minute.
func retryAfter(header string) (wait time.Duration, named bool) {
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		wait = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(header); err == nil {
		wait = time.Until(date)
	} else {
		return time.Minute, false
	}
	return min(max(wait, time.Second), 24*time.Hour), true
}
