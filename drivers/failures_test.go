//go:build cgo

package drivers

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	mattn "github.com/mattn/go-sqlite3"

	"github.com/liteboss/liteboss/drivers/link"
	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/queue"
	"github.com/liteboss/liteboss/queue/sqlite"
	"github.com/liteboss/liteboss/queue/sqlitedb"
)

// lent is a queue on one driver's pool.
type lent struct {
	sharedFile
	*queue.Boss
	driver string
	pool   *sql.DB
	engine func(*sql.DB) queue.Engine
}

// onEachDriver runs a test through both constructors.
func onEachDriver(t *testing.T, test func(*lent)) {
	const busyTimeout = 200 * time.Millisecond
	for _, driver := range link.Names {
		for name, engine := range map[string]func(*sql.DB) queue.Engine{
			"sqlitedb.New": func(pool *sql.DB) queue.Engine {
				return sqlitedb.New(pool, &sqlitedb.Options{BusyTimeout: busyTimeout})
			},
			"sqlite.DB": func(pool *sql.DB) queue.Engine { return sqlite.DB(pool, &sqlite.Options{BusyTimeout: busyTimeout}) },
		} {
			t.Run(driver+"/"+name, func(t *testing.T) {
				l := &lent{sharedFile: newSharedFile(t), driver: driver, engine: engine}
				l.check(l.reopen())
				l.check(l.CreateQueue(t.Context(), "q", &queue.QueueOptions{Policy: queue.PolicyShort}))
				test(l)
			})
		}
	}
}

func (l *lent) reopen() error {
	l.pool = enginetest.OpenWith(l.T, l.driver, l.path)
	boss, err := queue.New(l.engine(l.pool), &queue.Config{NoSupervise: true, NoSchedule: true, NoRegisterInstance: true})
	l.check(err)
	l.Boss = boss
	l.Cleanup(func() { l.check(boss.Stop(context.Background(), nil)) })
	return boss.Start(l.Context(), nil)
}

func (l *lent) send(key string, data any) (queue.ID, error) {
	return l.Send(l.Context(), "q", data, &queue.SendOptions{SingletonKey: key})
}

func (l *lent) want(err, kind error, code, text string) {
	l.Helper()
	refusal, ok := errors.AsType[*queue.Error](err)
	if !ok || kind != nil && !errors.Is(err, kind) || refusal.Code != code || !strings.Contains(refusal.Message, text) {
		l.Fatalf("got %v (%+v), want code %s and %q", err, refusal, code, text)
	}
}

func TestBusyIsRecognised(t *testing.T) {
	onEachDriver(t, func(l *lent) {
		tx, err := l.pool.Begin()
		l.check(err)
		_, err = tx.Exec(createAccounts)
		l.check(err)
		began := time.Now()
		_, err = l.send("a", nil)
		if l.want(err, queue.ErrBusy, "55P03", "stayed locked"); time.Since(began) > 9*time.Second {
			l.Error("the call waited for the pool's own timeout")
		}
		l.check(tx.Rollback())

		stale, err := l.pool.Begin()
		l.check(err)
		_, err = stale.Exec("ROLLBACK; BEGIN DEFERRED") // which is not every driver's default
		l.check(err)
		l.check(stale.QueryRow("SELECT count(*) FROM liteboss_job").Scan(new(int)))
		_, err = l.send("a", nil)
		l.check(err)
		_, err = l.WithTx(stale).Send(l.Context(), "q", nil, nil)
		l.want(err, queue.ErrBusy, "55P03", "before another one wrote")
		l.check(stale.Rollback())
	})
}

func TestAConflictIsRecognised(t *testing.T) {
	onEachDriver(t, func(l *lent) {
		id, err := l.send("a", nil)
		l.check(err)
		_, err = l.Cancel(l.Context(), "q", id)
		l.check(err)
		_, err = l.send("a", nil)
		l.check(err)
		_, err = l.Resume(l.Context(), "q", id)
		l.want(err, queue.ErrConflict, "23505", `unique constraint "job_common_i1"`)
	})
}

func TestAFullDiskIsRecognised(t *testing.T) {
	onEachDriver(t, func(l *lent) {
		l.pool.SetMaxOpenConns(1)
		l.pool.SetMaxIdleConns(0)
		l.pool.SetMaxIdleConns(1)
		limit := func(pages int) {
			l.check(l.pool.QueryRow(fmt.Sprint("PRAGMA max_page_count = ", pages)).Scan(new(int)))
		}
		large := strings.Repeat("x", 1<<20)
		limit(1)
		_, err := l.send("a", large)
		l.want(err, nil, "53100", "the disk is full")
		limit(1 << 20)
		_, err = l.send("a", large)
		l.check(err)
	})
}

func TestDamageIsRecognised(t *testing.T) {
	onEachDriver(t, func(l *lent) {
		_, err := l.send("a", nil)
		l.check(err)
		var page, size int
		l.check(l.pool.QueryRow("SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'liteboss_job'").Scan(&page, &size))
		l.check(errors.Join(l.Stop(l.Context(), nil), l.pool.Close()))
		content, err := os.ReadFile(l.path)
		l.check(err)
		copy(content[(page-1)*size:], bytes.Repeat([]byte{0xff}, size))
		l.check(os.WriteFile(l.path, content, 0o600))
		l.check(l.reopen())
		_, err = l.send("b", nil)
		l.want(err, nil, "XX001", "is damaged")

		l.path = filepath.Join(l.TempDir(), "letter.txt")
		l.check(os.WriteFile(l.path, bytes.Repeat([]byte("Dear Ada, "), 1000), 0o600))
		l.want(l.reopen(), nil, "XX001", "is not a SQLite database")
	})
}

func TestABackupIsTakenThroughThePool(t *testing.T) {
	onEachDriver(t, func(l *lent) {
		id, err := l.send("a", nil)
		l.check(err)
		l.check(sqlite.CheckIntegrity(l.Context(), l.engine(l.pool)))
		l.path += ".backup"
		l.check(sqlite.Backup(l.Context(), l.engine(l.pool), l.path))
		l.check(l.reopen())
		_, err = l.GetJobByID(l.Context(), "q", id)
		l.check(err)
	})
}

func TestASQLiteThatIsTooOldIsRefused(t *testing.T) {
	for version, refused := range map[string]bool{"3.9.2": true, "3.42.0": true, "3.43.0": false, "3.100.1": false, "4.0.0": false} {
		sql.Register("SQLite "+version, &mattn.SQLiteDriver{ConnectHook: func(conn *mattn.SQLiteConn) error {
			return conn.RegisterFunc("sqlite_version", func() string { return version }, true)
		}})
		f := newSharedFile(t)
		_, err := f.start(sqlitedb.New(f.open("SQLite "+version, ""), nil))
		if !refused {
			f.check(err)
		} else if !errors.Is(err, queue.ErrInvalid) || !strings.Contains(err.Error(), version+", and liteboss needs 3.43 or later") {
			t.Errorf("%s: got %v", version, err)
		}
	}
}
