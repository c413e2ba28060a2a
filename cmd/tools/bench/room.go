package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// patience is how long anything may take before the run fails.
const patience = 30 * time.Second

// room is the players: two sessions and two streams for each table.
type room struct {
	*pool
	tables   []*table
	finished atomic.Int64
}

type table struct {
	path  string
	seats [2]seat
	view  view // the newest that either seat has had
}

type seat struct {
	cookie string
	stream net.Conn
	pushes chan view
}

func newRoom(addr string, tables int) *room {
	r := &room{pool: newPool(addr)}
	for range tables {
		r.tables = append(r.tables, &table{})
	}
	return r
}

func (r *room) eachTable(f func(*table) error) error {
	var group errgroup.Group
	group.SetLimit(connections / 4)
	for _, t := range r.tables {
		group.Go(func() error { return f(t) })
	}
	return group.Wait()
}

// open seats two players at each table. Games start at different stages, so that some end
// during even a short run.
func (r *room) open() error {
	err := r.eachTable(func(t *table) error {
		created, err := r.post(&t.seats[0], "/tables", "opponent=online")
		if err != nil {
			return err
		}
		t.path = created.location
		if _, err = r.post(&t.seats[1], t.path+"/join", ""); err != nil {
			return err
		}
		t.view = view{phase: "playing", turn: 1}
		for range 1 + rand.IntN(50) {
			if err := r.send(t, t.view.turn, "play"); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	// The streams come last, because the server ends those of tabs that stay silent.
	return r.eachTable(func(t *table) error { return errors.Join(r.listen(t, &t.seats[0]), r.listen(t, &t.seats[1])) })
}

func (r *room) listen(t *table, s *seat) (err error) {
	s.stream, err = net.DialTimeout("tcp", r.addr, patience)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(s.stream, "GET %s/events?parts=on&gzip=on HTTP/1.1\r\nHost: %s\r\nCookie: %s\r\nAccept-Encoding: gzip\r\nTab: bench\r\n\r\n", t.path, r.addr, s.cookie); err != nil {
		return err
	}
	response, err := http.ReadResponse(bufio.NewReader(s.stream), nil) //nolint:bodyclose // with the connection
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("a stream answered %s", response.Status)
	}
	s.pushes = make(chan view, 1)
	go readPushes(response, s.pushes)
	return nil
}

func (r *room) send(t *table, seat int, move string) error {
	answer, err := r.post(&t.seats[seat-1], t.path+"/moves", fmt.Sprintf("move=%d+%s&since=%d", seat, move, t.view.version))
	t.view = answer.view.after(t.view)
	return err
}

// await returns the first push to a seat with at least a version. The server ends the stream of
// a seat that has long had no turn, and like a browser the seat then opens another.
func (r *room) await(t *table, s *seat, version int) (view, error) {
	timeout := time.After(patience)
	for {
		select {
		case v, open := <-s.pushes:
			if !open {
				if err := errors.Join(s.stream.Close(), r.listen(t, s)); err != nil {
					return view{}, err
				}
			} else if v.version >= version {
				return v, nil
			}
		case <-timeout:
			return view{}, errors.New("a push never came")
		}
	}
}

// move plays a table's next move, and times it until the rival's stream shows it.
func (r *room) move(t *table) (latency time.Duration, size int, err error) {
	for t.view.phase == "paused" && err == nil {
		t.view, err = r.await(t, &t.seats[0], t.view.version+1)
	}
	if err != nil {
		return 0, 0, err
	}
	seat, move := t.view.turn, "play"
	switch {
	case t.view.phase == "over":
		// A rematch takes both, so one agrees on each of two turns.
		seat, move = 1+t.view.version%2, "again"
	case t.view.jack:
		// A claim of no time closes the race at once, so that the rival has something to see.
		seat, move = 1+rand.IntN(2), fmt.Sprintf("slap+%d+0", t.view.laid)
		if time.Since(t.view.arrived) < 300*time.Millisecond {
			seat, move = t.view.turn, "play"
		}
	}
	wasOver, sent := t.view.phase == "over", time.Now()
	if err = r.send(t, seat, move); err != nil {
		return 0, 0, err
	}
	if t.view.phase == "over" && !wasOver {
		r.finished.Add(1)
	}
	seen, err := r.await(t, &t.seats[2-seat], t.view.version)
	return seen.arrived.Sub(sent), seen.size, err
}

func (r *room) leave() error {
	defer r.hangUp()
	return r.eachTable(func(t *table) error {
		_, first := r.post(&t.seats[0], t.path+"/leave", "")
		_, second := r.post(&t.seats[1], t.path+"/leave", "")
		return errors.Join(first, second)
	})
}

func (r *room) hangUp() {
	r.pool.hangUp()
	for _, t := range r.tables {
		for _, s := range t.seats {
			if s.stream != nil {
				_ = s.stream.Close() // it may be closed already
			}
		}
	}
}
