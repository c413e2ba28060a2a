package table

import (
	"slapjack/game"
	"slapjack/game/table/seats"
)

// Match is how the best of several games between two seats stands. The zero Match is none.
type Match struct {
	// Needed is how many games win it.
	Needed int
	Winner game.Seat
}

func (g *Game) match() Match {
	bestOf := g.Tape.Options.BestOf()
	if bestOf < 2 || g.Places() != 2 || g.Format.Terms().ForPoints {
		return Match{}
	}
	needed := bestOf/2 + 1
	return Match{Needed: needed, Winner: g.First(func(s *seats.Seat) bool { return s.MatchWins >= needed })}
}

// countDuel follows a recorded game. One that was won by a rival's leaving counts for no match.
func (g *Game) countDuel(winner game.Seat) {
	if len(g.Seats) != 2 || winner == game.Nobody {
		return
	}
	s := g.At(winner)
	s.Lifetime++
	if g.match().Needed > 0 && !g.Any(func(s *seats.Seat) bool { return s.Left }) {
		s.MatchWins++
	}
}

// Contender is one of two seats: a player, or a bot of a level.
type Contender struct {
	Player game.PlayerID
	Bot    game.Level
}

func (g *Game) pair() (pair [2]Contender, isPair bool) {
	if len(g.Seats) != 2 {
		return pair, false
	}
	for i, s := range g.Seats {
		pair[i] = Contender{s.Player.ID, s.Level}
	}
	return pair, true
}

// Pair tells who sits at a table of two. The first is never a bot while the second is a person.
func (t *Table) Pair() (pair [2]Contender, isPair bool) {
	t.locked(func(g *Game) { pair, isPair = g.pair() })
	return pair, isPair
}

// NotePair brings a pair's lifetime wins over each other up to date, if they are still seated so.
func (t *Table) NotePair(pair [2]Contender, wins [2]int) {
	t.Tell(func(g *Game) {
		seated, _ := g.pair()
		for i, s := range g.Seats {
			// The caller may have read the score before this table's latest game was stored.
			if seated == pair && wins[i] > s.Lifetime {
				s.Lifetime = wins[i]
				g.Changed()
				g.Save()
			}
		}
	})
}

// Previous is a table's last recorded game, with its seats as they were then.
type Previous struct {
	ID      string
	Result  game.Result
	Honours []game.Honours
	Seats   []SeatView
	Match   Match
}

func (g *Game) keepAsPrevious() {
	g.previous = &Previous{ID: g.GameID, Result: *g.Result, Match: g.match()}
	for i := range g.Seats {
		g.previous.Seats = append(g.previous.Seats, g.seatView(game.Seat(i+1), ""))
	}
}

// clearForDeal is for just before a deal. A result's honours are known only by then.
func (g *Game) clearForDeal() {
	if g.previous != nil && g.previous.ID == g.GameID {
		g.previous.Honours = g.Honours
	}
	if g.match().Winner != game.Nobody {
		g.ForgetMatch()
	}
}
