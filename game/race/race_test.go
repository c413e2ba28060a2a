package race

import (
	"testing"
	"time"

	"slapjack/game"
)

const ms = time.Millisecond

func TestAClaimGainsAtMostMaxLag(t *testing.T) {
	card := Card{Number: 1, Laid: time.Second}
	for elapsed := time.Duration(0); elapsed < 2*time.Second; elapsed += 37 * ms {
		for claim := 0; claim < 3000; claim += 41 {
			s, ok := card.Time(game.NewMove(1, Verb, 1, claim), card.Laid+elapsed, 0, 0, Card{})
			honest := time.Duration(claim) * ms
			believed := honest <= elapsed && honest >= elapsed-MaxLag
			if !ok || s.Reaction > elapsed || s.Reaction < elapsed-300*ms || believed && s.Reaction != honest || s.Moment != card.Laid+s.Reaction {
				t.Fatalf("a claim of %d ms after %v gives %+v", claim, elapsed, s)
			}
		}
		if s, _ := card.Time(game.NewMove(1, Verb), card.Laid+elapsed, 0, 0, Card{}); s.Reaction != elapsed {
			t.Fatalf("no claim after %v gives %v", elapsed, s.Reaction)
		}
	}
}

func TestARaceWaitsForPeopleButNotBots(t *testing.T) {
	options := game.Options{Devices: []game.Device{1, 2, game.BotDevice, 2}}
	anyone := func(game.Seat) bool { return true }
	var r Race
	r.Join(Slap{Seat: 1, Moment: 500 * ms})
	if r.Decided(options, anyone) != 800*ms {
		t.Error("the race does not close 300 ms after its earliest moment")
	}
	if r.Join(Slap{Seat: 1, Moment: 510 * ms}) {
		t.Error("a second, later slap joined")
	}
	r.Join(Slap{Seat: 4, Moment: 501 * ms})
	if r.Decided(options, anyone) != 500*ms {
		t.Error("every device has slapped, and the race is still open")
	}
	if f := r.Finish(); f.First.Seat != 1 || f.Second.Seat != 4 || r.Open() {
		t.Errorf("%+v", f)
	}
}

func TestADeadHeatDoesNotGoByArrival(t *testing.T) {
	for card, want := range map[int]game.Seat{7: 1, 8: 2} {
		for _, first := range []game.Seat{1, 2} {
			var r Race
			r.Join(Slap{Seat: first, Card: card})
			r.Join(Slap{Seat: first.Rival(), Card: card})
			if got := r.Finish().First.Seat; got != want {
				t.Errorf("card %d went to seat %d when seat %d arrived first", card, got, first)
			}
		}
	}
}
