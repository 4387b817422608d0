package postgres_test

import (
	"context"
	"log"
	"os"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
)

func ExampleURL() {
	ctx := context.Background()
	boss, err := queue.New(postgres.URL(os.Getenv("DATABASE_URL"), &postgres.Options{Schema: "jobs"}), nil)
	if err == nil {
		err = boss.Start(ctx, nil)
	}
	if err != nil {
		log.Fatal(err)
	}
	defer boss.Stop(ctx, nil)
}
