package slapjack

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// View is what anyone at the table can see. Hands are face down, even to their owners.
type View struct {
	game.Status
	House House
	// Everyone is indexed by seat.
	Everyone [game.MostSeats + 1]Player
	// Top is the visible part of the pile, oldest first. Bottom is its first card, where that can be slapped for.
	Top    []cards.Card
	Bottom cards.Card
	// Count is the size of the pile. Laid is its top card's number, and From is who laid it.
	Count, Laid int
	From        game.Seat
	// Combo is what the cards laid face up so far make for the viewing seat, for a bot that has
	// watched them. Templates leave it out: seeing it is the game.
	Combo Combo
	// Out is the first seat that is out.
	Out       game.Seat
	Challenge Challenge
	// Whistle is when a game on the clock ends, once the clock has started.
	Whistle time.Duration
	// Slapper is whose slap a pause shows, and Good is how it was judged.
	Slapper game.Seat
	Good    bool
	// Second is whose hand came down next, and Margin is how much later.
	Second game.Seat
	Margin time.Duration
	// Pays says that a bad slap costs a card. It goes to Owed, or with Nobody there, under the pile.
	Pays bool
	Owed game.Seat
	// Held says that the top card cannot be covered yet.
	Held bool
	// Final is the final stage, and FinalBegins says that the top card began it.
	Final, FinalBegins bool
	// Lit has the cards that made it good, counted from 1 at the top of the pile.
	Lit []int
}

// Player is a seat's standing. One who is Out can come back, and one who is Gone cannot.
type Player struct {
	Cards             int
	Out, Gone, Barred bool
}

func (s *state) View(viewer game.Seat) game.View {
	v := &View{Status: s.status(), House: s.house, Count: len(s.pile) + len(s.under), Out: s.firstFrom(1, s.isOut), Challenge: s.challenge, Whistle: s.whistle()}
	for seat := game.Seat(1); int(seat) < len(s.players); seat++ {
		v.Everyone[seat] = Player{Cards: len(s.players[seat].hand), Out: s.isOut(seat), Gone: !s.inGame(seat), Barred: s.players[seat].barred}
	}
	v.Held = s.held
	v.Final = s.dealer != game.Nobody && !s.house.Faces && !s.Over()
	n := len(s.pile)
	if n > 0 {
		top, shown := s.pile[n-1], 3
		v.Laid, v.From = top.Number, top.from
		v.FinalBegins = v.Final && top.from != s.dealer
		if s.goodFor(viewer, top) {
			v.Combo = top.combo
		}
		if s.options.Choices["pile"] == "top" {
			shown = 1
		} else if slices.Contains(s.house.Slaps, Ends) {
			v.Bottom = s.pile[0].face
		}
		for _, c := range s.pile[max(0, n-shown):] {
			v.Top = append(v.Top, c.face)
		}
	}
	if s.pause != nil {
		s.showPause(v)
	} else if !s.Over() && s.inGame(viewer) {
		v.Cue = s.Beat
	}
	if v.Good {
		for _, depth := range patterns[s.pause.card.combo].depths {
			v.Lit = append(v.Lit, depth+v.Laid-s.pause.card.Number)
		}
	}
	return v
}

func (s *state) showPause(v *View) {
	p := s.pause
	v.Slapper = p.slapper
	v.Good = p.good
	v.Second = p.finish.Second.Seat
	if v.Second != game.Nobody {
		v.Margin = p.finish.Margin()
	}
	v.Pays = !p.good && s.inGame(p.slapper) && s.canPay(p.slapper)
	if v.Pays && s.house.Penalty == Forfeit {
		v.Owed = s.owedBy(p.slapper)
	}
}

func (s *state) status() game.Status {
	switch {
	case s.Over():
		return s.Status(game.Over, game.Nobody, phrase.Message{})
	case s.pause == nil && s.laid == 0:
		return s.Status(game.Playing, s.turn(), phrase.Join(s.opening(), phrase.Say("slapjack.first-card", game.Who(s.turn()))))
	case s.pause == nil:
		return s.Status(game.Playing, s.turn(), s.withStanding(s.News))
	case s.dealer == game.Nobody || s.house.Faces || s.pause.good && s.isOut(s.pause.slapper):
		return s.Status(game.Paused, s.turn(), s.News)
	default:
		return s.Status(game.Paused, s.turn(), s.withStanding(s.News))
	}
}

func (s *state) opening() phrase.Message {
	sharing := s.options.Device(1) == s.options.Device(2)
	switch {
	case sharing && s.options.Seats() == 2:
		return phrase.Say("slapjack.opening-shared")
	case sharing:
		return phrase.Message{}
	default:
		return phrase.Say("slapjack.opening-alone")
	}
}

// withStanding follows a piece of news with what holds until the next one.
func (s *state) withStanding(news phrase.Message) phrase.Message {
	turn := s.turn()
	switch {
	case turn == game.Nobody && s.challenge.By != game.Nobody:
		return phrase.Join(news, phrase.Say("slapjack.about-to-take", game.Who(s.challenge.By)))
	case turn == game.Nobody:
		return phrase.Join(news, phrase.Say("slapjack.about-to-win", game.Who(s.dealer)))
	case s.challenge.By != game.Nobody:
		return phrase.Join(news, phrase.Say("slapjack.owes", game.Who(turn), phrase.Count(s.challenge.Owed)))
	default:
		return phrase.Join(news, s.finalStage(), phrase.Say("turn", game.Who(turn)))
	}
}

func (s *state) finalStage() phrase.Message {
	if s.dealer == game.Nobody {
		return phrase.Message{}
	}
	out := s.seatsWhere(s.isOut)
	switch {
	case len(out) == 1 && s.house.JacksSave():
		return phrase.Say("slapjack.out", game.Who(out[0]))
	case s.house.JacksSave():
		return phrase.Say("slapjack.others-out", game.Who(s.dealer))
	default:
		return phrase.Say("slapjack.one-slap-from-winning", game.Who(s.dealer))
	}
}

func (s *state) refuse(reason phrase.Message) error { return game.Refuse(s.withStanding(reason)) }
