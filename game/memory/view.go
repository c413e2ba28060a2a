package memory

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
)

// View is what anyone at the table can see, or has seen.
type View struct {
	game.Status
	Slots []Slot
	// Everyone is indexed by seat, and Total is their sum.
	Everyone [MostSeats + 1]Player
	// Gone lists those who have given up.
	Gone  []game.Seat
	Total Player
	// Cleared is set once every card is paired, and Length is how long that took.
	Cleared bool
	Length  time.Duration
	// Shown lists the face-down cards that have been up, for a bot that has watched them.
	// Templates leave it out: remembering it is the game.
	Shown []Sighting
}

// Slot is a place on the board. The zero Slot holds a card that is face down.
type Slot struct {
	Card cards.Card
	// Owner is who paired the card.
	Owner game.Seat
}

// Up tells whether the card's face shows.
func (s Slot) Up() bool { return s.Card != 0 }

// Sighting is the last time that a card was up.
type Sighting struct {
	Slot int
	Card cards.Card
	// Try counts all players' tries from 1.
	Try int
}

func (s *state) View(seat game.Seat) game.View {
	v := View{
		Status:   s.status(),
		Slots:    make([]Slot, len(s.slots)),
		Everyone: s.players, Total: s.total(), Gone: slices.Clone(s.gone),
	}
	for i, place := range s.slots {
		switch {
		case !s.faceDown(i):
			v.Slots[i] = Slot{Card: place.card, Owner: place.owner}
		case place.shownAt > 0 && seat != game.Nobody:
			v.Shown = append(v.Shown, Sighting{Slot: i, Card: place.card, Try: place.shownAt})
		}
	}
	v.Cleared = s.cleared()
	if v.Cleared {
		v.Length = s.length()
	}
	if v.Phase == game.Playing && seat == s.turn {
		v.Cue = s.Beat
	}
	return v
}

func (s *state) status() game.Status {
	switch {
	case s.missShowing():
		return s.Status(game.Paused, s.turn, s.News)
	case s.begun():
		return s.Status(game.Playing, s.turn, s.News)
	default:
		return s.Status(game.Playing, s.turn, phrase.Join(phrase.Say("memory.opening"), s.whoseTurn()))
	}
}
