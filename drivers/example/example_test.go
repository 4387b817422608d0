//go:build cgo

package example_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	glebarez "github.com/glebarez/sqlite"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jmoiron/sqlx"
	_ "github.com/mattn/go-sqlite3"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/postgres"
	"github.com/liteboss/liteboss/queue/sqlitedb"
)

type Order struct {
	ID   int
	Item string
}

const createOrders = "CREATE TABLE orders (id integer PRIMARY KEY, item text)"

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func tempFile() (path string, remove func()) {
	folder, err := os.MkdirTemp("", "example")
	check(err)
	return filepath.Join(folder, "app.db"), func() { os.RemoveAll(folder) }
}

// shop places an order, and then the same one again, which the table's key refuses after its job has been sent.
func shop(ctx context.Context, engine queue.Engine, place func(*queue.Boss, Order) error) {
	boss, err := queue.New(engine, nil)
	check(err)
	check(boss.Start(ctx, nil))
	defer boss.Stop(ctx, nil)
	check(boss.CreateQueue(ctx, "receipt", nil))

	check(place(boss, Order{1, "book"}))
	fmt.Println("refused:", place(boss, Order{1, "book again"}) != nil)
	jobs, err := queue.Of[Order](boss, "receipt").FindJobs(ctx, nil)
	check(err)
	for _, job := range jobs {
		fmt.Println("receipt for a", job.Data.Item)
	}
}

func Example_databaseSQL() {
	ctx := context.Background()
	path, remove := tempFile()
	defer remove()

	db, err := sql.Open("sqlite3", path+"?_journal_mode=WAL&_sync=FULL&_busy_timeout=10000&_txlock=immediate")
	check(err)
	defer db.Close()
	engine := sqlitedb.New(db, nil)

	_, err = db.Exec(createOrders)
	check(err)
	shop(ctx, engine, func(boss *queue.Boss, order Order) error {
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer tx.Rollback()
		if _, err := boss.WithTx(tx).Send(ctx, "receipt", order, nil); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, "INSERT INTO orders VALUES (?, ?)", order.ID, order.Item); err != nil {
			return err
		}
		return tx.Commit()
	})
	// Output:
	// refused: true
	// receipt for a book
}

func Example_sqlx() {
	ctx := context.Background()
	path, remove := tempFile()
	defer remove()

	db, err := sqlx.Open("sqlite3", path+"?_journal_mode=WAL&_sync=FULL&_busy_timeout=10000&_txlock=immediate")
	check(err)
	defer db.Close()
	engine := sqlitedb.New(db.DB, nil)

	db.MustExec(createOrders)
	shop(ctx, engine, func(boss *queue.Boss, order Order) error {
		tx, err := db.BeginTxx(ctx, nil)
		if err != nil {
			return err
		}
		defer tx.Rollback()
		if _, err := boss.WithTx(tx.Tx).Send(ctx, "receipt", order, nil); err != nil {
			return err
		}
		if _, err := tx.NamedExecContext(ctx, "INSERT INTO orders VALUES (:id, :item)", order); err != nil {
			return err
		}
		return tx.Commit()
	})
	// Output:
	// refused: true
	// receipt for a book
}

// sqlTx returns the transaction behind GORM's, which PrepareStmt wraps.
func sqlTx(tx *gorm.DB) *sql.Tx {
	inner := tx.Statement.ConnPool
	if prepared, ok := inner.(*gorm.PreparedStmtTX); ok {
		inner = prepared.Tx
	}
	found, _ := inner.(*sql.Tx) // WithTx refuses nil
	return found
}

func Example_gorm() {
	ctx := context.Background()
	path, remove := tempFile()
	defer remove()

	db, err := gorm.Open(glebarez.Open(path+"?_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_txlock=immediate"),
		&gorm.Config{PrepareStmt: true, Logger: logger.Discard})
	check(err)
	pool, err := db.DB()
	check(err)
	defer pool.Close()
	engine := sqlitedb.New(pool, nil)

	check(db.AutoMigrate(&Order{}))
	shop(ctx, engine, func(boss *queue.Boss, order Order) error {
		return db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
			if _, err := boss.WithTx(sqlTx(tx)).Send(ctx, "receipt", order, nil); err != nil {
				return err
			}
			return tx.Create(&order).Error
		})
	})
	// Output:
	// refused: true
	// receipt for a book
}

func Example_pgx() {
	ctx, url := context.Background(), os.Getenv("LITEBOSS_TEST_POSTGRES")
	if url == "" {
		check(errors.New("no Postgres server: run make drivers"))
	}

	pool, err := pgxpool.New(ctx, url)
	check(err)
	defer pool.Close()
	engine := postgres.Pool(pool, nil)

	_, err = pool.Exec(ctx, createOrders)
	check(err)
	defer pool.Exec(ctx, "DROP TABLE orders; DROP SCHEMA pgboss CASCADE")
	shop(ctx, engine, func(boss *queue.Boss, order Order) error {
		return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
			if _, err := postgres.WithTx(boss, tx).Send(ctx, "receipt", order, nil); err != nil {
				return err
			}
			_, err := tx.Exec(ctx, "INSERT INTO orders VALUES ($1, $2)", order.ID, order.Item)
			return err
		})
	})
	// Output:
	// refused: true
	// receipt for a book
}
