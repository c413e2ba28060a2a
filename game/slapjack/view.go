package slapjack

import (
	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// View is what anyone at the table can see. Hands are face down, even to their owners.
type View struct {
	game.Status
	// Cards is the size of each hand, by seat.
	Cards [3]int
	// Top is the visible part of the pile, oldest first.
	Top []cards.Card
	// Count is the size of the pile. Laid is its top card's number, and From is who laid it.
	Count, Laid int
	From        game.Seat
	// Combo is what the cards laid face up so far make, for a bot that has watched them.
	// Templates leave it out: seeing it is the game.
	Combo Combo
	Out   game.Seat
	// Slapper is whose slap a pause shows, and Good is how it was judged.
	Slapper game.Seat
	Good    bool
	// Lit has the cards that made it good, counted from 1 at the top of the pile.
	Lit []int
}

func (s *state) View(game.Seat) game.View {
	v := View{
		Status: s.status(),
		Cards:  [3]int{1: len(s.players[1].hand), 2: len(s.players[2].hand)},
		Count:  len(s.pile),
		Out:    s.out,
	}
	if v.Count > 0 {
		top := s.pile[v.Count-1]
		v.Laid, v.From, v.Combo = top.Number, top.from, top.combo
		shown := 3
		if s.options.Choices["pile"] == "top" {
			shown = 1
		}
		for _, c := range s.pile[max(0, v.Count-shown):] {
			v.Top = append(v.Top, c.face)
		}
	}
	if s.pause != nil {
		v.Slapper, v.Good = s.pause.slapper, s.pause.good
		for _, depth := range depths[s.pause.card.combo] {
			v.Lit = append(v.Lit, depth+v.Laid-s.pause.card.Number)
		}
	} else if !s.Over() {
		v.Cue = s.Beat
	}
	return v
}

func (s *state) status() game.Status {
	switch {
	case s.pause == nil && s.laid == 0:
		return s.Status(game.Playing, s.turn(), s.opening()+phrase.Say("slapjack.first-card", game.Who(1)))
	case s.pause == nil:
		return s.Status(game.Playing, s.turn(), s.withStanding(s.News))
	case s.out == game.Nobody || s.pause.good && s.pause.slapper == s.out:
		return s.Status(game.Paused, s.turn(), s.News)
	default:
		return s.Status(game.Paused, s.turn(), s.withStanding(s.News))
	}
}

func (s *state) opening() phrase.Message {
	if s.options.Opponent == game.Here {
		return phrase.Say("slapjack.opening-shared")
	}
	return phrase.Say("slapjack.opening-alone")
}

// withStanding follows a piece of news with what holds until the next one.
func (s *state) withStanding(news phrase.Message) phrase.Message {
	if s.out != game.Nobody {
		news += phrase.Say("slapjack.out", game.Who(s.out))
	}
	return news + phrase.Say("turn", game.Who(s.turn()))
}

func (s *state) refuse(reason phrase.Message) error { return s.Refuse(s.withStanding(reason)) }
