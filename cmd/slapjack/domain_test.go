package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
)

func background(t *testing.T, env []string, name string, args ...string) {
	path, err := exec.LookPath(name)
	if err != nil {
		browsertest.Missing(t, name+" on PATH")
	}
	program := exec.CommandContext(t.Context(), path, args...)
	program.Env, program.Stdout = env, t.Output()
	must(t, program.Start())
	t.Cleanup(func() { _ = program.Wait() })
}

// startPebble runs an ACME authority on loopback, to which every name leads to a site there. It
// returns its directory, the certificate that it serves, and the root of those that it issues.
func startPebble(t *testing.T, site string, lifetime time.Duration) (directory, served string, roots *x509.CertPool) {
	dns, acme, management := freeAddr(t), freeAddr(t), freeAddr(t)
	background(t, nil, "pebble-challtestsrv", "-dns01", dns, "-management", freeAddr(t), "-http01", "", "-https01", "", "-tlsalpn01", "", "-defaultIPv6", "")
	served = loopbackCertificate(t)
	_, port, _ := net.SplitHostPort(site)
	config := filepath.Join(t.TempDir(), "pebble.json")
	must(t, os.WriteFile(config, fmt.Appendf(nil, `{"pebble": {"listenAddress": %q, "managementListenAddress": %q, "certificate": %[3]q, "privateKey": %[3]q,
		"httpPort": %[4]s, "tlsPort": %[4]s, "certificateValidityPeriod": %.0f}}`, acme, management, served, port, lifetime.Seconds()), 0o600))
	background(t, []string{"PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0"}, "pebble", "-config", config, "-dnsserver", dns)
	roots = x509.NewCertPool()
	eventually(t, "pebble answers", func() bool {
		root, err := trusting(t, "https://"+management, served).get("/roots/0")
		return err == nil && roots.AppendCertsFromPEM([]byte(root.body))
	})
	return "https://" + acme + "/dir", served, roots
}

func TestADomainGetsItsCertificateAndRenewsIt(t *testing.T) {
	t.Parallel()
	const name = "games.slapjack.test"
	addr := freeAddr(t)
	directory, served, roots := startPebble(t, addr, 15*time.Second)
	p := &process{t: t, data: t.TempDir(), env: []string{"SSL_CERT_FILE=" + served}}
	p.args = []string{"--addr", addr, "--data", p.data, "--domain", " Games.SlapJack.test", "--acme-directory", directory}
	p.run()

	var leaf *x509.Certificate
	v := newPlayer("https://" + name)
	v.client.Transport = &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, addr)
		},
		TLSClientConfig: &tls.Config{RootCAs: roots, VerifyConnection: func(s tls.ConnectionState) error {
			leaf = s.PeerCertificates[0]
			return nil
		}},
	}
	ok := answered(t)
	if r := ok(v.post("/tables", "opponent", "online")); r.attr("data-share") != v.site+r.path {
		t.Errorf("the invitation is %q", r.attr("data-share"))
	}
	first := leaf
	v.site = "http://" + name
	eventually(t, "a new certificate is served", func() bool {
		_, err := v.get("/rooms")
		return err == nil && !leaf.Equal(first)
	})
	succeeds(t, "healthcheck", "--addr", addr)
	p.terminate()
}
