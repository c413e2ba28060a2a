package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"slapjack/store"
)

// desktop is a user's account, with a browser that only notes what it is asked to open.
type desktop struct {
	t          *testing.T
	home, port string
}

func newDesktop(t *testing.T) desktop {
	_, port, _ := net.SplitHostPort(freeAddr(t))
	d := desktop{t, t.TempDir(), port}
	must(t, os.WriteFile(filepath.Join(d.home, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" >> \"$HOME/opened\"\n"), 0o700))
	return d
}

func (d desktop) env() []string {
	return []string{"HOME=" + d.home, "XDG_DATA_HOME=", "PATH=" + d.home, "DISPLAY=:0"}
}

func (d desktop) start(dir string, args ...string) *process {
	p := &process{t: d.t, dir: dir, url: "http://127.0.0.1:" + d.port, env: d.env(), args: append(args, "--port", d.port)}
	p.run()
	return p
}

func (d desktop) opened() []string {
	links, _ := os.ReadFile(filepath.Join(d.home, "opened"))
	return strings.Fields(string(links))
}

func TestDataStaysInOnePlaceWhereverItIsStartedFrom(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	usual, project := filepath.Join(d.home, ".local/share/slapjack"), t.TempDir()
	must(t, os.Mkdir(filepath.Join(project, nearbyData), 0o700))
	for _, c := range []struct {
		from, data string
		isNew      bool
	}{{"", usual, true}, {"", usual, false}, {project, filepath.Join(project, nearbyData), true}} {
		p := d.start(c.from)
		said := p.printed("Its data is in") + "\n" + p.printed("")
		p.terminate()
		_, err := os.Stat(filepath.Join(c.data, store.FileName))
		if err != nil || !strings.Contains(said, c.data+"\n") || strings.Contains(said, "new and empty") != c.isNew {
			t.Errorf("%+v: %s, %v", c, said, err)
		}
	}
	if opened := d.opened(); len(opened) > 0 {
		t.Errorf("without a terminal, it has opened %v", opened)
	}
}

func TestItOpensTheBrowserAndSoDoesASecondStart(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	p := d.start("", "--open", "yes")
	link := p.printed("/claim/")
	eventually(t, "the browser opens", func() bool { return len(d.opened()) == 1 })
	again := func(args ...string) (string, error) {
		second := exec.Command(p.cmd.Path, args...)
		second.Env, second.Dir = d.env(), t.TempDir()
		out, err := second.CombinedOutput()
		return string(out), err
	}
	if out, err := again("--open", "yes"); err != nil || !strings.Contains(out, "already running") || fmt.Sprint(d.opened()) != fmt.Sprint([]string{link, link}) {
		t.Errorf("%s, %v; opened %v", out, err, d.opened())
	}
	if out, err := again(); err == nil || !strings.Contains(out, "another slapjack server") {
		t.Errorf("as a service: %s, %v", out, err)
	}
	if out, err := again("--open", "yes", "--data", t.TempDir(), "--port", d.port); err == nil || !strings.Contains(out, "another program may be using that port") {
		t.Errorf("on a busy port: %s, %v", out, err)
	}
}
