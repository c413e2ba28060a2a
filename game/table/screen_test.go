package table_test

import (
	"fmt"
	"testing"
	"time"

	"slapjack/game/cards"
	"slapjack/game/slapjack"
	"slapjack/game/table"
	"slapjack/game/table/tabletest"
)

func jackOnTop(s *table.Snapshot) bool {
	top := s.View.(*slapjack.View).Top
	return len(top) > 0 && top[len(top)-1].Rank() == cards.Jack
}

func TestASlapCountsFromItsArrival(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code, browsers := r.OnlinePair(), []table.Browser{"ada", "ben"}
		shown := r.Look(code, "ada")
		for !jackOnTop(shown) {
			time.Sleep(time.Second)
			shown = r.Play(code, browsers[shown.Turn-1], fmt.Sprint(int(shown.Turn), " play"))
		}
		time.Sleep(200 * time.Millisecond)
		arrived := r.Now()
		time.Sleep(50 * time.Millisecond)
		r.Play(code, "ada", "1 slap")
		time.Sleep(100 * time.Millisecond)
		r.Must(r.Send(code, table.Sender{Browser: "ben", Arrived: arrived}, "2 slap"))
		if v := r.Look(code, "ada").View.(*slapjack.View); v.Slapper != 2 || !v.Good {
			t.Errorf("the slap that waited in the server lost: %+v", v)
		}
	})
}
