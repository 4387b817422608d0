package parity_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"net"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/liteboss/liteboss/internal/testkit/enginetest"
	"github.com/liteboss/liteboss/internal/testkit/pgtest"
	"github.com/liteboss/liteboss/parity"
	"github.com/liteboss/liteboss/queue/postgres"
)

// With a driver or a server, liteboss plays on it alone.
func init() {
	if enginetest.Driver() != "" {
		databases = map[string]opener{enginetest.Driver(): onDriver}
	} else if pgtest.Available() {
		databases = map[string]opener{"postgres": onPostgres}
	}
}

// onPostgres returns a new schema. The listener checks its connection within each rest between steps, and the server
// sends any notification ahead of its answer.
func onPostgres(t *testing.T) parity.Database {
	options := postgres.Options{Schema: pgtest.Schema(t), ListenHeartbeat: 60 * time.Millisecond}
	pool := stdlib.OpenDB(*restingConfig(t))
	pool.SetMaxIdleConns(8)
	closeAtEnd(t, pool.Close)
	return parity.NewPostgres(pool, options)
}

func restingConfig(t *testing.T) *pgx.ConnConfig {
	config, err := pgx.ParseConfig(os.Getenv(pgtest.Variable))
	if err != nil {
		t.Fatal(err)
	}
	config.RuntimeParams["timezone"] = "UTC" // for the rows, which are compared as text
	config.TLSConfig, config.Fallbacks = nil, nil
	config.DialFunc = func(_ context.Context, network, address string) (net.Conn, error) {
		conn, err := net.Dial(network, address)
		return &restingConn{Conn: conn, changed: make(chan struct{}, 1)}, err
	}
	return config
}

// restingConn lets a synctest bubble come to rest, which a read from a socket never does. While the server owes no
// answer, a read waits on a channel instead.
type restingConn struct {
	net.Conn
	changed chan struct{}
	// owed is set from a write until the server is ready for the next.
	owed, expired atomic.Bool
	message       bytes.Buffer
}

func (c *restingConn) signal() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

func (c *restingConn) Write(p []byte) (int, error) {
	c.owed.Store(true)
	c.signal()
	return c.Conn.Write(p)
}

func (c *restingConn) Close() error {
	c.owed.Store(true)
	c.signal()
	return c.Conn.Close()
}

// SetDeadline is how the driver ends a read. A read that is owed an answer gets it first, since no time passes.
func (c *restingConn) SetDeadline(deadline time.Time) error {
	c.expired.Store(!deadline.IsZero())
	c.signal()
	return nil
}

func (c *restingConn) Read(p []byte) (int, error) {
	for c.message.Len() == 0 {
		switch {
		case c.owed.Load():
			if err := c.readMessage(); err != nil {
				return 0, err
			}
		case c.expired.Load():
			return 0, os.ErrDeadlineExceeded
		default:
			<-c.changed
		}
	}
	return c.message.Read(p)
}

// readMessage reads a type, a length that counts its own four bytes, and a body.
func (c *restingConn) readMessage() error {
	if _, err := io.CopyN(&c.message, c.Conn, 5); err != nil {
		return err
	}
	header := c.message.Bytes()
	if readyForQuery := header[0] == 'Z'; readyForQuery {
		c.owed.Store(false)
	}
	_, err := io.CopyN(&c.message, c.Conn, int64(binary.BigEndian.Uint32(header[1:]))-4)
	return err
}
