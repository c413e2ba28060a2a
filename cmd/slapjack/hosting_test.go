package main

import (
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// becomeHost opens the link that the server has printed.
func (p *process) becomeHost(name string) *player {
	p.printed("/claim/")
	v := newPlayer(p.url)
	if r := answered(p.t)(v.post(strings.TrimPrefix(p.out.Text(), p.url), "name", name, "password", hostPassword)); r.path != "/host" {
		p.t.Fatalf("the link %q leads to %s", p.out.Text(), r.path)
	}
	return v
}

func (p *process) command(args ...string) string {
	out, err := exec.Command(p.cmd.Path, append(args, "--data", p.data)...).CombinedOutput()
	if err != nil {
		return "failed: " + string(out)
	}
	return string(out)
}

func TestAHostIsMadeByTheLinkOrByTheCommand(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	p := startProcess(t, "--access", "members")
	p.becomeHost("Ada")
	bo := newPlayer(p.url)
	if out := p.command("user", "host", "Bo"); !strings.Contains(out, "failed: slapjack: no player is called Bo") {
		t.Error(out)
	}
	_, password, _ := strings.Cut(strings.TrimSpace(p.command("user", "add", "Bo")), ": ")
	ok(bo.post("/signin", "name", "Bo", "password", password))
	before := ok(bo.get("/host")).status
	p.command("user", "host", " bo")
	if after := ok(bo.get("/host")).status; before != http.StatusForbidden || after != http.StatusOK {
		t.Errorf("/host answers %d, then %d", before, after)
	}
	p.terminate()
	p.start()
	eventually(t, "the server answers", func() bool { return ok(bo.get("/healthz")).status == http.StatusOK })
	must(t, p.cmd.Process.Signal(os.Interrupt))
	for p.out.Scan() {
		if strings.Contains(p.out.Text(), "/claim/") {
			t.Error("a site that has a host offers the link")
		}
	}
}

func TestTheBinaryListsTheLicenceOfEveryModuleInIt(t *testing.T) {
	t.Parallel()
	path, err := binary()
	must(t, err)
	built, err := exec.Command("go", "version", "-m", path).Output()
	must(t, err)
	listed, err := exec.Command(path, "licences").Output()
	must(t, err)
	names := []string{"htmx", "mediapipe-hands"}
	for _, dep := range regexp.MustCompile(`(?m)^\tdep\t(\S+)`).FindAllStringSubmatch(string(built), -1) {
		names = append(names, dep[1])
	}
	for _, name := range names {
		if !strings.Contains(string(listed), "= "+name+"\n") || len(names) < 10 {
			t.Errorf("%s, of %d, is not listed", name, len(names))
		}
	}
}
