package main

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
)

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
