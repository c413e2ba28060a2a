package table

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/table/seats"
)

// Visit is Look for a request by the browser, which shows that it is present.
func (t *Table) Visit(browser Browser) (*Snapshot, error) {
	t.Tell(func(g *Game) { g.See(browser) })
	return t.Look(browser)
}

// Unpause is for a page that has been loaded afresh, and so no longer shows what it paused for.
func (t *Table) Unpause(browser Browser) {
	t.Tell(func(g *Game) { g.Paused = g.Paused && !g.Seated(browser) })
}

// Glimpse tells the table's version, and whether a browser has a seat. All who have none see the same.
func (t *Table) Glimpse(browser Browser) (version int64, seated bool, err error) {
	err = t.read(func(g *Game) error {
		version, seated = g.Version, g.Seated(browser)
		return nil
	})
	return version, seated, err
}

// Look returns the table as a browser may see it. A result is stored before it is shown,
// so just after a game ends Look waits, briefly, for the database.
func (t *Table) Look(browser Browser) (snapshot *Snapshot, err error) {
	err = t.readSaved(func(g *Game) error {
		snapshot = g.snapshot(browser, t.storage())
		return nil
	})
	return snapshot, err
}

func (g *Game) snapshot(browser Browser, storage Storage) *Snapshot {
	s := &Snapshot{
		Code: g.Code, Version: g.Version, Rules: g.Rules, Options: g.Tape.Options, Terms: g.Format.Terms(),
		Stage: g.Stage(), Storage: storage, Clock: g.clock.at(g.Now), Paused: g.Paused,
		Seats: make([]SeatView, g.Tape.Options.Seats()), Vacant: len(g.Vacancies), Starter: g.Starter(),
		Result: g.Result, Honours: g.Honours, Match: g.match(),
	}
	for i := range s.Seats {
		n := game.Seat(i + 1)
		s.Seats[i] = g.seatView(n, browser)
		if g.Holds(browser, n) {
			s.Mine = append(s.Mine, n)
		}
	}
	// Players who share a screen share the public view.
	viewer := game.Nobody
	if len(s.Mine) == 1 {
		viewer = s.Mine[0]
	}
	s.View = g.state.View(viewer)
	s.Status = s.View.Standing()
	if g.Result != nil {
		g.showResult(s)
	}
	if len(s.Mine) > 0 {
		g.showAbsent(s, g.absentRivals(g.At(s.Mine[0])))
	}
	if len(s.Mine) > 0 && !g.Online() && g.Arranging() {
		s.Previous = g.previous
	}
	g.Format.Show(g, s)
	d := g.findDevice(browser)
	if d != nil && len(s.Mine) > 0 && !d.notice.IsZero() {
		s.Says = d.notice
	}
	g.showDeadlines(s)
	return s
}

func (g *Game) showResult(s *Snapshot) {
	s.Winner = g.Result.Winner()
	if g.recorded() && s.Storage == Stored {
		s.Replay = g.GameID
	}
	// The rules' own last words stand, unless the table ended the game or counted it differently.
	if s.Phase != game.Over || g.Result.Ending == game.Unplayed || g.FirstQuit() != nil {
		s.Status = game.Status{Phase: game.Over, Says: g.Result.Verdict(), Beat: s.Beat}
	}
}

// showAbsent names those who are gone, or if none is yet, whoever will be first.
func (g *Game) showAbsent(s *Snapshot, absent []*seats.Seat) {
	if len(absent) == 0 {
		return
	}
	first := slices.MinFunc(absent, func(a, b *seats.Seat) int { return a.Presence.Since.Compare(b.Presence.Since) })
	absent = slices.DeleteFunc(absent, stillAwaited)
	if len(absent) == 0 {
		absent = []*seats.Seat{first}
		s.ClaimIn = g.until(first.Presence.Since.Add(g.Format.Absence(g).Patience))
	}
	for _, rival := range absent {
		s.Absent = append(s.Absent, g.NumberOf(rival))
	}
	s.Claim = ClaimWin
	if len(g.All(func(seat *seats.Seat) bool { return !seat.Left }))-len(absent) > 1 {
		s.Claim = ClaimDrop
	}
}

func (g *Game) showDeadlines(s *Snapshot) {
	due := g.Format.Due(g)
	s.MoveIn, s.DealIn = g.until(due.Move), g.until(due.Deal)
	_, _, stepDue := g.nextStep()
	othersAct := g.Online() || s.Terms.ForPoints || len(s.Mine) == 0 || g.bots.thinking()
	s.Pending = stepDue || othersAct || s.DealIn > 0 || s.Storage == ResultUnsaved
}

// until is above 0 for any deadline that there is.
func (g *Game) until(deadline time.Time) time.Duration {
	if deadline.IsZero() {
		return 0
	}
	return max(time.Millisecond, deadline.Sub(g.Now))
}

func (g *Game) seatView(n game.Seat, browser Browser) SeatView {
	if int(n) > len(g.Seats) {
		return SeatView{Name: game.FreeSeatName, Free: true}
	}
	s := g.At(n)
	return SeatView{
		Name: g.nameOf(s), Badge: s.Badge, Level: s.Level, Player: s.Player, Won: s.Won, Chair: s.Chair,
		MatchWins: s.MatchWins, Lifetime: s.Lifetime,
		Bot: s.IsBot(), Left: s.Left, Removed: s.Removed, Again: s.Again, Reaction: s.Reactions.Showing(g.Now),
		Away:      g.Online() && s.IsPerson() && !s.Presence.Here,
		SignedOut: s.Player.Account && (len(s.Devices) == 0 || s.Browser == browser && !s.HasDevice(browser)),
		Inherited: g.MayMove(browser, s) && !s.HasDevice(browser),
	}
}

func (g *Game) nameOf(s *seats.Seat) phrase.Message {
	switch {
	case s.IsBot():
		alike := g.All(func(other *seats.Seat) bool { return other.Level == s.Level })
		return game.BotName(s.Level, slices.Index(alike, s)+1)
	case s.Player.Deleted:
		return game.DeletedName
	case s.Name() == "":
		return game.Nameless(s.Number)
	}
	// Two guests from different devices can have one name.
	alike := g.All(func(other *seats.Seat) bool { return strings.EqualFold(other.Name(), s.Name()) })
	if alike[0] == s {
		return phrase.Literal(s.Name())
	}
	return phrase.Literal(fmt.Sprint(s.Name(), " ", slices.Index(alike, s)+1))
}
