package main

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// trusting is a player who trusts only the certificate in a file, and has no connection yet.
func trusting(t *testing.T, site, file string) *player {
	both, err := os.ReadFile(file)
	must(t, err)
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(both)
	v := newPlayer(site)
	v.client.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}
	return v
}

func TestASelfSignedCertificateIsKeptAndPlainHTTPIsSentOn(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	p := startProcess(t, "--tls-self-signed")
	v := trusting(t, p.url, filepath.Join(p.data, selfSignedName))
	table := ok(v.post("/tables")).path
	p.terminate()
	p.start()
	if r := ok(v.get(table)); r.attr("data-mine") != "12" {
		t.Errorf("after a restart: status %d, seats %q", r.status, r.attr("data-mine"))
	}
	addr := strings.TrimPrefix(p.url, "http://")
	succeeds(t, "healthcheck", "--addr", addr)
	p.terminate()
	if status, out := command(t, "", "healthcheck", "--addr", addr); status != 1 || !strings.Contains(out, "no server answers") {
		t.Errorf("with no server: %d, %s", status, out)
	}
}

func TestASelfSignedCertificateIsMadeAgainForANewAddress(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for _, address := range []string{"192.168.1.5", "192.168.1.9"} {
		file, err := selfSigned(dir, ownNames([]string{address + ":8080"}))
		must(t, err)
		pair, err := tls.LoadX509KeyPair(file, file)
		must(t, err)
		must(t, pair.Leaf.VerifyHostname(address))
	}
}

func TestARenewedCertificateIsServedWithoutARestart(t *testing.T) {
	t.Parallel()
	served, err := selfSigned(t.TempDir(), ownNames(nil))
	must(t, err)
	p := startProcess(t, "--tls-cert", served, "--tls-key", served)
	before := trusting(t, p.url, served)
	must(t, os.WriteFile(served, []byte("half written"), 0o600))
	answered(t)(before.get("/healthz"))

	renewed, err := selfSigned(t.TempDir(), ownNames(nil))
	must(t, err)
	must(t, os.Rename(renewed, served))
	must(t, p.cmd.Process.Signal(syscall.SIGHUP))
	answered(t)(trusting(t, p.url, served).get("/healthz"))
	p.terminate()
}
