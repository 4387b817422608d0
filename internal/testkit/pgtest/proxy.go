package pgtest

import (
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
)

// Proxy forwards a loopback port to a server, and can fall silent as a lost network does: with no sign from TCP.
type Proxy struct {
	// URL connects through it.
	URL string
	// accepted counts the connections, and those up to silenced forward nothing.
	accepted, silenced atomic.Int64
}

// NewProxy starts a proxy to the server at address, a URL. It ends with the test.
func NewProxy(t testing.TB, address string) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	p, server := &Proxy{URL: withHost(t, address, listener.Addr().String())}, parse(t, address).Host
	var forwarding, accepting sync.WaitGroup
	var sockets []net.Conn
	accepting.Go(func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", server)
			if err != nil {
				near.Close()
				continue
			}
			number := p.accepted.Add(1)
			sockets = append(sockets, near, far)
			forwarding.Go(func() { p.forward(number, near, far) })
			forwarding.Go(func() { p.forward(number, far, near) })
		}
	})
	t.Cleanup(func() {
		listener.Close()
		accepting.Wait()
		for _, socket := range sockets {
			socket.Close()
		}
		forwarding.Wait()
	})
	return p
}

func (p *Proxy) forward(number int64, from, to net.Conn) {
	buffer := make([]byte, 32<<10)
	for {
		size, err := from.Read(buffer)
		if number <= p.silenced.Load() {
			return
		}
		if err == nil {
			_, err = to.Write(buffer[:size])
		}
		if err != nil {
			to.Close()
			return
		}
	}
}

// Silence stops all forwarding for good, on later connections too.
func (p *Proxy) Silence() { p.silenced.Store(1 << 62) }

// Forget silences only the connections that are open, as a firewall does that has dropped them from its table.
func (p *Proxy) Forget() { p.silenced.Store(p.accepted.Load()) }

func parse(t testing.TB, address string) *url.URL {
	t.Helper()
	parsed, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func withHost(t testing.TB, address, host string) string {
	t.Helper()
	parsed := parse(t, address)
	parsed.Host = host
	return parsed.String()
}

// EitherHost returns a URL for whichever of two servers takes writes.
func EitherHost(t testing.TB, first, second string) string {
	t.Helper()
	return withHost(t, first, parse(t, first).Host+","+parse(t, second).Host) + "&target_session_attrs=read-write"
}
