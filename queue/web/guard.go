package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
)

var securityHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
	"X-Content-Type-Options":       "nosniff",
	"Referrer-Policy":              "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Cache-Control":                "no-store",
}

var crossOrigin = http.NewCrossOriginProtection()

// admit returns why a request may not reach its route, or nil.
func (h *Handler) admit(w http.ResponseWriter, r *http.Request, path string) error {
	for name, value := range securityHeaders {
		w.Header().Set(name, value)
	}
	local, overTCP := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	onLoopback := overTCP && local.IP.IsLoopback()
	switch o := &h.options; {
	case onLoopback && !h.knowsHost(r.Host):
		// A page elsewhere can point its own name at loopback, and would then count as this origin.
		return refuse(http.StatusForbidden, "The Host header is not a name of this server: use localhost, or allow the name")
	case path == healthPath:
	case o.Password != "" && !h.authenticates(r):
		w.Header().Set("WWW-Authenticate", `Basic realm="liteboss", charset="UTF-8"`)
		return errNoCredentials
	case overTCP && !onLoopback && o.Password == "" && !o.NoAuth:
		return refuse(http.StatusForbidden, "Beyond loopback, the handler needs credentials or NoAuth in its options")
	case crossOrigin.Check(r) != nil:
		return refuse(http.StatusForbidden, "A cross-site request may not write")
	}
	return nil
}

func hostname(host string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
}

func (h *Handler) knowsHost(header string) bool {
	host := hostname(header)
	address, _ := netip.ParseAddr(host)
	return host == "localhost" || address.IsLoopback() ||
		slices.ContainsFunc(h.options.Hosts, func(known string) bool { return known == "*" || hostname(known) == host })
}

// authenticates compares digests, so that its time tells nothing of a length either.
func (h *Handler) authenticates(r *http.Request) bool {
	username, password, _ := r.BasicAuth()
	given, wanted := sha256.Sum256([]byte(username+":"+password)), sha256.Sum256([]byte(h.options.Username+":"+h.options.Password))
	return subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
}

var errNoCredentials = refuse(http.StatusUnauthorized, "Credentials are required")

// bound limits the time that a client may take over its request's body, and over the reply. A server's own timeouts
// could not tell those from a long poll.
func (h *Handler) bound(w http.ResponseWriter, r *http.Request) http.ResponseWriter {
	if r.ContentLength != 0 {
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(h.options.ClientTimeout))
	}
	return &boundedWriter{ResponseWriter: w, left: h.options.ClientTimeout}
}

// boundedWriter gives a client a time for all of a reply's writes together.
type boundedWriter struct {
	http.ResponseWriter
	left time.Duration
}

func (w *boundedWriter) Write(content []byte) (int, error) {
	deadline := time.Now().Add(w.left)
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(deadline)
	defer func() { w.left = time.Until(deadline) }()
	return w.ResponseWriter.Write(content)
}

func (w *boundedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
