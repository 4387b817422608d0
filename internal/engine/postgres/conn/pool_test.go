package conn

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

// timingOut fails a dial at its deadline, as a socket does.
type timingOut struct{ driver.Connector }

func (timingOut) Connect(ctx context.Context) (driver.Conn, error) {
	deadline, _ := ctx.Deadline()
	time.Sleep(time.Until(deadline))
	return nil, &net.OpError{Op: "dial", Err: os.ErrDeadlineExceeded}
}

// lagging is a context that ends a moment after its deadline, as one may on a busy machine.
type lagging struct{ context.Context } //nolint:containedctx // It is one.

func (l lagging) Deadline() (time.Time, bool) {
	deadline, ok := l.Context.Deadline()
	return deadline.Add(-time.Millisecond), ok
}

func TestADialThatMeetsTheCallersDeadlineReportsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := sql.OpenDB(timingOut{})
		defer pool.Close()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		o := &open{DB: &DB{source: Source{ConnectTimeout: time.Minute}}}
		if _, err := o.connect(lagging{ctx}, pool); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}
