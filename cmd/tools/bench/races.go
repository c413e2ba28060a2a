package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"slapjack/game/race"
)

const (
	racingTables = 16
	// The slower hand is this much behind, which is less than most real races are won by.
	quickHand, handsApart = 200 * time.Millisecond, 20 * time.Millisecond
)

// raceTally counts slap races. A misjudged one was won by the slower hand.
type raceTally struct {
	run, misjudged int
	// stalled counts those of the misjudged in which a slap was held up for longer than the rules forgive.
	stalled int
}

// runRaces has both seats slap at least so many jacks.
func runRaces(addr string, races int) (raceTally, error) {
	r := newRoom(addr, racingTables)
	defer r.hangUp()
	if err := r.open(); err != nil {
		return raceTally{}, err
	}
	var mu sync.Mutex
	var tally raceTally
	add := func(more raceTally) (enough bool) {
		mu.Lock()
		defer mu.Unlock()
		tally.run += more.run
		tally.misjudged += more.misjudged
		tally.stalled += more.stalled
		return tally.run >= races
	}
	err := r.eachTable(func(t *table) error {
		for {
			one, err := r.layAndRace(t)
			if err != nil || add(one) {
				return err
			}
		}
	})
	return tally, err
}

// layAndRace lays a card, and if it is a jack slaps it from both seats. Like a page, each claims the time since the card reached it.
func (r *room) layAndRace(t *table) (raceTally, error) {
	laid, began := t.view.laid, time.Now()
	_, _, err := r.move(t)
	if err != nil || !t.view.jack || t.view.phase != "playing" || t.view.laid <= laid {
		return raceTally{}, err
	}
	jack, first := t.view, rand.IntN(2)
	var claims, delays [2]time.Duration
	var answers [2]reply
	var errs [2]error
	var hands sync.WaitGroup
	for i := range t.seats {
		hands.Go(func() {
			time.Sleep(time.Until(jack.arrived.Add(quickHand + handsApart*time.Duration(i^first))))
			claims[i] = time.Since(jack.arrived).Truncate(time.Millisecond)
			answers[i], errs[i] = r.post(&t.seats[i], t.path+"/moves", fmt.Sprintf("move=%d+slap+%d+%d", i+1, jack.laid, claims[i].Milliseconds()))
			delays[i] = time.Since(began) - claims[i]
		})
	}
	hands.Wait()
	t.view = answers[0].view
	if answers[1].view.version > t.view.version {
		t.view = answers[1].view
	}
	taker := cmp.Or(map[string]int{"good1": 1, "good2": 2}[t.view.slap], t.view.winner) // the last slap of a game shows only its winner
	return judge(taker, claims, max(delays[0], delays[1])), errors.Join(errs[:]...)
}

// judge tallies one race, which a seat took, or 0 for nobody.
func judge(taker int, claims [2]time.Duration, delay time.Duration) raceTally {
	switch {
	case taker != 0 && claims[taker-1] <= claims[2-taker]:
		return raceTally{run: 1}
	case delay >= race.MaxLag:
		return raceTally{run: 1, misjudged: 1, stalled: 1}
	default:
		return raceTally{run: 1, misjudged: 1}
	}
}
