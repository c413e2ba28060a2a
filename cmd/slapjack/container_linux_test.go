package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// The test has no container engine. It gives the binary what the Dockerfile's last stage does: an
// empty root, its user, its variables and /data.
func TestTheStaticBinaryRunsAsTheImageWould(t *testing.T) {
	t.Parallel()
	if os.Getuid() != 0 {
		t.Skip("skipped: changing the root and the user needs root")
	}
	dockerfile, err := os.ReadFile("Dockerfile")
	must(t, err)
	const user = 65532
	if !strings.Contains(string(dockerfile), "\nUSER 65532:65532\n") {
		t.Fatal("the Dockerfile has another user")
	}
	root, addr := t.TempDir(), freeAddr(t)
	build := exec.Command("go", "build", "-o", filepath.Join(root, "slapjack"), ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOFLAGS=")
	must(t, build.Run())
	must(t, os.Chmod(root, 0o755))
	must(t, os.Mkdir(filepath.Join(root, "data"), 0o755))
	must(t, os.Chown(filepath.Join(root, "data"), user, user))
	inside := func(args ...string) *exec.Cmd {
		return &exec.Cmd{
			Path: "/slapjack", Args: append([]string{"/slapjack"}, args...), Dir: "/",
			Env:         append(strings.Fields(regexp.MustCompile(`\nENV (.*)`).FindStringSubmatch(string(dockerfile))[1]), "SLAPJACK_ADDR="+addr),
			SysProcAttr: &syscall.SysProcAttr{Chroot: root, Credential: &syscall.Credential{Uid: user, Gid: user}},
		}
	}
	if err := inside("version").Run(); errors.Is(err, syscall.EPERM) {
		t.Skip("skipped: this machine does not allow changing the root")
	}
	if inside("healthcheck").Run() == nil {
		t.Error("the health check passes with no server")
	}
	p := &process{t: t, url: "http://" + addr, cmd: inside()}
	p.launch()
	defer p.kill()
	host, ok := p.becomeHost("Ada"), answered(t)
	ok(host.post(ok(host.post("/tables")).path+"/moves", "move", "1 play", "move", "2 resign"))
	if backup := ok(host.post("/host/backup", "password", hostPassword)); !strings.HasPrefix(backup.body, "SQLite format 3") {
		t.Errorf("the backup is %.200q", backup.body)
	}
	for _, args := range [][]string{{"healthcheck"}, {"backup", "/data", "--keep", "2"}, {"user", "add", "Bo"}} {
		if out, err := inside(args...).CombinedOutput(); err != nil {
			t.Errorf("%v: %v: %s", args, err, out)
		}
	}
	p.terminate()
}
