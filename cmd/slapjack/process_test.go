package main

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

var scratch string

func TestMain(m *testing.M) {
	var err error
	scratch, err = os.MkdirTemp("", "slapjack-test")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

// builtVariable names the binary for a test that another has started.
const builtVariable = "TEST_SLAPJACK_BINARY"

var binary = sync.OnceValues(func() (string, error) {
	if built := os.Getenv(builtVariable); built != "" {
		return built, nil
	}
	path := filepath.Join(scratch, "slapjack")
	if out, err := exec.Command("go", "build", "-o", path, ".").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return path, nil
})

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func freeAddr(t *testing.T) string {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer l.Close()
	return l.Addr().String()
}

// process is the real binary, run from an empty folder. It keeps its address across restarts.
type process struct {
	t         *testing.T
	data, url string
	// dir is the folder that it is started from, if that matters.
	dir       string
	args, env []string
	cmd       *exec.Cmd
	log       bytes.Buffer
	// out has what the server prints after it is ready.
	out *bufio.Scanner
}

func startProcess(t *testing.T, args ...string) *process {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: needs Unix signals")
	}
	addr := freeAddr(t)
	p := &process{t: t, data: t.TempDir(), url: "http://" + addr}
	p.args = append([]string{"--addr", addr, "--data", p.data}, args...)
	p.run()
	return p
}

// run starts the process for the rest of the test.
func (p *process) run() {
	p.start()
	p.t.Cleanup(func() {
		p.kill()
		if strings.Contains(p.log.String(), "DATA RACE") || p.t.Failed() {
			p.t.Errorf("the server's log:\n%s", &p.log)
		}
	})
}

// printed reads on until a line has some text, and returns that line.
func (p *process) printed(text string) string {
	for p.out.Scan() {
		if strings.Contains(p.out.Text(), text) {
			return p.out.Text()
		}
	}
	p.t.Fatalf("the server never printed %q", text)
	return ""
}

func (p *process) start() {
	path, err := binary()
	must(p.t, err)
	p.cmd = exec.Command(path, p.args...)
	p.cmd.Dir, p.cmd.Env = cmp.Or(p.dir, p.t.TempDir()), append(os.Environ(), p.env...)
	p.launch()
}

func (p *process) launch() {
	p.cmd.Stderr = &p.log
	out, err := p.cmd.StdoutPipe()
	must(p.t, err)
	must(p.t, p.cmd.Start())
	for p.out = bufio.NewScanner(out); p.out.Scan(); {
		if strings.HasPrefix(p.out.Text(), "SlapJack is ready at ") {
			return
		}
	}
	p.t.Fatalf("the server did not start: %v\n%s", p.cmd.Wait(), &p.log)
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended already
	_ = p.cmd.Wait()
}

func (p *process) terminate() {
	must(p.t, p.cmd.Process.Signal(syscall.SIGTERM))
	must(p.t, p.cmd.Wait())
}

// player is a browser without script. Its methods return errors, since servers get killed.
type player struct {
	client *http.Client
	site   string
}

func newPlayer(site string) *player {
	jar, _ := cookiejar.New(nil)
	return &player{&http.Client{Jar: jar, Timeout: time.Minute, Transport: &http.Transport{}}, site}
}

// reply is a page after any redirects.
type reply struct {
	status     int
	path, body string
}

func (r reply) attr(name string) string {
	if m := regexp.MustCompile(name + `="([^"]*)"`).FindStringSubmatch(r.body); m != nil {
		return m[1]
	}
	return ""
}

func read(response *http.Response, err error) (reply, error) {
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Request.URL.Path, string(body)}, err
}

func (p *player) get(path string) (reply, error) {
	return read(p.client.Get(p.site + path)) //nolint:bodyclose // by read
}

func (p *player) post(path string, pairs ...string) (reply, error) {
	form := url.Values{}
	for i := 0; i < len(pairs); i += 2 {
		form.Add(pairs[i], pairs[i+1])
	}
	return read(p.client.PostForm(p.site+path, form)) //nolint:bodyclose // by read
}

// answered is for requests that must get through: answered(t)(p.get("/")).
func answered(t *testing.T) func(reply, error) reply {
	return func(r reply, err error) reply {
		t.Helper()
		must(t, err)
		return r
	}
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for start := time.Now(); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("never true: %s", what)
		}
	}
}

// startWithTLS serves HTTPS, and returns a player who trusts it and speaks HTTP/2.
func startWithTLS(t *testing.T, args ...string) (*process, *player) {
	lender := httptest.NewTLSServer(http.NotFoundHandler())
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	must(t, err)
	both := filepath.Join(t.TempDir(), "site.pem")
	must(t, os.WriteFile(both, append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))
	p := startProcess(t, append(args, "--tls-cert", both, "--tls-key", both)...)

	roots := x509.NewCertPool()
	roots.AddCert(lender.Certificate())
	v := newPlayer(strings.Replace(p.url, "http", "https", 1))
	v.client.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, ForceAttemptHTTP2: true}
	return p, v
}
