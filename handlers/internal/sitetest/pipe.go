package sitetest

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
)

// RoundTrip serves a request through a pipe, since a fake clock cannot wait on sockets.
func (s *Site) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(r.Context())
	served := httptest.NewRequestWithContext(ctx, r.Method, r.URL.RequestURI(), r.Body)
	served.Host = r.URL.Host
	served.Header = r.Header
	served.ContentLength = r.ContentLength
	body, pipe := io.Pipe()
	w := &pipeWriter{PipeWriter: pipe, header: http.Header{}, status: make(chan int, 1)}
	server := s.Server
	go func() {
		server.ServeHTTP(w, served)
		w.WriteHeader(http.StatusOK)
		_ = pipe.Close()
	}()
	return &http.Response{StatusCode: <-w.status, Header: w.sent, Body: pipeBody{body, cancel}, Request: r}, nil
}

type pipeWriter struct {
	*io.PipeWriter
	header, sent http.Header
	status       chan int
	once         sync.Once
}

func (w *pipeWriter) Header() http.Header { return w.header }
func (w *pipeWriter) Flush()              {}
func (w *pipeWriter) WriteHeader(status int) {
	w.once.Do(func() {
		w.sent = w.header.Clone()
		w.status <- status
	})
}

func (w *pipeWriter) Write(b []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	return w.PipeWriter.Write(b)
}

type pipeBody struct {
	*io.PipeReader
	cancel func()
}

func (b pipeBody) Close() error {
	b.cancel()
	return b.PipeReader.Close()
}
