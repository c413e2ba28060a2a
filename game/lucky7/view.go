package lucky7

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
)

const (
	cardsShown  = 3
	awardsShown = 4
)

// View is what anyone at the table can see.
type View struct {
	game.Status
	Host game.Seat
	// Players is indexed by seat.
	Players [game.MaxSeats + 1]Player
	Jackpot cards.Card
	// Interval is the time from one card to the next.
	Interval time.Duration
	// Countdown is the seconds until the first card, or 0.
	Countdown int
	// Laid is the size of the pile, and so its top card's number. Left is the rest of the shoe.
	Laid, Left int
	// Top is the visible part of the pile, oldest first.
	Top []cards.Card
	// Awards are the latest few, newest first.
	Awards []Award
	// Missed is what the card under the top one made, if nobody slapped it. It is for a
	// bot that has watched the cards.
	Missed []Combination
}

// Player is a seat's standing.
type Player struct {
	Score, Sevens int
	Out           bool
}

func (s *state) View(seat game.Seat) game.View {
	n := len(s.pile)
	v := View{
		Status: game.Status{Phase: game.Playing, Message: s.news, Sound: s.sound, Beat: s.beat},
		Host:   s.host(), Jackpot: s.jackpot, Interval: s.interval, Countdown: s.countdown,
		Laid: n, Left: shoeSize - n,
		Top:    slices.Clone(s.shoe[max(0, n-cardsShown):n]),
		Awards: slices.Clone(s.awards[max(0, len(s.awards)-awardsShown):]),
	}
	slices.Reverse(v.Awards)
	for i, p := range s.players {
		v.Players[i] = Player{Score: p.score, Sevens: p.sevens, Out: p.out}
	}
	if n > 1 && !s.pile[n-2].paid && !s.pile[n-2].race.Open() {
		v.Missed = s.pile[n-2].combinations
	}
	switch {
	case s.result != nil:
		v.Phase = game.Over
	case !s.started:
		v.Phase, v.Message = game.Waiting, s.opening(seat)
	default:
		v.Cue = n
	}
	return v
}

func (s *state) opening(seat game.Seat) game.Text {
	if s.options.Opponent == game.Here {
		return "{1} slaps with {slap1}, and {2} with {slap2}. " + s.waitingMessage(seat)
	}
	if seat == game.Nobody {
		return s.waitingForHost()
	}
	return "Slap with {slap1} or {slap2}. " + s.waitingMessage(seat)
}

func (s *state) waitingMessage(seat game.Seat) game.Text {
	switch {
	case s.options.Opponent != game.Online:
		return "Press Start when you are ready."
	case seat == s.host():
		return "Press Start when everyone is seated."
	default:
		return s.waitingForHost()
	}
}

func (s *state) waitingForHost() game.Text {
	return "Waiting for host " + s.host().Name() + " to start."
}
