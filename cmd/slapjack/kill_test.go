package main

import (
	"database/sql"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
)

var kills = flag.Int("kills", 3, "rounds of kill -9 in TestEveryFeatureAtOnceThroughKills")

// victim is someone who is busy when the server is killed, and then checks what they were told.
type victim interface {
	workUntilKilled()
	check(t *testing.T, db *sql.DB)
}

// gambler finishes game after game at one table, and remembers which results were announced.
type gambler struct {
	*player
	table     string
	announced []string
	results   *atomic.Int64
	id, wins  int
}

var replayLink = regexp.MustCompile(`href="/games/(\w+)"`)

func (g *gambler) workUntilKilled() {
	for range 10_000 {
		r, err := g.post(g.table+"/moves", "move", "1 again", "move", "1 flip 0", "move", "1 flip 1", "move", "2 resign")
		if err != nil {
			return
		}
		if id := replayLink.FindStringSubmatch(r.body); id != nil {
			g.announced = append(g.announced, id[1])
			g.wins, _ = strconv.Atoi(r.attr("data-wins"))
			g.results.Add(1)
		}
	}
}

func count(t *testing.T, db *sql.DB, query string, args ...any) (n int) {
	t.Helper()
	must(t, db.QueryRow(query, args...).Scan(&n))
	return n
}

func (g *gambler) check(t *testing.T, db *sql.DB) {
	const winner = `SELECT player_id FROM seats JOIN games ON id = game_id WHERE public_id = ? AND outcome = 'win'`
	for _, id := range g.announced {
		g.id = count(t, db, winner, id)
	}
	stored := count(t, db, `SELECT count(*) FROM seats WHERE player_id = ? AND player_id > 0 AND outcome = 'win'`, g.id)
	shown, _ := strconv.Atoi(answered(t)(g.get(g.table)).attr("data-wins"))
	// One game may have been stored and not yet announced.
	if stored != shown || stored < g.wins || stored > g.wins+1 {
		t.Fatalf("%d wins announced, %d stored, %d shown", g.wins, stored, shown)
	}
	g.wins, g.announced = stored, nil
}

// evening is a room that plays round after round. Its points must be those of its stored games.
type evening struct {
	class []*pupil
	rng   *rand.Rand
}

func (e *evening) workUntilKilled() {
	for range 10_000 {
		for _, p := range e.class {
			s, err := p.step(e.rng)
			if err == nil && s.Phase == "gathering" {
				_, err = e.class[0].post(p.room+"/play", "game", "checkers")
			}
			if err != nil {
				return
			}
		}
	}
}

func (e *evening) check(t *testing.T, db *sql.DB) {
	var s roomState
	eventually(t, "the room finishes its round", func() bool {
		for _, p := range e.class {
			_, err := p.step(e.rng)
			must(t, err)
		}
		s, _ = e.class[0].look()
		return s.Phase == "gathering"
	})
	for _, p := range e.class {
		if want := 2 * count(t, db, `SELECT count(*) FROM seats WHERE alias = ? AND outcome = 'win'`, p.name); s.points()[p.name] != want {
			t.Fatalf("%s has %d points, and %d by their results", p.name, s.points()[p.name], want)
		}
	}
}

// teacher makes an account and renames it, again and again, and remembers what was confirmed.
type teacher struct {
	*player
	serial    int
	confirmed atomic.Int64
	names     []string
}

var playerLink = regexp.MustCompile(`/host/players/\d+`)

func (h *teacher) workUntilKilled() {
	for range 10_000 {
		h.serial++
		name := fmt.Sprint("New ", h.serial, ".")
		r, err := h.post("/host/players", "name", name)
		if err == nil {
			r, err = h.get("/host/players?q=" + url.QueryEscape(name))
		}
		for page, i := playerLink.FindString(r.body), 0; err == nil && i < 5; i++ {
			name = fmt.Sprint("Kept ", h.serial, ".", i)
			r, err = h.post(page+"/rename", "name", name)
			if err == nil && r.status == http.StatusOK {
				h.names = append(h.names, name)
				h.confirmed.Add(1)
			}
		}
		if err != nil {
			return
		}
	}
}

func (h *teacher) check(t *testing.T, db *sql.DB) {
	for _, name := range h.names {
		if count(t, db, `SELECT count(*) FROM deeds WHERE detail = ?`, name) != 1 {
			t.Fatalf("the renaming to %s is not logged once", name)
		}
	}
	h.names = nil
	if n := count(t, db, `SELECT count(*) FROM players p WHERE password_hash IS NOT NULL AND NOT host AND name NOT LIKE 'Wanderer%'
		AND name IS NOT (SELECT iif(detail = '', subject, detail) FROM deeds WHERE player_id = p.id ORDER BY id DESC LIMIT 1)`); n > 0 {
		t.Fatalf("%d accounts are not as the log has them", n)
	}
}

// awaitCount fails only if a count stops rising, so a slow machine is not taken for a server that hangs.
func awaitCount(t *testing.T, what string, count *atomic.Int64, wanted int64) {
	t.Helper()
	for last := count.Load(); last < wanted; last = count.Load() {
		eventually(t, what, func() bool { return count.Load() > last })
	}
}

func TestEveryFeatureAtOnceThroughKills(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	p := startProcess(t, "--rate-limit", "off")
	var results atomic.Int64
	host := &teacher{player: p.becomeHost("Ada")}
	victims := []victim{host, &evening{gatherClass(t, p.url, 4), rand.New(rand.NewPCG(3, 4))}}
	db := p.database()
	defer db.Close()
	// A connection that stayed open would spare the server its recovery.
	db.SetMaxIdleConns(0)
	for range 4 {
		g := &gambler{player: newPlayer(p.url), results: &results}
		g.table = ok(g.post("/tables", "game", "memory")).path
		g.announced, g.wins = replayLink.FindStringSubmatch(ok(g.post(g.table+"/moves", "move", "1 flip 0", "move", "2 resign")).body)[1:], 1
		victims = append(victims, g)
	}
	wanderers := []*wanderer{newWanderer(t, p.url, 1), newWanderer(t, p.url, 2)}
	wanderers[1].serial = len(errands) / 2
	victims = append(victims, wanderers[0], wanderers[1])
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range *kills {
		var working sync.WaitGroup
		for _, v := range victims {
			working.Go(v.workUntilKilled)
		}
		games, renamings := results.Load()+int64(20+rng.IntN(60)), host.confirmed.Load()+int64(1+rng.IntN(5))
		errandsDone := wanderers[0].finished.Load() + int64(len(errands))
		awaitCount(t, "another errand is done", &wanderers[0].finished, errandsDone)
		awaitCount(t, "another renaming is confirmed", &host.confirmed, renamings)
		awaitCount(t, "another result is announced", &results, games)
		p.kill()
		working.Wait()
		p.start()
		for _, v := range victims {
			v.check(t, db)
		}
		if (*kills-round)%25 == 1 && count(t, db, `SELECT count(*) FROM pragma_integrity_check WHERE integrity_check <> 'ok'`) > 0 {
			t.Fatalf("round %d: the database is damaged", round)
		}
	}
	checkTotals(t, db)
	t.Logf("%d kills; %d announced results, %d games in a room and %d confirmed renamings, none lost or doubled",
		*kills, results.Load(), count(t, db, `SELECT count(*) / 2 FROM seats WHERE alias LIKE 'Pupil%'`), host.confirmed.Load())
}
