package table

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

const (
	day = 24 * time.Hour
	// InvitationDays is how long a game by days waits for its second player, and resultDays how
	// long it shows how it ended.
	InvitationDays = 7
	resultDays     = 3
)

// slow makes a table one that is played by days. Nobody there is waited for or claimed against:
// there is only the time for a move.
type slow struct {
	Days int `json:"days"`
	// Due is on the lobby's Uptime.
	Due time.Duration `json:"due"`
}

// SetByDays is Set for two accounts who have some days for each move. With none, it is Set.
func (l *Lobby) SetByDays(rules *game.Rules, choices map[string]string, plan Plan, days int) (*Table, error) {
	if days == 0 {
		return l.Set(rules, choices, plan)
	}
	if !plan.fits(rules) || !rules.ByDays || len(plan) != 2 || plan[1].Bot != "" || l.vault.store == nil {
		return nil, ErrBadPlan
	}
	return l.lay(rules, record{Tape: game.Tape{Options: game.Options{Opponent: game.Online, Choices: choices}}, Slow: &slow{Days: days}}, plan)
}

// ByDays never changes, so it takes no lock.
func (t *Table) ByDays() bool { return t.Slow != nil }

// allowDays follows each deal, move and result. What it follows is stored before it is shown.
func (t *Table) allowDays() {
	if !t.ByDays() {
		return
	}
	days := t.Slow.Days
	if t.Result != nil {
		days = resultDays
	} else if t.short() {
		days = InvitationDays
	}
	t.Slow.Due = t.lobby.Uptime() + time.Duration(days)*day
	t.saveNow()
}

func (t *Table) daysEnd() time.Time { return t.lobby.vault.zero.Add(t.Slow.Due) }

// keepDays ends a game whose time has run out.
func (t *Table) keepDays(now time.Time) {
	switch {
	case !t.ByDays() || t.Result != nil || t.short() || now.Before(t.daysEnd()):
	case t.Underway:
		t.timeOut()
	default:
		t.halt(game.Unplayed, phrase.Say("unplayed"))
	}
}

func (t *Table) describeSlow() *game.SlowTable {
	if !t.ByDays() {
		return nil
	}
	d := &game.SlowTable{Due: t.Slow.Due, Over: t.Result != nil}
	for i, s := range slices.DeleteFunc(slices.Clone(t.Seats), func(s *seat) bool { return s.Left }) {
		d.Players[i] = s.Player.ID
	}
	if turn := t.turn(); turn != game.Nobody {
		d.Turn = t.seat(turn).Player.ID
	}
	return d
}
