package main

import (
	"database/sql"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"slapjack/handlers"
	"slapjack/store"
)

var kills = flag.Int("kills", 3, "rounds of kill -9 in TestKillUnderLoad")

func (p *process) database() *sql.DB {
	db, err := sql.Open("sqlite", "file:"+filepath.Join(p.data, store.FileName)+"?_txlock=immediate&_pragma=busy_timeout(10000)")
	must(p.t, err)
	return db
}

// gambler finishes game after game at one table, and remembers which results were announced.
type gambler struct {
	*player
	table     string
	announced map[string]bool
	wins      int
}

var replayLink = regexp.MustCompile(`href="/games/(\w+)"`)

func (g *gambler) playUntilKilled(results *atomic.Int64) {
	for range 10_000 {
		r, err := g.post(g.table+"/moves", "move", "1 again", "move", "1 flip 0", "move", "1 flip 1", "move", "2 resign")
		if err != nil {
			return
		}
		if id := replayLink.FindStringSubmatch(r.body); id != nil {
			g.announced[id[1]] = true
			g.wins, _ = strconv.Atoi(r.attr("data-wins"))
			results.Add(1)
		}
	}
}

func TestKillUnderLoad(t *testing.T) {
	ok := answered(t)
	p := startProcess(t, "--rate-limit", "off")
	gamblers := make([]*gambler, 12)
	for i := range gamblers {
		g := &gambler{player: newPlayer(p.url), announced: map[string]bool{}}
		g.table = ok(g.post("/tables", "game", "memory")).path
		ok(g.post(g.table+"/moves", "move", "2 resign"))
		gamblers[i] = g
	}
	rng := rand.New(rand.NewPCG(1, 2))
	var results atomic.Int64
	for round := range *kills {
		var playing sync.WaitGroup
		for _, g := range gamblers {
			playing.Go(func() { g.playUntilKilled(&results) })
		}
		target := results.Load() + int64(20+rng.IntN(60))
		eventually(t, "enough games end", func() bool { return results.Load() >= target })
		p.kill()
		playing.Wait()
		p.start()

		for _, g := range gamblers {
			history := ok(g.get("/history.csv")).body
			for id := range g.announced {
				if n := strings.Count(history, id); n != 1 {
					t.Fatalf("round %d: an announced result is stored %d times", round, n)
				}
			}
			stored := strings.Count(history, ",win,")
			shown, _ := strconv.Atoi(ok(g.get(g.table)).attr("data-wins"))
			// One game may have been stored and not yet announced.
			if stored != shown || stored < g.wins || stored > g.wins+1 {
				t.Fatalf("round %d: %d wins announced, %d stored, %d shown", round, g.wins, stored, shown)
			}
			g.wins = stored
		}
		db := p.database()
		var verdict string
		must(t, db.QueryRow(`PRAGMA integrity_check`).Scan(&verdict))
		if must(t, db.Close()); verdict != "ok" {
			t.Fatalf("round %d: %s", round, verdict)
		}
	}
	t.Logf("%d kills, %d announced results, none lost or doubled", *kills, results.Load())
}

// openings has a first move for each game.
var openings = map[string]string{
	"slapjack": "1 play", "checkers": "1 move 11-15", "memory": "1 flip 3", "blackjack": "1 bet 50", "lucky7": "1 start",
}

func TestEveryGameGoesOnAfterARestart(t *testing.T) {
	ok := answered(t)
	p := startProcess(t)
	logs := func() (lengths string) {
		db := p.database()
		defer db.Close()
		must(t, db.QueryRow(`SELECT (SELECT count(*) FROM games) || ' ' || count(*) FROM live_tables WHERE CAST(state AS TEXT) ->> '$.tape.log' IS NOT NULL`).Scan(&lengths))
		return lengths
	}
	for round, stop := range []func(){p.terminate, func() { time.Sleep(time.Second); p.kill() }} {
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

func TestShutdownEndsOpenStreams(t *testing.T) {
	ok := answered(t)
	p := startProcess(t, "--rate-limit", "off", "--log-format", "json")
	v := newPlayer(p.url)
	table := ok(v.post("/tables")).path
	var streams sync.WaitGroup
	for range 100 {
		response, err := v.client.Get(p.url + table + "/events") //nolint:bodyclose // below
		must(t, err)
		streams.Go(func() {
			defer response.Body.Close()
			if _, err := io.Copy(io.Discard, response.Body); err != nil {
				t.Errorf("a stream was cut off, not ended: %v", err)
			}
		})
	}
	p.terminate()
	streams.Wait()
}
