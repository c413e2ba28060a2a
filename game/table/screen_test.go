package table

import (
	"fmt"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/slapjack"
)

func jackOnTop(s *Snapshot) bool {
	top := s.View.(slapjack.View).Top
	return len(top) > 0 && top[len(top)-1].Rank() == cards.Jack
}

func TestASlapCountsFromItsArrival(t *testing.T) {
	inRoom(t, func(r *room) {
		code, browsers := r.onlinePair(), []Browser{"ada", "ben"}
		shown := r.look(code, "ada")
		for !jackOnTop(shown) {
			time.Sleep(time.Second)
			shown = r.play(code, browsers[shown.Turn-1], fmt.Sprint(int(shown.Turn), " play"))
		}
		time.Sleep(200 * time.Millisecond)
		arrived := r.Now()
		time.Sleep(50 * time.Millisecond)
		r.play(code, "ada", "1 slap")
		time.Sleep(100 * time.Millisecond)
		r.must(r.table(code).Play(Sender{Browser: "ben", Arrived: arrived}, []game.Move{{Seat: 2, Verb: "slap"}}))
		if v := r.look(code, "ada").View.(slapjack.View); v.Slapper != 2 || !v.Good {
			t.Errorf("the slap that waited in the server lost: %+v", v)
		}
	})
}
