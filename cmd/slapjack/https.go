package main

import (
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os/signal"
	"syscall"
	"time"

	"slapjack/handlers"
	"slapjack/store"
)

// https is where the server's certificate comes from, if it needs one.
type https struct {
	config *tls.Config
	own    *selfSigned
	// everyone is true when a flag asked for HTTPS. A host's setting spares the server's own computer,
	// whose browser allows the camera anyway and would only warn.
	everyone bool
	// domain is set by --domain.
	domain *domain
}

func (c *serveCommand) newHTTPS(dir string, config handlers.Config) (*https, error) {
	h := &https{own: &selfSigned{dir: dir}, everyone: c.encryption() != ""}
	h.config = &tls.Config{GetCertificate: h.own.current, NextProtos: []string{"h2", "http/1.1"}}
	switch {
	case c.Domain != "":
		h.domain = c.newDomain(dir, config.Log)
		h.config = h.domain.manager.TLSConfig()
	case c.TLSCert != "":
		signal.Ignore(syscall.SIGHUP) // renewal hooks send it, and the files are read again by themselves
		given := &certificate{files: [2]string{c.TLSCert, c.TLSKey}, log: config.Log}
		if err := given.load(); err != nil {
			return nil, fmt.Errorf("%w; --tls-cert and --tls-key must be a PEM certificate and its key", err)
		}
		h.config.GetCertificate = given.current
	}
	return h, nil
}

// sort tells HTTPS from plain HTTP by a connection's first byte, so that both can use one port.
func (g *gate) sort(conn net.Conn) {
	const tlsHandshake = 0x16
	first := make([]byte, 1)
	_ = conn.SetReadDeadline(time.Now().Add(headerTime)) // on a closed connection, reading fails too
	if _, err := io.ReadFull(conn, first); err != nil {
		_ = conn.Close()
		return
	}
	conn = &begunConn{conn, io.MultiReader(bytes.NewReader(first), conn)}
	if first[0] == tlsHandshake {
		conn = tls.Server(conn, g.https.config)
	}
	g.admit(conn)
}

// begunConn reads again what has been read from it.
type begunConn struct {
	net.Conn
	whole io.Reader
}

func (c *begunConn) Read(p []byte) (int, error) { return c.whole.Read(p) }

// encrypting sends anyone who should speak HTTPS, and does not, to the same address by HTTPS.
func (g *gate) encrypting(site http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.TLS != nil || g.encryption.Load() == store.Plain || g.mayBePlain(r) {
			site.ServeHTTP(w, r)
			return
		}
		// A body that nobody wants must not hold the connection.
		w.Header().Set("Connection", "close")
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(headerTime))
		if g.https.domain != nil {
			g.https.domain.plain.ServeHTTP(w, r)
		} else {
			redirectToHTTPS(w, r, r.Host)
		}
	})
}

func (g *gate) mayBePlain(r *http.Request) bool {
	local := isLocal(r.Context().Value(http.LocalAddrContextKey).(net.Addr))
	// slapjack healthcheck does not know the name on the certificate.
	return local && (!g.https.everyone || r.URL.Path == "/healthz")
}

func redirectToHTTPS(w http.ResponseWriter, r *http.Request, host string) {
	to := url.URL{Scheme: "https", Host: host, Path: r.URL.Path, RawQuery: r.URL.RawQuery}
	http.Redirect(w, r, to.String(), http.StatusTemporaryRedirect)
}

// connectionLog is for net/http. It keeps quiet about handshakes, since every browser breaks off
// its first with a self-signed certificate.
func connectionLog(to *slog.Logger) *log.Logger { return log.New(connectionWriter{to}, "", 0) }

type connectionWriter struct{ log *slog.Logger }

func (w connectionWriter) Write(line []byte) (int, error) {
	level := slog.LevelWarn
	if bytes.HasPrefix(line, []byte("http: TLS handshake error")) {
		level = slog.LevelDebug
	}
	w.log.Log(context.Background(), level, string(bytes.TrimSpace(line)))
	return len(line), nil
}
