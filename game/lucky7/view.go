package lucky7

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
)

const (
	cardsShown  = 3
	awardsShown = 4
)

// View is what anyone at the table can see.
type View struct {
	game.Status
	Host game.Seat
	// Everyone is indexed by seat.
	Everyone [game.MostSeats + 1]Player
	Jackpot  cards.Card
	// Interval is the time from one card to the next.
	Interval time.Duration
	// Countdown is the seconds until the first card, or 0.
	Countdown int
	// Laid is the size of the pile, and so its top card's number. Left is the rest of the shoe.
	Laid, Left int
	// Top is the visible part of the pile, oldest first.
	Top []cards.Card
	// Path is the top card's way down, if cards fall, and LaidAt is when it set out.
	Path   Path
	LaidAt time.Duration
	// Awards are the latest few, newest first.
	Awards []Award
	// Missed is what the card under the top one made, if nobody slapped it. It is for a
	// bot that has watched the cards.
	Missed []Combination
}

// Player is a seat's standing.
type Player struct {
	Score, Sevens int
	// Barred is a seat that has just missed.
	Out, Barred bool
}

func (s *state) View(seat game.Seat) game.View {
	n := len(s.pile)
	v := View{
		Status: s.status(seat),
		Host:   s.host(), Jackpot: s.jackpot, Interval: s.interval, Countdown: s.countdown,
		Laid: n, Left: shoeSize - n,
		Top:    slices.Clone(s.shoe[max(0, n-cardsShown):n]),
		Awards: slices.Clone(s.awards[max(0, len(s.awards)-awardsShown):]),
	}
	slices.Reverse(v.Awards)
	for i, p := range s.players {
		v.Everyone[i] = Player{Score: p.score, Sevens: p.sevens, Out: p.out, Barred: p.barredUntil > 0 && !s.Over()}
	}
	if n > 0 && s.paths != nil {
		v.Path, v.LaidAt = s.paths[n-1], s.pile[n-1].Laid
	}
	if n > 1 && !s.pile[n-2].paid && !s.pile[n-2].race.Open() {
		v.Missed = s.pile[n-2].combinations
	}
	if !s.Over() {
		v.Cue = n
	}
	return v
}

func (s *state) status(seat game.Seat) game.Status {
	switch {
	case s.started:
		return s.Status(game.Playing, game.Nobody, s.News)
	case s.paths != nil && (seat != game.Nobody || s.options.Opponent == game.Here):
		return s.Status(game.Waiting, game.Nobody, phrase.Join(phrase.Say("lucky7.opening-falling"), s.waitingMessage(seat)))
	case s.options.Opponent == game.Here:
		return s.Status(game.Waiting, game.Nobody, phrase.Join(phrase.Say("lucky7.opening-shared"), s.waitingMessage(seat)))
	case seat == game.Nobody:
		return s.Status(game.Waiting, game.Nobody, s.waitingForHost())
	default:
		return s.Status(game.Waiting, game.Nobody, phrase.Join(phrase.Say("lucky7.opening-alone"), s.waitingMessage(seat)))
	}
}

func (s *state) waitingMessage(seat game.Seat) phrase.Message {
	switch {
	case s.options.Opponent != game.Online:
		return phrase.Say("lucky7.start-when-ready")
	case seat == s.host():
		return phrase.Say("start-when-seated")
	default:
		return s.waitingForHost()
	}
}

func (s *state) waitingForHost() phrase.Message {
	return phrase.Say("waiting-for-host", game.Who(s.host()))
}
