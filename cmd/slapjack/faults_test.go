package main

import (
	"database/sql"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"slapjack/handlers"
	"slapjack/store"
)

func (p *process) database() *sql.DB {
	db, err := sql.Open("sqlite", "file:"+filepath.Join(p.data, store.FileName)+"?_txlock=immediate&_pragma=busy_timeout(10000)")
	must(p.t, err)
	return db
}

// awaitSaved waits until a condition in SQL holds of the database.
func (p *process) awaitSaved(condition string) {
	db := p.database()
	defer db.Close()
	eventually(p.t, condition, func() (holds bool) {
		must(p.t, db.QueryRow(`SELECT `+condition).Scan(&holds))
		return holds
	})
}

const tablesWithMoves = `(SELECT count(*) FROM live_tables WHERE CAST(state AS TEXT) ->> '$.tape.log' IS NOT NULL)`

// openings has a first move for each game.
var openings = map[string]string{
	"slapjack": "1 play", "checkers": "1 move 11-15", "memory": "1 flip 3", "blackjack": "1 bet 50", "lucky7": "1 start",
}

func TestEveryGameGoesOnAfterARestart(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	p := startProcess(t)
	logs := func() (lengths string) {
		db := p.database()
		defer db.Close()
		must(t, db.QueryRow(`SELECT count(*) || ' ' || `+tablesWithMoves+` FROM games`).Scan(&lengths))
		return lengths
	}
	for round, stop := range []func(){p.terminate, func() { p.awaitSaved(tablesWithMoves + " = 10"); p.kill() }} {
		v := newPlayer(p.url)
		before := map[string]reply{}
		for _, rules := range handlers.Games() {
			table := ok(v.post("/tables", "game", string(rules.ID))).path
			before[table] = ok(v.post(table+"/moves", "move", openings[string(rules.ID)]))
		}
		stop()
		p.start()
		if got, want := logs(), fmt.Sprint("0 ", (round+1)*len(before)); got != want {
			t.Errorf("results and tables with moves: %s, want %s", got, want)
		}
		for table, was := range before {
			is := ok(v.get(table))
			old, _ := strconv.Atoi(was.attr("data-version"))
			current, _ := strconv.Atoi(is.attr("data-version"))
			if current <= old || is.attr("data-mine") != was.attr("data-mine") || was.attr("data-card") != "" && !strings.Contains(is.body, was.attr("data-card")) {
				t.Errorf("%s: version %d after %d, seats %q after %q", was.attr("data-game"), current, old, is.attr("data-mine"), was.attr("data-mine"))
			}
		}
	}
}

func TestPlayGoesOnWhileTheDatabaseCannotBeWritten(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	p := startProcess(t)
	v := newPlayer(p.url)
	table := ok(v.post("/tables")).path
	health := func(status int) {
		eventually(t, fmt.Sprint("/healthz answers ", status), func() bool { return ok(v.get("/healthz")).status == status })
	}
	health(http.StatusOK)

	db := p.database()
	defer db.Close()
	lock, err := db.Begin()
	must(t, err)
	if r := ok(v.post(table+"/moves", "move", "1 play", "move", "2 resign")); r.attr("data-winner") != "1" || !strings.Contains(r.body, "not saved yet") {
		t.Fatalf("the table does not say that the result is unsaved: %s", r.body)
	}
	health(http.StatusServiceUnavailable)
	if r := ok(v.post(table+"/moves", "move", "1 again", "move", "1 play")); r.attr("data-laid") != "1" {
		t.Fatalf("play does not go on: %s", r.body)
	}

	must(t, lock.Rollback())
	health(http.StatusOK)
	if strings.Count(ok(v.get("/history")).body, `data-result="win"`) != 1 || strings.Contains(ok(v.get(table)).body, "not saved yet") {
		t.Error("the result was not stored once")
	}
}

// HTTP/2 has a frame that ends a stream, so there a client can tell an end from a cut.
func TestShutdownEndsOpenStreams(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	p, v := startWithTLS(t, "--rate-limit", "off", "--log-format", "json")
	table := ok(v.post("/tables")).path
	var streams sync.WaitGroup
	for range 100 {
		response, err := v.client.Get(v.site + table + "/events") //nolint:bodyclose // below
		must(t, err)
		streams.Go(func() {
			defer response.Body.Close()
			if _, err := io.Copy(io.Discard, response.Body); err != nil || response.ProtoMajor != 2 {
				t.Errorf("a stream on %s was cut off, not ended: %v", response.Proto, err)
			}
		})
	}
	p.terminate()
	streams.Wait()
}

func TestALockedDatabaseShowsInHealthHoweverManyWait(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	p := startProcess(t)
	v := newPlayer(p.url)
	table := ok(v.post("/tables")).path
	ok(v.post(table+"/moves", "move", "1 play"))
	p.awaitSaved(tablesWithMoves + " = 1")
	db := p.database()
	defer db.Close()
	lock, err := db.Begin()
	must(t, err)

	var crowd sync.WaitGroup
	for range 12 {
		crowd.Go(func() {
			if r, err := newPlayer(p.url).post("/tables"); err != nil || r.status != http.StatusServiceUnavailable {
				t.Errorf("a new table was answered with %d, %v", r.status, err)
			}
		})
	}
	if r := ok(v.post(table+"/moves", "move", "2 resign")); !strings.Contains(r.body, "not saved yet") {
		t.Fatal("the table does not say that the result is unsaved")
	}
	if status := ok(v.get("/healthz")).status; status != http.StatusServiceUnavailable {
		t.Errorf("/healthz answers %d while the table says so", status)
	}
	crowd.Wait()

	must(t, p.cmd.Process.Signal(syscall.SIGTERM))
	if log := func() string { _ = p.cmd.Wait(); return p.log.String() }(); p.cmd.ProcessState.Success() ||
		!strings.Contains(log, "slapjack: 1 result is lost, and written to the log") || !strings.Contains(log, `outcomes="[win loss]"`) {
		t.Errorf("the shutdown does not report the loss:\n%s", log)
	}
	must(t, lock.Rollback())
}

func TestOneRejectedResultIsKeptAndStoredLater(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	p := startProcess(t)
	db := p.database()
	defer db.Close()
	_, err := db.Exec(`CREATE TRIGGER refuse BEFORE INSERT ON games WHEN new.game = 'memory' BEGIN SELECT raise(ABORT, 'no Memory'); END`)
	must(t, err)
	v := newPlayer(p.url)
	for _, game := range []string{"memory", "slapjack"} {
		ok(v.post(ok(v.post("/tables", "game", game)).path+"/moves", "move", openings[game], "move", "2 resign"))
	}
	wins := func() int { return strings.Count(ok(v.get("/history")).body, `data-result="win"`) }
	if status := ok(v.get("/healthz")).status; status != http.StatusOK || wins() != 1 {
		t.Fatalf("/healthz answers %d, with %d results stored", status, wins())
	}
	p.kill()
	_, err = db.Exec(`DROP TRIGGER refuse`)
	must(t, err)
	p.start()
	eventually(t, "the result is stored", func() bool { return wins() == 2 })
}

func TestAResetByTheHostEndsAnotherDevicesTurnAtOnce(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	p := startProcess(t)
	thief, ben := newPlayer(p.url), newPlayer(p.url)
	ok(thief.post("/signup", "name", "Ada", "password", "correct horse"))
	table := ok(thief.post("/tables", "opponent", "online")).path
	ok(ben.post(table + "/join"))
	ok(thief.post(table+"/moves", "move", "1 play"))
	succeeds(t, "user", "reset-password", "Ada", "--data", p.data)
	if r := ok(thief.post(table+"/moves", "move", "1 resign")); r.status != http.StatusForbidden || r.attr("data-phase") != "playing" {
		t.Errorf("status %d, and the game is %s", r.status, r.attr("data-phase"))
	}
}
