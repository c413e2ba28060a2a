package main

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
)

// acmeDirName holds the account's key and the certificate.
const acmeDirName = "slapjack-acme"

// domain gets a certificate from an ACME authority, and renews it.
type domain struct {
	name    string
	manager *autocert.Manager
	// plain answers the authority's questions by plain HTTP, and sends everyone else on to HTTPS.
	plain http.Handler
	log   *slog.Logger
	// ownsPort80 is false where the host has chosen a port, and so has other plans for that one.
	ownsPort80 bool
}

func (c *serveCommand) newDomain(dir string, log *slog.Logger) *domain {
	d := &domain{name: c.Domain, log: log, ownsPort80: c.Addr == "" && c.Port == 0}
	d.manager = &autocert.Manager{
		Prompt: autocert.AcceptTOS, HostPolicy: autocert.HostWhitelist(d.name), Cache: autocert.DirCache(filepath.Join(dir, acmeDirName)),
		Client: &acme.Client{DirectoryURL: c.ACMEDirectory},
	}
	d.plain = d.manager.HTTPHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { redirectToHTTPS(w, r, d.name) }))
	return d
}

func (d *domain) start(ctx context.Context) {
	if d.ownsPort80 {
		go d.answerPlainHTTP(ctx)
	}
	go d.obtain(ctx)
}

// answerPlainHTTP is for people who type the name without https://. The site works without it.
func (d *domain) answerPlainHTTP(ctx context.Context) {
	l, err := net.Listen("tcp", ":80")
	if err == nil {
		err = serveUntilDone(ctx, l, http.MaxBytesHandler(d.plain, 0), d.log)
	}
	if err != nil {
		d.log.Warn("port 80 cannot be used, so the site answers only at https://", "error", err)
	}
}

// obtain gets the certificate before the first visitor needs it, and says why if it cannot. From then on the manager renews it.
func (d *domain) obtain(ctx context.Context) {
	modern := &tls.ClientHelloInfo{ServerName: d.name, CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}}
	// Let's Encrypt allows five failures an hour.
	for wait := time.Duration(0); slept(ctx, wait); wait = 20 * time.Minute {
		got, err := d.manager.GetCertificate(modern)
		if err == nil {
			d.log.Info("the site has its certificate", "domain", d.name, "until", got.Leaf.NotAfter)
			return
		}
		d.log.Error("no certificate could be had; the name must lead to this computer, and port 443 must be open to the internet", "domain", d.name, "error", err)
	}
}
