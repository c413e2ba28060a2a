package room

import (
	"cmp"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table/match"
)

const (
	// LongestArena is in minutes.
	LongestArena = 120
	// Overtime is how long after the end a game under way may finish and count.
	Overtime = 2 * time.Minute
)

// arena is a set time in which whoever is free is paired at once. Times are on the room's clock.
type arena struct {
	Ends     time.Duration
	Entrants map[MemberID]*entrant
	// Finalists play off a tie for first place.
	Finalists []MemberID `json:",omitempty"`
	Champion  MemberID   `json:",omitempty"`
	Over      bool       `json:",omitempty"`
}

type entrant struct {
	Entry
	LastRival MemberID `json:",omitempty"`
	// Firsts is how many more games they have had the first seat in than the second.
	Firsts    int `json:",omitempty"`
	FreeSince time.Duration
}

func (r *Room) openArena() {
	r.Arena = &arena{Ends: r.Clock + r.Bill.Length, Entrants: map[MemberID]*entrant{}}
	for _, m := range r.Members {
		m.Resting = m.Resting || m.listed() && r.missing(m)
	}
	r.pair()
}

func (r *Room) entrant(id MemberID) *entrant {
	if r.Arena.Entrants[id] == nil {
		r.Arena.Entrants[id] = &entrant{FreeSince: r.Clock}
	}
	return r.Arena.Entrants[id]
}

func (r *Room) runArena() {
	a := r.Arena
	switch {
	case a.Over:
	case r.Clock < a.Ends:
		r.pair()
	case a.Finalists == nil:
		r.windUp()
	case len(r.Games) == 0:
		r.crown(a.Finalists)
	}
}

// onOffer is true of a game against a bot that has not been taken up. Its player is still free.
func (g *pairing) onOffer() bool { return g.Bots > 0 && !g.report.Begun }

func (r *Room) pair() {
	var free []Free
	othersComing := false
	for _, m := range r.all((*member).listed) {
		e, g := r.entrant(m.ID), r.gameOf(m)
		switch {
		case !m.available():
			e.FreeSince = r.Clock
		case g != nil && !g.onOffer():
			othersComing = true
		case g == nil && r.waitsForMate(m):
		default:
			free = append(free, Free{ID: m.ID, LastRival: e.LastRival, Points: e.Points, Waited: r.Clock - e.FreeSince})
		}
	}
	pairs, left := Pair(free, othersComing)
	for _, p := range pairs {
		if !r.leavesOffer(p[0].ID) || !r.leavesOffer(p[1].ID) {
			continue
		}
		first, second := p[0].ID, p[1].ID
		if r.entrant(first).Firsts > r.entrant(second).Firsts {
			first, second = second, first
		}
		r.entrant(first).Firsts++
		r.entrant(second).Firsts--
		r.Games = append(r.Games, &pairing{Members: []MemberID{first, second}})
	}
	for _, f := range left {
		if f.Waited >= LongestWait && r.gameOf(r.byID(f.ID)) == nil {
			r.Games = append(r.Games, &pairing{Members: []MemberID{f.ID}, Bots: 1})
		}
	}
}

// waitsForMate lets those who share a device take turns at it, the one who has waited longest first.
// They meet each other only if nobody plays at another device.
func (r *Room) waitsForMate(m *member) bool {
	mates := r.all(func(o *member) bool { return o.available() && o.home() == m.home() })
	if len(mates) == 1 {
		return false
	}
	if slices.ContainsFunc(mates, func(o *member) bool { return r.gameOf(o) != nil }) {
		return true
	}
	next := slices.MinFunc(mates, func(a, b *member) int { return cmp.Compare(r.entrant(a.ID).FreeSince, r.entrant(b.ID).FreeSince) })
	return next != m && len(mates) < len(r.all((*member).available))
}

// leavesOffer reports false if the member has just begun the game against a bot.
func (r *Room) leavesOffer(id MemberID) bool {
	g := r.gameOf(r.byID(id))
	return g == nil || r.withdraw(g)
}

func (r *Room) countInArena(g *pairing, report match.Report) {
	a := r.Arena
	if a.Finalists != nil {
		if decided(report.Result) && report.Result.Winner() == 2 {
			slices.Reverse(a.Finalists)
		}
		return
	}
	for i, id := range g.Members {
		m, e := r.byID(id), r.entrant(id)
		e.FreeSince = r.Clock
		if m == nil {
			continue
		}
		if report.Seats != nil && (report.Seats[i].Absent || report.Seats[i].Left) {
			m.Resting = true
		}
		if !decided(report.Result) {
			continue
		}
		var rival MemberID
		if g.Bots == 0 {
			rival = g.Members[1-i]
			e.LastRival = rival
		}
		score := report.Result.Scores[i]
		points := e.Count(score, rival)
		if rival == 0 {
			m.Evening.add(game.None, points)
		} else {
			m.Evening.add(score.Outcome, points)
		}
	}
}

// windUp waits for the last games, and then finds the champion or has a tie played off.
func (r *Room) windUp() {
	for _, g := range slices.Clone(r.Games) {
		if g.Bots > 0 || g.table == nil {
			r.withdraw(g)
		}
	}
	if r.Clock >= r.Arena.Ends+Overtime {
		r.callOffGames()
	}
	if len(r.Games) > 0 {
		return
	}
	leaders := r.leaders()
	if len(leaders) < 2 {
		r.crown(leaders)
	} else {
		r.Arena.Finalists = leaders
		r.Games = []*pairing{{Members: slices.Clone(leaders)}}
		r.touch()
	}
}

func (r *Room) arenaStandings() []Placed {
	return ArenaStandings(r.listedIDs(), func(id MemberID) Entry {
		e := r.Arena.Entrants[id]
		if e != nil {
			return e.Entry
		}
		return Entry{}
	}, r.Arena.Champion)
}

func (r *Room) leaders() []MemberID {
	if r.Arena.Finalists != nil {
		return r.Arena.Finalists
	}
	return r.topTwo()
}

// topTwo is the Leaders among those for whom a game has counted.
func (r *Room) topTwo() []MemberID {
	return Leaders(slices.DeleteFunc(r.arenaStandings(), func(p Placed) bool {
		e := r.Arena.Entrants[p.ID]
		return e == nil || e.Games == 0
	}))
}

// crown ends the arena. The first of the candidates who is still in the room is its champion.
// There is none if no game has counted.
func (r *Room) crown(candidates []MemberID) {
	r.Arena.Over = true
	r.used()
	for _, id := range slices.Concat(candidates, r.topTwo()) {
		m := r.byID(id)
		if m != nil {
			r.Arena.Champion = id
			m.Evening.Titles++
			return
		}
	}
}
