package main

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

type healthcheckCommand struct {
	Addr   string `placeholder:"ADDR" help:"The address that the server was given, if any."`
	Port   uint16 `placeholder:"N" help:"The port that the server was given, if any."`
	Domain string `placeholder:"NAME" help:"The domain that the server was given, if any."`
}

// Run asks by plain HTTP, which a server answers here even if it has a certificate. From another address it sends the request on to HTTPS.
func (c *healthcheckCommand) Run(ctx context.Context, t terminal) error {
	c.Addr = listenAddr(c.Addr, c.Port, c.Domain)
	host, port, err := net.SplitHostPort(c.Addr)
	if err != nil {
		return fmt.Errorf("--addr %q must look like 127.0.0.1:8080", c.Addr)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(host, port)+"/healthz", nil)
	if err != nil {
		return err
	}
	// The certificate is for the site's public name, and nothing secret is sent.
	client := http.Client{Timeout: 5 * time.Second, Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("no server answers at %s: %w", c.Addr, err)
	}
	defer response.Body.Close()
	verdict, _ := io.ReadAll(io.LimitReader(response.Body, 200)) // the status says enough without it
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answers %d: %s", response.StatusCode, strings.TrimSpace(string(verdict)))
	}
	t.printf("ok\n")
	return nil
}
