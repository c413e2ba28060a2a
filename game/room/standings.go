package room

import (
	"cmp"
	"slices"

	"slapjack/game"
)

// Tally is what a member has done in an evening, or in an arena.
type Tally struct {
	Points int `json:",omitempty"`
	Games  int `json:",omitempty"`
	Wins   int `json:",omitempty"`
	// Titles counts the arenas won.
	Titles int `json:",omitempty"`
}

func (t *Tally) add(outcome game.Outcome, points int) {
	t.Points += points
	t.Games++
	if outcome == game.Win {
		t.Wins++
	}
}

// TablePoints is one for each seat that a seat finished ahead of, and one more for winning.
func TablePoints(scores []game.Score, seat int) (points int) {
	for _, other := range scores {
		if scores[seat].Placing() < other.Placing() {
			points++
		}
	}
	if scores[seat].Outcome == game.Win {
		points++
	}
	return points
}

// Entry is a member's run in an arena.
type Entry struct {
	Tally
	// Streak counts wins in a row.
	Streak int              `json:",omitempty"`
	Beaten map[MemberID]int `json:",omitempty"`
}

// OnFire tells whether the next game counts double.
func (e *Entry) OnFire() bool { return e.Streak >= 2 }

// Count adds a game against a rival, or with none against a bot, and returns its points. A bot
// neither makes nor breaks a streak, and a win over one breaks no tie.
func (e *Entry) Count(score game.Score, rival MemberID) (points int) {
	won := score.Outcome == game.Win
	switch {
	case won && rival != 0:
		points = 2
	case won, score.Outcome == game.Draw && !score.Hasty && rival != 0:
		points = 1
	}
	if rival == 0 {
		e.add(game.None, points)
		return points
	}
	if e.OnFire() {
		points *= 2
	}
	e.add(score.Outcome, points)
	if !won {
		e.Streak = 0
		return points
	}
	e.Streak++
	if e.Beaten == nil {
		e.Beaten = map[MemberID]int{}
	}
	e.Beaten[rival]++
	return points
}

// Placed is a member and their place, which equals share.
type Placed struct {
	ID    MemberID
	Place int
}

// rank orders members by their figures, the highest first, and equals by who came first.
func rank(ids []MemberID, figures func(MemberID) [4]int) []Placed {
	type row struct {
		id      MemberID
		figures [4]int
	}
	rows := make([]row, len(ids))
	for i, id := range ids {
		rows[i] = row{id, figures(id)}
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Or(slices.Compare(b.figures[:], a.figures[:]), cmp.Compare(a.id, b.id)) })
	placed := make([]Placed, len(rows))
	for i, row := range rows {
		placed[i] = Placed{row.id, i + 1}
		if i > 0 && row.figures == rows[i-1].figures {
			placed[i].Place = placed[i-1].Place
		}
	}
	return placed
}

// ArenaStandings goes by points, then wins, then the points of the rivals beaten. A champion stands alone.
func ArenaStandings(ids []MemberID, entry func(MemberID) Entry, champion MemberID) []Placed {
	return rank(ids, func(id MemberID) [4]int {
		e := entry(id)
		figures := [4]int{0, e.Points, e.Wins, 0}
		if id == champion {
			figures[0] = 1
		}
		for rival, times := range e.Beaten {
			figures[3] += times * entry(rival).Points
		}
		return figures
	})
}

// Leaders is the first of some standings, and with them the next to have joined if the place is shared.
func Leaders(standings []Placed) (ids []MemberID) {
	for _, p := range standings[:min(2, len(standings))] {
		if p.Place == 1 {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

func (r *Room) listedIDs() (ids []MemberID) {
	for _, m := range r.all((*member).listed) {
		ids = append(ids, m.ID)
	}
	return ids
}

func (r *Room) eveningStandings() []Placed {
	return rank(r.listedIDs(), func(id MemberID) [4]int {
		t := r.byID(id).Evening
		return [4]int{t.Points, t.Titles}
	})
}

// scored is true once a game has counted.
func (r *Room) scored() bool {
	return r.find(func(m *member) bool { return m.Evening.Games > 0 }) != nil
}

// evening is the standings as history keeps them, or nil if there are none. A group also keeps who
// was there for games that score nothing.
func (r *Room) evening() *game.Evening {
	if !r.scored() && (r.Group() == 0 || r.Rounds == 0) {
		return nil
	}
	e := &game.Evening{ID: r.EveningID, Group: cmp.Or(r.Group(), r.Kept)}
	for _, m := range r.all(func(m *member) bool { return m.Host }) {
		e.Hosts = append(e.Hosts, m.Player.ID)
	}
	for _, p := range r.eveningStandings() {
		m := r.byID(p.ID)
		e.Standings = append(e.Standings, game.Standing{
			Player: m.Player.ID, Name: m.Text, Place: p.Place, Points: m.Evening.Points, Games: m.Evening.Games, Wins: m.Evening.Wins, Titles: m.Evening.Titles,
		})
	}
	return e
}
