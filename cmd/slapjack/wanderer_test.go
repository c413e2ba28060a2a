package main

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"sync/atomic"
	"testing"
)

// wanderer is two accounts who try one feature after another, with whatever guests they need.
// No answer that they get may be the server's own failure.
type wanderer struct {
	one, other *player
	name       string
	rng        *rand.Rand
	// serial counts the errands begun, and finished those that met no dead server.
	serial   int
	finished atomic.Int64
	// dead is set from a request that got no answer until the next start.
	dead     bool
	failures []string
}

const wanderersPassword = "a long password"

func newWanderer(t *testing.T, site string, seed uint64) *wanderer {
	w := &wanderer{one: newPlayer(site), other: newPlayer(site), name: fmt.Sprint("Wanderer ", seed), rng: rand.New(rand.NewPCG(seed, 5))}
	answered(t)(w.one.post("/signup", "name", w.name, "password", wanderersPassword))
	answered(t)(w.other.post("/signup", "name", w.name+"b", "password", wanderersPassword))
	return w
}

func (w *wanderer) note(r reply, err error) reply {
	w.dead = w.dead || err != nil
	if r.status >= http.StatusInternalServerError {
		w.failures = append(w.failures, fmt.Sprint(r.path, ": ", r.status))
	}
	return r
}

func (w *wanderer) play(p *player, table string, moves ...string) (last reply) {
	for _, move := range moves {
		last = w.note(p.post(table+"/moves", "move", move))
	}
	return last
}

func (w *wanderer) guest() *player { return newPlayer(w.one.site) }

var guestField = regexp.MustCompile(`name="guest" value="(\d+)"`)

var errands = []func(w *wanderer){
	func(w *wanderer) { // a party at one keyboard
		table := w.note(w.one.post("/tables", "game", "slapjack", "seats", "4", "bots", "1")).path
		w.play(w.one, table, "1 start", "1 play", "2 slap", "2 resign", "3 resign", "1 resign", "1 leave")
	},
	func(w *wanderer) { // a bot at any game
		table := w.note(w.other.post("/tables", "game", []string{"slapjack", "lucky7", "memory", "checkers"}[w.rng.IntN(4)], "opponent", "bot")).path
		w.play(w.other, table, "1 start", "1 play", "1 flip 0", "1 move 11-15", "1 resign", "1 leave")
	},
	func(w *wanderer) {
		w.play(w.one, w.note(w.one.post("/tables", "game", "blackjack")).path, "1 bet 50", "1 insure no", "1 stand", "1 leave")
	},
	func(w *wanderer) { // a rated challenge, live or by days, and its review
		sent := w.note(w.one.post("/challenges", "name", w.name+"b", "game", "checkers", "days", []string{"0", "3"}[w.rng.IntN(2)])).path
		table := w.note(w.other.post(sent, "answer", "accept")).path
		w.play(w.other, table, "1 move 11-15")
		if replay := replayLink.FindStringSubmatch(w.play(w.one, table, "2 move 22-18", "2 resign").body); replay != nil {
			w.note(w.one.get("/games/" + replay[1] + "/review"))
		}
	},
	func(w *wanderer) { // an arena with a guest
		guest := w.guest()
		room := w.note(w.one.post("/rooms")).path
		w.note(guest.post(room+"/join", "name", "Visitor"))
		w.note(w.one.post(room+"/play", "game", "memory", "format", "arena"))
		state, _ := (&pupil{player: guest, room: room}).look() // a dead server has no table
		w.play(guest, state.Table, w.note(guest.get(state.Table)).attr("data-mine")+" resign")
		w.note(w.one.post(room + "/end"))
		w.note(w.one.post(room + "/end"))
	},
	func(w *wanderer) { // a guest who plays, signs in, and takes the games along
		guest := w.guest()
		w.play(guest, w.note(guest.post("/tables", "game", "memory")).path, "1 flip 0", "2 resign")
		w.play(guest, w.note(guest.post("/daily", "game", "memory")).path, "1 flip 0", "1 leave")
		if offer := guestField.FindStringSubmatch(w.note(guest.post("/signin", "name", w.name, "password", wanderersPassword)).body); offer != nil {
			w.note(guest.post("/account/guests", "guest", offer[1]))
		}
	},
	func(w *wanderer) { // an account that is deleted in the middle of its second game
		rival := w.guest()
		w.note(rival.post("/signup", "name", fmt.Sprint(w.name, ".", w.serial), "password", wanderersPassword))
		table := w.note(w.one.post("/tables", "opponent", "online")).path
		w.note(rival.post(table + "/join"))
		w.play(w.one, table, "1 play")
		w.play(rival, table, "2 play", "2 resign", "2 again")
		w.play(w.one, table, "1 again", "1 play")
		w.note(rival.post("/account/delete", "password", wanderersPassword))
	},
	func(w *wanderer) { // reading
		for _, path := range []string{"/", "/history", "/history.csv", "/leaderboard", "/players/" + w.name, "/daily", "/trainer", "/blackjack", "/checkers/puzzles"} {
			w.note(w.one.get(path))
		}
		w.note(w.one.post("/account/export", "password", wanderersPassword))
	},
}

func (w *wanderer) workUntilKilled() {
	for w.dead = false; !w.dead && w.serial < 10_000; w.serial++ {
		errands[w.serial%len(errands)](w)
		if !w.dead {
			w.finished.Add(1)
		}
	}
}

func (w *wanderer) check(t *testing.T, _ *sql.DB) {
	if len(w.failures) > 0 {
		t.Fatalf("the server failed: %v", w.failures)
	}
}

// totalsAndRows pairs each kind of running total with the same figures counted from the games.
var totalsAndRows = map[string][2]string{
	"tallies": {
		`SELECT player_id, game, opponent, wins, losses, draws, played FROM tallies WHERE game <> ''`,
		`SELECT player_id, g.game, opponent, sum(outcome = 'win'), sum(outcome = 'loss'), sum(outcome = 'draw'), count(*)
		FROM seats JOIN games g ON g.id = game_id JOIN players p ON p.id = player_id WHERE gone IS NULL GROUP BY 1, 2, 3`,
	},
	"tallies of all games": {
		`SELECT player_id, opponent, wins, played FROM tallies WHERE game = ''`,
		`SELECT player_id, opponent, sum(wins), sum(played) FROM tallies WHERE game <> '' GROUP BY 1, 2`,
	},
	"rivalries": {
		`SELECT player_id, rival_id, sum(played) FROM rivalries WHERE game = '' GROUP BY 1, 2`,
		`SELECT a.player_id, b.player_id, count(DISTINCT a.game_id) FROM seats a JOIN seats b ON b.game_id = a.game_id AND b.player_id <> a.player_id
		JOIN players p ON p.id = a.player_id WHERE gone IS NULL GROUP BY 1, 2`,
	},
	"ratings": {
		`SELECT player_id, game, played FROM ratings`,
		`SELECT player_id, game, count(*) FROM seats JOIN players p ON p.id = player_id WHERE gone IS NULL AND rating_gain IS NOT NULL GROUP BY 1, 2`,
	},
}

func checkTotals(t *testing.T, db *sql.DB) {
	eventually(t, "the work on whole histories is done", func() bool { return count(t, db, `SELECT count(*) FROM chores`) == 0 })
	for what, q := range totalsAndRows {
		if count(t, db, `SELECT count(*) FROM (`+q[0]+`)`) == 0 {
			t.Errorf("there are no %s to check", what)
		}
		differences := `SELECT (SELECT count(*) FROM (` + q[0] + ` EXCEPT ` + q[1] + `)) + (SELECT count(*) FROM (` + q[1] + ` EXCEPT ` + q[0] + `))`
		if n := count(t, db, differences); n > 0 {
			t.Errorf("%d rows of the %s differ from the games", n, what)
		}
	}
	if n := count(t, db, `SELECT count(*) FROM set_aside`); n > 0 {
		t.Errorf("%d things were set aside", n)
	}
}
