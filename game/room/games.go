package room

import (
	"maps"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/game/table/match"
)

const (
	// skippedAfter is how long someone must have been away for a round to begin without them.
	skippedAfter = 5 * time.Minute
	// tablesRemembered is how many of a member's last tables lead back to the room.
	tablesRemembered = 4
)

// Bill is what the host has chosen to play.
type Bill struct {
	Game    game.ID
	Choices map[string]string
	// Seats is the size of the largest table, and Bots how many of each table's seats bots take.
	Seats, Bots int
	// Length makes it an arena.
	Length time.Duration
}

// Tables is the most that a bill starts with, for some players.
func (b Bill) Tables(players int) int { return len(TableSizes(players, b.Seats-b.Bots)) }

// pairing is one table's game. It has no table until the room can make one.
type pairing struct {
	// Members are in the order of their seats, and bots follow them.
	Members []MemberID
	Bots    int
	Table   table.Code
	GameID  string

	table *table.Table
	// known says that the room was stored with this table, so its players can be sent there.
	known  bool
	report match.Report
}

func (r *Room) playing() bool { return len(r.Games) > 0 || r.Arena != nil && !r.Arena.Over }

func (r *Room) gameOf(m *member) *pairing {
	for _, g := range r.Games {
		if slices.Contains(g.Members, m.ID) {
			return g
		}
	}
	return nil
}

// Propose shows everyone the rules of the game that is to be next, or with none, the choice of games again.
func (r *Room) Propose(browser table.Browser, id game.ID) error {
	return r.asHostOr(browser, true, func() error {
		switch {
		case r.Ended:
			return ErrEnded
		case r.playing():
			return ErrPlaying
		}
		r.Proposed = id
		return nil
	})
}

// Play starts a round at as many tables as it takes, or an arena.
func (r *Room) Play(browser table.Browser, bill Bill) error {
	return r.asHostOr(browser, true, func() error {
		players := r.all(func(m *member) bool { return m.available() && !r.missing(m) })
		switch {
		case r.Ended:
			return ErrEnded
		case r.playing():
			return ErrPlaying
		case len(players) == 0:
			return ErrNoPlayers
		}
		r.Bill, r.Arena = bill, nil
		r.Proposed, r.Winners = "", nil
		r.screen.featured = nil
		r.Rounds++
		if bill.Length > 0 {
			r.openArena()
		} else {
			r.deal(players)
		}
		if err := r.layTables(); err != nil {
			r.stopPlay()
			return err
		}
		return nil
	})
}

// deal shares players among tables. Those near in points sit together, and the first seat goes round.
func (r *Room) deal(players []*member) {
	first := (r.Rounds - 1) % len(players)
	players = slices.Concat(players[first:], players[:first])
	sizes := TableSizes(len(players), r.Bill.Seats-r.Bill.Bots)
	if len(sizes) > 1 {
		slices.SortStableFunc(players, func(a, b *member) int { return b.Evening.Points - a.Evening.Points })
	}
	for _, party := range seatTogether(players, sizes) {
		g := &pairing{Bots: max(r.Bill.Bots, min(2, r.Bill.Seats)-len(party))}
		for _, m := range party {
			g.Members = append(g.Members, m.ID)
		}
		r.Games = append(r.Games, g)
	}
}

// seatTogether fills tables of some sizes in the players' order, but first gives those who share a device one table, where they fit.
func seatTogether(players []*member, sizes []int) [][]*member {
	tables := make([][]*member, len(sizes))
	seated := map[*member]bool{}
	sit := func(party ...*member) {
		for i, size := range sizes {
			if len(tables[i])+len(party) <= size {
				tables[i] = append(tables[i], party...)
				for _, m := range party {
					seated[m] = true
				}
				return
			}
		}
	}
	for _, m := range players {
		mates := slices.DeleteFunc(slices.Clone(players), func(o *member) bool { return seated[o] || o.home() != m.home() })
		if len(sizes) > 1 && len(mates) > 1 {
			sit(mates[:min(len(mates), slices.Max(sizes))]...)
		}
	}
	for _, m := range players {
		if !seated[m] {
			sit(m)
		}
	}
	return tables
}

// busy tells whether a member's device is in use for another member's game.
func (r *Room) busy(m *member) bool {
	return r.find(func(mate *member) bool {
		if mate == m || mate.home() != m.home() {
			return false
		}
		g := r.gameOf(mate)
		return g != nil && g.table != nil && g != r.gameOf(m)
	}) != nil
}

// layTables gives a table to each game that has none, as fast as the room may make them. A game waits
// while one of its devices is at another table.
func (r *Room) layTables() error {
	for _, g := range slices.Clone(r.Games) {
		if g.table != nil {
			continue
		}
		plan := r.planOf(g)
		if plan == nil {
			r.count(g, match.Report{})
			continue
		}
		if slices.ContainsFunc(g.Members, func(id MemberID) bool { return r.busy(r.byID(id)) }) {
			continue
		}
		if !r.pace.AllowN(r.ticked, 1) {
			return nil
		}
		terms := match.Terms{Home: r.Code(), Evening: r.EveningID, Class: r.Class, Strict: r.Arena != nil, Offer: r.Arena != nil && g.Bots > 0}
		t, err := match.Set(r.hall.lobby, r.hall.rules(r.Bill.Game), r.choices(), plan, terms)
		if err != nil {
			return err
		}
		g.table, g.report = t, match.ReportOf(t)
		g.Table, g.GameID = t.Code(), g.report.GameID
		for _, id := range g.Members {
			m := r.byID(id)
			m.Tables = append(m.Tables[max(0, len(m.Tables)-tablesRemembered+1):], g.Table)
		}
		r.touch()
	}
	return nil
}

// choices is the bill's, for one table. An arena's games are short.
func (r *Room) choices() map[string]string {
	choices, hurry := maps.Clone(r.Bill.Choices), r.hall.rules(r.Bill.Game).Hurry
	if r.Arena != nil && hurry != nil {
		hurry(choices)
	}
	return choices
}

// planOf is nil if one of the game's players is no longer there to be seated.
func (r *Room) planOf(g *pairing) (plan table.Plan) {
	for _, id := range g.Members {
		m := r.byID(id)
		if m == nil || len(m.Devices) == 0 {
			return nil
		}
		plan = append(plan, m.place())
	}
	return append(plan, slices.Repeat(table.Plan{{Bot: game.Options{Choices: r.Bill.Choices}.Level()}}, g.Bots)...)
}

// collect hears from every table.
func (r *Room) collect() {
	for _, g := range slices.Clone(r.Games) {
		if g.table == nil {
			continue
		}
		before := g.report
		g.report = match.ReportOf(g.table)
		for i, id := range g.Members {
			r.changed = r.changed || g.report.Seats[i].Left != before.Seats[i].Left
			m := r.byID(id)
			if m != nil && g.report.Seats[i].Here {
				m.seen = r.Clock
			}
		}
		if g.report.Over {
			r.count(g, g.report)
		}
	}
}

// count gives the points for a game that is over, and frees its players.
func (r *Room) count(g *pairing, report match.Report) {
	r.Games = slices.DeleteFunc(r.Games, func(o *pairing) bool { return o == g })
	r.used()
	if r.Arena != nil {
		r.countInArena(g, report)
		return
	}
	for i, id := range g.Members {
		m := r.byID(id)
		if m == nil || !decided(report.Result) {
			continue
		}
		outcome := report.Result.Scores[i].Outcome
		m.Evening.add(outcome, TablePoints(report.Result.Scores, i))
		if outcome == game.Win {
			r.Winners = append(r.Winners, id)
		}
	}
}

func decided(result *game.Result) bool { return result != nil && result.Scores[0].Placing() > 0 }

// withdraw calls off a game if it has not begun, and tells whether it did.
func (r *Room) withdraw(g *pairing) bool {
	if g == nil || r.Arena != nil && r.Arena.Finalists != nil || g.table != nil && !match.Withdraw(g.table) {
		return false
	}
	r.count(g, match.Report{})
	return true
}

// stopPlay counts the games that are over, and calls off the rest.
func (r *Room) stopPlay() {
	r.callOffGames()
	if r.Arena != nil && !r.Arena.Over {
		r.crown(r.leaders())
	}
}

func (r *Room) callOffGames() {
	for _, g := range slices.Clone(r.Games) {
		var report match.Report
		if g.table != nil {
			g.table.Tell((*table.Game).CallOff)
			report = match.ReportOf(g.table)
		}
		r.count(g, report)
	}
}
