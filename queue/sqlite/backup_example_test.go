package sqlite_test

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
)

func orExit(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleBackup() {
	ctx := context.Background()
	folder, err := os.MkdirTemp("", "example")
	orExit(err)
	defer os.RemoveAll(folder)

	engine := sqlite.File(filepath.Join(folder, "jobs.db"), nil)
	boss, err := queue.New(engine, nil)
	orExit(err)
	orExit(boss.Start(ctx, nil))
	defer func() { orExit(boss.Stop(ctx, nil)) }()
	orExit(boss.CreateQueue(ctx, "email", nil))
	_, err = boss.Send(ctx, "email", map[string]string{"to": "ada@example.com"}, nil)
	orExit(err)

	// The queue goes on running.
	path := filepath.Join(folder, "backup.db")
	orExit(sqlite.Backup(ctx, engine, path))
	orExit(sqlite.CheckIntegrity(ctx, sqlite.File(path, nil)))

	// A backup is a database like any other.
	restored, err := queue.New(sqlite.File(path, nil), nil)
	orExit(err)
	orExit(restored.Start(ctx, nil))
	defer func() { orExit(restored.Stop(ctx, nil)) }()
	jobs, err := restored.Fetch(ctx, "email", nil)
	orExit(err)
	fmt.Println(string(jobs[0].Data))
	// Output: {"to":"ada@example.com"}
}

// A database can be checked as it is, and Start repairs what the check finds.
func Example_schemaDrift() {
	ctx := context.Background()
	db, err := sql.Open("sqlite", ":memory:")
	orExit(err)
	defer db.Close()
	db.SetMaxOpenConns(1)
	boss, err := queue.New(sqlite.DB(db, nil), nil)
	orExit(err)
	orExit(boss.Start(ctx, nil))
	orExit(boss.Stop(ctx, nil))
	_, err = db.Exec("DROP INDEX liteboss_job_created")
	orExit(err)

	report, err := boss.DetectSchemaDrift(ctx)
	orExit(err)
	fmt.Println(report.OK, report.Missing[0].Name)

	orExit(boss.Start(ctx, nil))
	defer func() { orExit(boss.Stop(ctx, nil)) }()
	report, err = boss.DetectSchemaDrift(ctx)
	orExit(err)
	fmt.Println(report.OK)
	// Output:
	// false liteboss_job_created
	// true
}
