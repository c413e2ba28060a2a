package main

import (
	"crypto/tls"
	"crypto/x509"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"slapjack/handlers"
	"slapjack/store"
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
	p := startProcess(t, "--tls-self-signed", "--base-url", "https://games.example.org")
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
	pair, err := tls.LoadX509KeyPair(filepath.Join(p.data, selfSignedName), filepath.Join(p.data, selfSignedName))
	must(t, err)
	must(t, pair.Leaf.VerifyHostname("games.example.org"))
	if p.log.Len() > 0 {
		t.Errorf("it has logged %s", &p.log)
	}
	if status, out := command(t, "", "healthcheck", "--addr", addr); status != 1 || !strings.Contains(out, "no server answers") {
		t.Errorf("with no server: %d, %s", status, out)
	}
}

func TestASelfSignedCertificateKeepsTheNamesThatItHasHad(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	var leaves []*x509.Certificate
	for _, address := range []string{"192.168.1.5", "10.0.0.9", "192.168.1.5"} {
		pair, err := (&selfSigned{dir: dir}).naming(address)
		must(t, err)
		must(t, pair.Leaf.VerifyHostname(address))
		leaves = append(leaves, pair.Leaf)
	}
	if leaves[0].Equal(leaves[1]) || !leaves[1].Equal(leaves[2]) {
		t.Error("home, school and home again do not make two certificates")
	}
}

func loopbackCertificate(t *testing.T) (file string) {
	own := &selfSigned{dir: t.TempDir()}
	_, err := own.naming("127.0.0.1")
	must(t, err)
	return filepath.Join(own.dir, selfSignedName)
}

func TestARenewedCertificateIsServedWithoutARestart(t *testing.T) {
	t.Parallel()
	served := loopbackCertificate(t)
	p := startProcess(t, "--tls-cert", served, "--tls-key", served)
	before := trusting(t, p.url, served)
	must(t, os.WriteFile(served, []byte("half written"), 0o600))
	answered(t)(before.get("/healthz"))

	renewed := loopbackCertificate(t)
	must(t, os.Rename(renewed, served))
	must(t, p.cmd.Process.Signal(syscall.SIGHUP))
	answered(t)(trusting(t, p.url, served).get("/healthz"))
	p.terminate()
}

func TestWhoeverComesDuringTheStartIsAnsweredByHTTPS(t *testing.T) {
	t.Parallel()
	flags := &serveCommand{Addr: "127.0.0.1:0"}
	g, err := flags.openGate(t.TempDir(), handlers.Config{Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	defer g.shut()
	early, err := net.Dial("tcp", g.addr().String())
	must(t, err)
	defer early.Close()
	go func() { _ = tls.Client(early, &tls.Config{ServerName: "localhost"}).Handshake() }() // it ends with the connection

	must(t, g.moveTo(&store.SiteSettings{Encryption: store.SelfSigned}, ""))
	conn, err := g.listener().Accept()
	must(t, err)
	defer conn.Close()
	if _, encrypted := conn.(*tls.Conn); !encrypted {
		t.Error("the handshake was taken for plain HTTP")
	}
}
