package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/VictoriaMetrics/metrics"
	"github.com/labstack/echo/v4"
)

// process is a server of our own on loopback: slapjack, or the bare handler.
type process struct {
	cmd           *exec.Cmd
	addr, metrics string
	startTime     time.Duration
}

func freeAddr() (string, error) {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return l.Addr().String(), l.Close()
}

func start(ctx context.Context, program string, args ...string) (*process, error) {
	addr, addrErr := freeAddr()
	metricsAddr, metricsErr := freeAddr()
	if err := errors.Join(addrErr, metricsErr); err != nil {
		return nil, err
	}
	p := &process{addr: addr, metrics: metricsAddr}
	p.cmd = exec.CommandContext(ctx, program, append(args, "--addr", addr, "--metrics-addr", metricsAddr)...)
	p.cmd.Stderr = os.Stderr
	began := time.Now()
	err := p.cmd.Start()
	if err != nil {
		return nil, err
	}
	for time.Since(began) < 30*time.Second && sleep(ctx, time.Millisecond) {
		_, err = get("http://" + addr + "/healthz")
		if err == nil {
			p.startTime = time.Since(began)
			return p, nil
		}
	}
	p.kill()
	return nil, fmt.Errorf("%s did not start: %w", program, errors.Join(err, ctx.Err()))
}

func get(url string) (string, error) {
	response, err := (&http.Client{Timeout: 30 * time.Second}).Get(url)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended already
	_ = p.cmd.Wait()
}

func (p *process) terminate() (time.Duration, error) {
	began := time.Now()
	err := p.cmd.Process.Signal(syscall.SIGTERM)
	if err == nil {
		err = p.cmd.Wait()
	}
	return time.Since(began), err
}

// usage is what the system says of a process: seconds of CPU, and resident bytes.
type usage struct{ cpu, memory, peak, tables float64 }

func (p *process) usage() (u usage, err error) {
	page, err := get("http://" + p.metrics + "/metrics")
	wanted := map[string]*float64{"process_cpu_seconds_total": &u.cpu, "process_resident_memory_bytes": &u.memory, "process_resident_memory_peak_bytes": &u.peak, "slapjack_tables": &u.tables}
	for line := range strings.Lines(page) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		if wanted[name] != nil && err == nil {
			*wanted[name], err = strconv.ParseFloat(value, 64)
		}
	}
	if err == nil && u.memory == 0 {
		err = errors.New("this system does not report a process's CPU and memory")
	}
	return u, err
}

// bareCommand is the yardstick: Echo with one handler that returns fixed bytes.
type bareCommand struct {
	Addr, MetricsAddr string
	Size              int
}

func (c bareCommand) serve() error {
	body := bytes.Repeat([]byte("x"), c.Size)
	e := echo.New()
	e.POST("/t/:code/moves", func(c echo.Context) error { return c.HTMLBlob(http.StatusOK, body) })
	e.GET("/healthz", func(c echo.Context) error { return c.NoContent(http.StatusOK) })
	failed := make(chan error)
	go func() {
		failed <- http.ListenAndServe(c.MetricsAddr, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { metrics.WriteProcessMetrics(w) }))
	}()
	go func() { failed <- http.ListenAndServe(c.Addr, e) }()
	return <-failed
}
