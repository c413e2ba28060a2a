package main

import (
	"database/sql"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"slapjack/store"
)

func TestClosingTheTerminalLeavesEverythingInTheDatabaseFile(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	p := startProcess(t)
	v := newPlayer(p.url)
	ok(v.post(ok(v.post("/tables")).path+"/moves", "move", "1 play", "move", "2 resign"))
	must(t, p.cmd.Process.Signal(syscall.SIGHUP))
	must(t, p.cmd.Wait())

	alone := filepath.Join(t.TempDir(), "copy.db")
	must(t, os.Rename(filepath.Join(p.data, store.FileName), alone))
	db, err := sql.Open("sqlite", alone)
	must(t, err)
	defer db.Close()
	if games := count(t, db, `SELECT count(*) FROM games`); games != 1 {
		t.Errorf("the file alone has %d games", games)
	}
}

func TestAHangUpThatWasIgnoredStaysIgnored(t *testing.T) {
	t.Parallel()
	p := startProcess(t)
	p.terminate()
	p.cmd = exec.Command("sh", append([]string{"-c", `trap "" HUP; exec "$0" "$@"`, p.cmd.Path}, p.args...)...)
	p.launch()
	v := newPlayer(p.url)
	for range 20 {
		must(t, p.cmd.Process.Signal(syscall.SIGHUP))
		if r := answered(t)(v.post("/tables")); r.status != http.StatusOK {
			t.Fatal(r.status)
		}
	}
	p.terminate()
}

func TestTheTimeZoneIsCheckedAndPrinted(t *testing.T) {
	t.Parallel()
	p := startProcess(t, "--time-zone", "Pacific/Kiritimati")
	for p.out.Scan() && !strings.HasPrefix(p.out.Text(), "Days") {
	}
	if line := p.out.Text(); !strings.Contains(line, "Pacific/Kiritimati") || !strings.Contains(line, "+14") {
		t.Error(line)
	}
	mistyped := exec.Command(p.cmd.Path, "--data", p.data)
	mistyped.Env = append(os.Environ(), "TZ=Europe/Berln")
	if out, err := mistyped.CombinedOutput(); err == nil || !strings.Contains(string(out), `TZ is "Europe/Berln"`) {
		t.Errorf("%v: %s", err, out)
	}
}

// A limit on the size of files fails every write past it, as a full disk does.
func TestAHostDownloadsABackupFromAFullDisk(t *testing.T) {
	t.Parallel()
	p := startProcess(t)
	host := p.becomeHost("Ada")
	p.terminate()
	p.cmd = exec.Command("sh", append([]string{"-c", `ulimit -f 100; exec "$0" "$@"`, p.cmd.Path}, p.args...)...)
	p.launch()
	eventually(t, "nothing more can be written", func() bool {
		return answered(t)(host.post("/host/invitations")).status == http.StatusServiceUnavailable
	})
	file := filepath.Join(t.TempDir(), "download.db")
	must(t, os.WriteFile(file, []byte(answered(t)(host.post("/host/backup", "password", "correct horse")).body), 0o600))
	restored := t.TempDir()
	succeeds(t, "restore", file, "--data", restored)
	if list := succeeds(t, "user", "list", "--data", restored); !strings.Contains(list, "Ada") {
		t.Error(list)
	}
}
