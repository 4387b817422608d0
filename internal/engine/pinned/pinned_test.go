package pinned_test

import (
	"database/sql"
	"database/sql/driver"
	"sync"
	"testing"

	_ "modernc.org/sqlite"

	"github.com/liteboss/liteboss/internal/engine/pinned"
)

func connections(t *testing.T) func() *sql.Conn {
	pool, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { pool.Close() })
	return func() *sql.Conn {
		conn, err := pool.Conn(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return conn
	}
}

func TestUseOutlivesAConnectionThatClosesMeanwhile(t *testing.T) {
	connect := connections(t)
	for range 3000 {
		conn, started := connect(), make(chan struct{})
		var user sync.WaitGroup
		user.Go(func() {
			pinned.Use(conn, func() {
				close(started)
				for conn.Raw(func(any) error { return nil }) == nil {
					continue
				}
			})
		})
		<-started
		_ = conn.Raw(func(any) error { return driver.ErrBadConn })
		user.Wait()
	}
}

func TestUseHidesNoPanicOnAnOpenConnection(t *testing.T) {
	conn := connections(t)()
	defer conn.Close()
	defer func() {
		if recover() == nil {
			t.Error("the panic was lost")
		}
	}()
	pinned.Use(conn, func() { _ = make([]int, 0)[len(t.Name())] })
}
