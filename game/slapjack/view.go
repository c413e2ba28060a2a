package slapjack

import (
	"slapjack/game"
	"slapjack/game/cards"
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
}

func (s *state) View(game.Seat) game.View {
	v := View{
		Status: game.Status{Phase: game.Playing, Turn: s.turn(), Sound: s.sound, Beat: s.beat},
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
	switch {
	case s.result != nil:
		v.Phase, v.Turn, v.Message = game.Over, game.Nobody, s.news
	case s.pause != nil:
		v.Phase, v.Message = game.Paused, s.news
		v.Slapper, v.Good = s.pause.slapper, s.pause.good
		if saved := v.Good && v.Slapper == s.out; s.out != game.Nobody && !saved {
			v.Message = s.withStanding(s.news)
		}
	case s.laid == 0:
		v.Message, v.Cue = s.opening(), s.beat
	default:
		v.Message, v.Cue = s.withStanding(s.news), s.beat
	}
	return v
}

func (s *state) opening() game.Text {
	if s.options.Opponent == game.Here {
		return "{1} plays with {play1} and slaps with {slap1}. {2} plays with {play2} and slaps with {slap2}. {1}, play a card!"
	}
	return "Play with {play1} or {play2}, and slap with {slap1} or {slap2}. {1}, play a card!"
}

// withStanding follows a piece of news with what holds until the next one.
func (s *state) withStanding(news game.Text) game.Text {
	if news != "" {
		news += " "
	}
	if s.out != game.Nobody {
		news += s.out.Name() + " is out: only a Jack can save them. "
	}
	return news + "It is " + s.turn().Name() + "'s turn."
}

func (s *state) refuse(reason game.Text) error {
	return game.Refusal(s.withStanding(reason))
}
