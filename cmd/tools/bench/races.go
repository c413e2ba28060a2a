package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"
)

const (
	racingTables = 16
	// The slower hand is this much behind, which is less than most real races are won by.
	quickHand, handsApart = 200 * time.Millisecond, 20 * time.Millisecond
)

// runRaces has both seats slap at least so many jacks, and counts those that the slower hand won.
func runRaces(addr string, races int) (run, misjudged int, err error) {
	r := newRoom(addr, racingTables)
	defer r.hangUp()
	if err := r.open(); err != nil {
		return 0, 0, err
	}
	var all, wrong atomic.Int64
	err = r.eachTable(func(t *table) error {
		for all.Load() < int64(races) {
			laid := t.view.laid
			if _, _, err := r.move(t); err != nil {
				return err
			}
			if t.view.jack && t.view.phase == "playing" && t.view.laid > laid {
				fair, err := r.race(t)
				if err != nil {
					return err
				}
				if all.Add(1); !fair {
					wrong.Add(1)
				}
			}
		}
		return nil
	})
	return int(all.Load()), int(wrong.Load()), err
}

// race slaps the top card from both seats. Like a page, each claims the time since the card reached it.
func (r *room) race(t *table) (fair bool, err error) {
	jack, first := t.view, rand.IntN(2)
	var claims [2]time.Duration
	var answers [2]reply
	var errs [2]error
	var hands sync.WaitGroup
	for i := range t.seats {
		hands.Go(func() {
			time.Sleep(time.Until(jack.arrived.Add(quickHand + handsApart*time.Duration(i^first))))
			claims[i] = time.Since(jack.arrived).Truncate(time.Millisecond)
			answers[i], errs[i] = r.post(&t.seats[i], t.path+"/moves", fmt.Sprintf("move=%d+slap+%d+%d", i+1, jack.laid, claims[i].Milliseconds()))
		})
	}
	hands.Wait()
	if t.view = answers[0].view; answers[1].view.version > t.view.version {
		t.view = answers[1].view
	}
	taker := cmp.Or(map[string]int{"good1": 1, "good2": 2}[t.view.slap], t.view.winner) // the last slap of a game shows only its winner
	return taker != 0 && claims[taker-1] <= claims[2-taker], errors.Join(errs[:]...)
}
