package main

import (
	"testing"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/queuetest"
)

func TestABadAddressIsNotRetried(t *testing.T) {
	boss := queuetest.New(t, nil)
	if err := boss.Declare(t.Context(), queues); err != nil {
		t.Fatal(err)
	}
	if err := send(t.Context(), boss, "nobody"); err != nil {
		t.Fatal(err)
	}
	if ended := queuetest.RunOnce(t, boss, "email", queue.Handle(deliver), nil); ended.Outcome != queue.OutcomeFailed {
		t.Fatal(ended.Outcome, ended.Err)
	}
	queuetest.RequireSent(t, boss, "undelivered", Email{To: "nobody"})
}
