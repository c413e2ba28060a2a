package table

import (
	"crypto/rand"
	"slices"

	"slapjack/game"
	"slapjack/game/phrase"
)

// deal starts a new game for whoever is seated. Between devices, the seats of leavers come free.
func (t *Table) deal() {
	t.dropPlans()
	if t.online() {
		t.free(func(s *seat) bool { return s.Left })
	}
	t.takeOver()
	for _, s := range t.Seats {
		s.Moved, s.Saw, s.Again, s.Left, s.Quit, s.presence.told = false, false, false, false, nil, ""
	}
	t.Tape = game.Tape{Game: t.rules.ID, Version: t.rules.Version, Options: t.options(), Seed: t.lobby.newSeed()}
	if t.Terms != nil && t.Terms.Seed != nil {
		t.Tape.Seed = *t.Terms.Seed
	}
	t.GameID, t.Underway, t.Began, t.Result, t.Honours, t.Unrated = rand.Text(), false, 0, nil, nil, false
	t.state = t.rules.New(t.Tape.Options, t.Tape.Seed)
	t.moves, t.clock, t.paused, t.saving.setAside = 0, clock{}, false, false
	t.reseated()
	t.stepped(0)
	t.allowDays()
}

func (t *Table) free(gone func(*seat) bool) {
	before := len(t.Seats)
	t.Seats = slices.DeleteFunc(t.Seats, gone)
	t.Vacancies = append(t.Vacancies, make([]game.PlayerID, before-len(t.Seats))...)
}

// options tells the rules of the seats. Devices are numbered in the order of their first seat.
func (t *Table) options() game.Options {
	o := t.Tape.Options
	o.Devices, o.Levels, o.HeadStarts = nil, nil, nil
	var browsers []Browser
	for _, s := range t.Seats {
		if !s.isBot() && !slices.Contains(browsers, s.Browser) {
			browsers = append(browsers, s.Browser)
		}
		o.Devices, o.Levels = append(o.Devices, game.Device(slices.Index(browsers, s.Browser)+1)), append(o.Levels, s.Level)
	}
	// A table that waits for players is shown as a game for two.
	for t.online() && o.Seats() < 2 {
		o.Devices, o.Levels = append(o.Devices, game.Device(o.Seats()+1)), append(o.Levels, "")
	}
	if !slices.ContainsFunc(o.Levels, func(l game.Level) bool { return l != "" && l != o.Level() }) {
		o.Levels = nil
	}
	if slices.ContainsFunc(t.Seats, hasHeadStart) {
		o.HeadStarts = make([]int, o.Seats())
		for i, s := range t.Seats {
			o.HeadStarts[i] = s.HeadStart
		}
	}
	// The host may have added bots, or taken them away.
	if !t.online() && o.Seats() > 1 {
		if o.Opponent = game.Here; slices.ContainsFunc(t.Seats, (*seat).isBot) {
			o.Opponent = game.Computer
		}
	}
	o.Rated = t.ratedWith(o)
	return o
}

func hasHeadStart(s *seat) bool { return s.HeadStart > 0 }

func (t *Table) rated() bool { return t.ratedWith(t.Tape.Options) }

func (t *Table) ratedWith(o game.Options) bool {
	if o.HeadStarts != nil || t.rules.Unrated != nil && t.rules.Unrated(o) {
		return false
	}
	return t.online() && len(t.Seats) == 2 && t.Seats[0].Player.Account && t.Seats[1].Player.Account && t.Seats[0].Browser != t.Seats[1].Browser
}

func (t *Table) rematch() {
	t.Tape.Options.Round++
	t.deal()
}

func (t *Table) askAgain(s *seat) phrase.Message {
	switch {
	case t.Terms != nil:
		return phrase.Say("table.one-game")
	case t.Result == nil:
		return phrase.Say("table.not-over")
	}
	s.Again, s.Left, t.changed = true, false, true
	t.saveWhole()
	t.rematchIfAgreed()
	return phrase.Message{}
}

// rematchIfAgreed deals once every device that is still at the table has asked.
func (t *Table) rematchIfAgreed() {
	asking := func(s *seat) bool { return s.Again && !s.Left }
	undecided := func(s *seat) bool {
		return !s.isBot() && !s.vacated() && !slices.ContainsFunc(t.Seats, func(o *seat) bool { return asking(o) && o.Browser == s.Browser })
	}
	if t.Result == nil || !slices.ContainsFunc(t.Seats, asking) || t.online() && slices.ContainsFunc(t.Seats, undecided) {
		return
	}
	t.freeVacated()
	t.rematch()
}

// vacated is true of a person who has left or gone.
func (s *seat) vacated() bool { return !s.isBot() && (s.Left || s.presence.gone) }

func (t *Table) freeVacated() {
	if t.online() {
		t.free((*seat).vacated)
	}
}
