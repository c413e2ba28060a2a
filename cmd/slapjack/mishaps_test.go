package main

import (
	"database/sql"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"slapjack/store"
)

func TestClosingTheTerminalLeavesEverythingInTheDatabaseFile(t *testing.T) {
	// A child inherits a signal that is ignored, as this one is under nohup, but not one that is caught.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	ok := answered(t)
	p := startProcess(t)
	signal.Reset(syscall.SIGHUP)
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
	for p.out.Scan() {
		if strings.HasPrefix(p.out.Text(), "Days") {
			break
		}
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

func TestStoppingIsBoundedWhileTheDatabaseIsLocked(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	p := startProcess(t, "--rate-limit", "off")
	var openers []*pupil
	for range 20 {
		opener := gatherClass(t, p.url, 2)[0]
		ok(opener.post(opener.room+"/play", "game", "checkers", "format", "arena"))
		openers = append(openers, opener)
	}
	v := newPlayer(p.url)
	table := ok(v.post("/tables")).path
	db := p.database()
	defer db.Close()
	lock, err := db.Begin()
	must(t, err)
	defer lock.Rollback() //nolint:errcheck // it wrote nothing
	var asking sync.WaitGroup
	for _, opener := range openers {
		asking.Go(func() { _, _ = opener.post(opener.room + "/lock") }) // it may be cut off
	}
	ok(v.post(table+"/moves", "move", "1 play", "move", "2 resign"))

	must(t, p.cmd.Process.Signal(syscall.SIGTERM))
	if p.cmd.Wait() == nil || !strings.Contains(p.log.String(), "a result is lost") || strings.Contains(p.log.String(), "stopped without saving everything") {
		t.Error("the server did not give up by itself before its last moment, naming the lost result")
	}
	asking.Wait()
}

func TestAnOpenPageTakesARestoredTableAsNewer(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	p := startProcess(t)
	v, backup := newPlayer(p.url), filepath.Join(t.TempDir(), "backup.db")
	table := ok(v.post("/tables")).path
	version := func() int64 {
		n, err := strconv.ParseInt(ok(v.get(table)).attr("data-version"), 10, 64)
		must(t, err)
		return n
	}
	p.awaitSaved(`EXISTS (SELECT 1 FROM live_tables)`)
	succeeds(t, "backup", backup, "--data", p.data)
	for range 2 {
		p.terminate()
		p.start()
	}
	onThePage := version()
	p.terminate()
	// Each start can put a version up to a second ahead of the clock, which no person restores within.
	eventually(t, "the clock has caught up", func() bool { return time.Now().UnixMicro() > onThePage })
	succeeds(t, "restore", backup, "--data", p.data)
	p.start()
	if restored := version(); restored <= onThePage {
		t.Errorf("the page has version %d, and the restored table %d", onThePage, restored)
	}
}

func TestReviewingALongEndingLeavesFewThreads(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	metrics := freeAddr(t)
	v := newPlayer(startProcess(t, "--metrics-addr", metrics).url)
	twoKings := `[FEN "B:WK32:BK1"] ` + strings.Repeat("1-5 32-28 5-1 28-32 ", 150) + "*"
	review := ok(v.post("/checkers/import", "pdn", twoKings)).path + "/review"
	eventually(t, "the review is done", func() bool {
		status := ok(v.get(review)).status
		if status >= http.StatusBadRequest {
			t.Fatalf("%s answers %d", review, status)
		}
		return status == http.StatusOK
	})
	_, rest, _ := strings.Cut(ok(newPlayer("http://"+metrics).get("/metrics")).body, "\ngo_threads ")
	var threads int
	_, err := fmt.Sscan(rest, &threads)
	must(t, err)
	if threads > 2*runtime.GOMAXPROCS(0)+16 {
		t.Errorf("%d threads", threads)
	}
}
