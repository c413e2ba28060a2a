package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

type roomState struct {
	Phase, Table string
	Members      []struct {
		Name          string
		Points, Place int
	}
}

// pupil is a guest in a room, who plays whatever game of Checkers comes.
type pupil struct {
	*player
	room, name string
	refused    atomic.Int64
}

// gatherClass makes a room, whose host is the first pupil.
func gatherClass(t *testing.T, site string, size int) (class []*pupil) {
	for i := range size {
		p := &pupil{player: newPlayer(site), name: fmt.Sprint("Pupil ", i)}
		if i == 0 {
			p.room = answered(t)(p.post("/rooms", "name", p.name)).path
		} else {
			p.room = answered(t)(p.post(class[0].room+"/join", "name", p.name)).path
		}
		class = append(class, p)
	}
	return class
}

func (p *pupil) look() (s roomState, err error) {
	request, _ := http.NewRequest(http.MethodGet, p.site+p.room, nil) //nolint:noctx // the client has a timeout
	request.Header.Set("Accept", "application/json")
	r, err := p.note(read(p.client.Do(request))) //nolint:bodyclose // by read
	if err == nil {
		err = json.Unmarshal([]byte(r.body), &s)
	}
	return s, err
}

func (p *pupil) note(r reply, err error) (reply, error) {
	if err == nil && r.status != http.StatusOK {
		p.refused.Store(int64(r.status))
	}
	return r, err
}

// step makes one of the first moves of a game, or resigns it.
func (p *pupil) step(rng *rand.Rand) (roomState, error) {
	s, err := p.look()
	if err != nil || s.Table == "" {
		return s, err
	}
	r, err := p.note(p.get(s.Table))
	if seat := r.attr("data-mine"); err == nil && seat != "" {
		_, err = p.note(p.post(s.Table+"/moves", "move", seat+[]string{" move 11-15", " move 24-20", " resign"}[rng.IntN(3)]))
	}
	return s, err
}

// arenaPoints works out a pupil's points from their history alone. No game here is drawn.
func (p *pupil) arenaPoints(t *testing.T) (points int) {
	rows, streak := strings.Split(answered(t)(p.get("/history.csv")).body, "\r\n"), 0
	for i := len(rows) - 1; i > 0; i-- {
		won := strings.Contains(rows[i], ",win,")
		switch {
		case strings.Contains(rows[i], ",bot,"):
			if won {
				points++
			}
		case won:
			points += 2 + 2*min(1, streak/2)
			streak++
		case strings.Contains(rows[i], ",loss,"):
			streak = 0
		}
	}
	return points
}

func TestAClassBehindOneAddressPlaysAnArenaThroughACrash(t *testing.T) {
	t.Parallel()
	p := startProcess(t)
	class := gatherClass(t, p.url, 28)
	answered(t)(class[0].post(class[0].room+"/play", "game", "checkers", "format", "arena", "length", "5"))
	var playing sync.WaitGroup
	for i, pupil := range class {
		playing.Go(func() {
			rng := rand.New(rand.NewPCG(uint64(i), 17))
			for range 2000 {
				if s, _ := pupil.step(rng); s.Phase == "finished" {
					return
				}
				time.Sleep(100 * time.Millisecond)
			}
		})
	}
	p.awaitSaved(`(SELECT count(*) FROM games) >= 60`)
	p.kill()
	p.start()
	p.awaitSaved(`(SELECT count(*) FROM games) >= 150`)
	answered(t)(class[0].post(class[0].room + "/end"))
	playing.Wait()

	final, err := class[0].look()
	must(t, err)
	if final.Phase != "finished" || len(final.Members) != 28 || final.Members[0].Place != 1 || final.Members[1].Place != 2 {
		t.Fatalf("there is not one champion: %+v", final)
	}
	points := final.points()
	for _, pupil := range class {
		if want := pupil.arenaPoints(t); points[pupil.name] != want || pupil.refused.Load() != 0 {
			t.Errorf("%s has %d points, and %d by their results; refused with %d", pupil.name, points[pupil.name], want, pupil.refused.Load())
		}
	}
}

func (s roomState) points() map[string]int {
	points := map[string]int{}
	for _, m := range s.Members {
		points[m.Name] = m.Points
	}
	return points
}
