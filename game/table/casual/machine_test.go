package casual_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/lucky7"
	"slapjack/game/memory"
	"slapjack/game/slapjack"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/game/table/tabletest"
)

var browsers = []table.Browser{"ada", "ben", "cy", "dee", "eli"}

// machine does things to one table at random, and keeps its own account of who is there.
type machine struct {
	*tabletest.House
	rng   *rand.Rand
	code  table.Code
	pages map[table.Browser]*table.Watch
	// heard is when each browser last made a request or closed its page.
	heard map[table.Browser]time.Time
	// results has the outcomes of each game that was announced with a replay, by player.
	results map[game.PlayerID]map[string]game.Outcome
	done    []string
}

func TestSeatsPresenceAndLeavingHoldTogether(t *testing.T) {
	for seed := range uint64(30) {
		run(t, func(h *tabletest.House) {
			rules := []*game.Rules{slapjack.Rules, lucky7.Rules, memory.Rules}[seed%3]
			m := &machine{
				House: h, rng: rand.New(rand.NewPCG(seed, 0)), pages: map[table.Browser]*table.Watch{},
				heard: map[table.Browser]time.Time{"ada": time.Now()}, results: map[game.PlayerID]map[string]game.Outcome{},
			}
			m.code = set(h, rules, table.Mixed(h.Sitters("ada", 1), 2+int(seed%4), 0, ""))
			defer func() {
				if h.Failed() {
					h.Logf("seed %d: %s", seed, strings.Join(m.done, "; "))
				}
			}()
			for range 150 {
				m.step()
				if !m.open() {
					break
				}
				m.check()
			}
			m.checkHistory()
		})
	}
}

func (m *machine) open() bool {
	_, found := m.Find(m.code)
	return found
}

func (m *machine) step() {
	b := browsers[m.rng.IntN(len(browsers))]
	s := m.Look(m.code, b)
	action := m.rng.IntN(12)
	m.done = append(m.done, fmt.Sprint(b, " ", action))
	switch {
	case action == 0:
		tabletest.Pass([]time.Duration{time.Second, 12 * time.Second, 35 * time.Second}[m.rng.IntN(3)])
	case action == 1 && m.pages[b] == nil:
		m.pages[b] = m.Watch(m.code, b)
	case action == 1:
		m.pages[b].Close()
		m.pages[b], m.heard[b] = nil, time.Now()
	case len(s.Mine) == 0:
		m.heard[b] = time.Now()
		tabletest.Want(m, "seated if a seat was on offer", m.Join(m.code, b) == nil, s.Joinable)
	case action == 2:
		m.heard[b] = time.Now()
		if err := casual.SitBeside(m.Table(m.code), m.Sitters(b, 2)[1]); !errors.Is(err, table.ErrNoFreeSeat) {
			m.Must(err)
		}
	default:
		verbs := []string{"leave", "resign", "again", "again", "claim", "start", "start", "addbot easy", "free 2", "play", "slap", "flip 3"}
		line := fmt.Sprint(s.Mine[0], " ", verbs[m.rng.IntN(len(verbs))])
		if _, err := s.Rules.Verbs.Parse(line); err == nil {
			m.done = append(m.done, line)
			m.heard[b] = time.Now()
			m.Play(m.code, b, line)
		}
	}
}

func (m *machine) check() {
	s := m.Look(m.code, "")
	var players []game.PlayerID
	var emblems []string
	for i, seat := range s.Seats {
		if seat.Free {
			tabletest.Want(m, "stage with a free seat", s.Stage, table.Short)
			continue
		}
		tabletest.Want(m, "an emblem twice", slices.Contains(emblems, seat.Emblem), false)
		emblems = append(emblems, seat.Emblem)
		if seat.Bot {
			continue
		}
		tabletest.Want(m, "people before bots", len(players), i)
		tabletest.Want(m, "a player twice", slices.Contains(players, seat.Player.ID), false)
		players = append(players, seat.Player.ID)
		if s.Replay != "" {
			m.note(seat.Player.ID, s.Replay, s.Result.Scores[i].Outcome)
		}
	}
	tabletest.Want(m, "no larger than the game allows", len(emblems)+s.Vacant <= s.Rules.MostSeats, true)
	for _, b := range browsers {
		m.checkBrowser(b)
	}
}

func (m *machine) checkBrowser(b table.Browser) {
	s := m.Look(m.code, b)
	tabletest.Want(m, "found by its browser", m.Sits(b, m.Table(m.code)), len(s.Mine) > 0)
	for _, n := range s.Mine {
		away := s.Seats[n-1].Away
		if m.pages[b] != nil {
			tabletest.Want(m, "away with a page open", away, false)
		} else if time.Since(m.heard[b]) >= 10*time.Second {
			tabletest.Want(m, "away after a silence", away, true)
		}
	}
	for _, rival := range s.Absent {
		tabletest.Want(m, "a claim against someone who is here", s.Seats[rival-1].Away && !s.Holds(rival), true)
	}
}

func (m *machine) note(player game.PlayerID, id string, outcome game.Outcome) {
	if m.results[player] == nil {
		m.results[player] = map[string]game.Outcome{}
	}
	m.results[player][id] = outcome
}

// checkHistory finds every result that was announced stored, through a crash.
func (m *machine) checkHistory() {
	m.CrashAndRestart()
	for player, announced := range m.results {
		for id, outcome := range announced {
			g, err := m.DB.Game(m.Context(), id)
			m.Must(err)
			tabletest.Want(m, "stored outcome", g.Seats[g.SeatOf(player)-1].Outcome, outcome)
		}
	}
}
