package main

import (
	"bufio"
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
)

// withHTTPS serves the certificate in two files, which may be one.
func withHTTPS(listener net.Listener, certFile, keyFile string, log *slog.Logger) (net.Listener, error) {
	c := &certificate{files: [2]string{certFile, keyFile}, log: log}
	if err := c.load(); err != nil {
		return nil, fmt.Errorf("%w; --tls-cert and --tls-key must be a PEM certificate and its key", err)
	}
	return tls.NewListener(redirecting{listener}, &tls.Config{GetCertificate: c.current, NextProtos: []string{"h2", "http/1.1"}}), nil
}

// certificate follows its files, so that a renewal needs no restart.
type certificate struct {
	files [2]string
	log   *slog.Logger

	mu     sync.Mutex
	stamp  string
	loaded *tls.Certificate
}

func (c *certificate) load() error {
	var stamps []string
	for _, name := range c.files {
		if info, err := os.Stat(name); err == nil {
			stamps = append(stamps, fmt.Sprint(info.ModTime().UnixNano(), info.Size()))
		}
	}
	stamp := strings.Join(stamps, ";")
	if stamp == c.stamp && c.loaded != nil {
		return nil
	}
	c.stamp = stamp
	pair, err := tls.LoadX509KeyPair(c.files[0], c.files[1])
	if err == nil {
		c.loaded = &pair
	}
	return err
}

func (c *certificate) current(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// A renewal writes one file and then the other.
	if err := c.load(); err != nil {
		c.log.Warn("the certificate's files have changed and cannot be used; the last good ones are served", "error", err)
	}
	return c.loaded, nil
}

// redirecting sends anyone who speaks plain HTTP to the same address by HTTPS.
type redirecting struct{ net.Listener }

func (l redirecting) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &firstByteConn{Conn: conn}, nil
}

type firstByteConn struct {
	net.Conn
	checked bool
}

func (c *firstByteConn) Read(p []byte) (int, error) {
	const tlsHandshake = 0x16
	n, err := c.Conn.Read(p)
	if c.checked || n == 0 {
		return n, err
	}
	c.checked = true
	if p[0] == tlsHandshake {
		return n, err
	}
	r, err := http.ReadRequest(bufio.NewReader(io.MultiReader(bytes.NewReader(p[:n]), io.LimitReader(c.Conn, maxHeaderBytes))))
	if err != nil {
		return 0, err
	}
	to := url.URL{Scheme: "https", Host: r.Host, Path: r.URL.Path, RawQuery: r.URL.RawQuery}
	answer := http.Response{ProtoMajor: 1, ProtoMinor: 1, StatusCode: http.StatusTemporaryRedirect, Header: http.Header{"Location": {to.String()}}, Close: true}
	_ = answer.Write(c.Conn) // the connection ends either way
	return 0, errRedirected
}

var errRedirected = errors.New("plain HTTP was sent on to HTTPS")
