package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	arenaPlayers = 64
	// cardsAGame are laid, one each cardEvery, before a player resigns.
	cardsAGame = 40
	cardEvery  = 50 * time.Millisecond
)

var (
	seatLink = regexp.MustCompile(`id="to-seat"[^>]* href="([^"]+)"`)
	ownSeat  = regexp.MustCompile(`data-mine="(\d)"`)
)

// arenas compares one large room with as many players in small ones.
func (b *bench) arenas(ctx context.Context) error {
	var costs []float64
	for _, size := range []int{8, arenaPlayers} {
		games, cpu, err := b.playArenas(ctx, size)
		if err != nil {
			return err
		}
		costs = append(costs, cpu*1000/float64(games))
		b.report(fmt.Sprintf("rooms of %d", size), "%d games, %.1f ms of CPU a game; ratio %.2f", games, costs[len(costs)-1], costs[len(costs)-1]/costs[0])
	}
	return nil
}

func (b *bench) playArenas(ctx context.Context, size int) (games int64, cpu float64, err error) {
	server, err := start(ctx, b.Server, "--data", fmt.Sprint(b.data, "-", size), "--rate-limit", "off")
	if err != nil {
		return 0, 0, err
	}
	defer server.kill()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var finished atomic.Int64
	var players errgroup.Group
	for range arenaPlayers / size {
		screen := newVisitor(server.addr)
		room, err := screen.ask(ctx, "/rooms", "sit=no")
		for i := 0; i < size && err == nil; i++ {
			v := newVisitor(server.addr)
			_, err = v.ask(ctx, room.path+"/join", fmt.Sprint("name=Kid+", i))
			players.Go(func() error { return v.compete(ctx, room.path, &finished) })
		}
		if err == nil {
			_, err = screen.ask(ctx, room.path+"/play", "format=arena")
		}
		if err != nil {
			return 0, 0, err
		}
		players.Go(func() error {
			return screen.follow(ctx, room.path+"/events?view=screen", func(string) bool { return true })
		})
	}
	before, err := server.usage()
	if err != nil || !sleep(ctx, b.Duration) {
		return 0, 0, cmp.Or(err, ctx.Err())
	}
	after, err := server.usage()
	games = finished.Load()
	stop()
	failure := players.Wait()
	if !errors.Is(failure, context.Canceled) {
		err = errors.Join(err, failure)
	}
	return games, after.cpu - before.cpu, err
}

// follow reads a stream for as long as more is wanted.
func (v *visitor) follow(ctx context.Context, path string, more func(event string) bool) error {
	response, err := v.open(ctx, path, "")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	for lines.Scan() {
		event, ok := strings.CutPrefix(lines.Text(), "data: ")
		if ok && !more(event) {
			return nil
		}
	}
	return cmp.Or(ctx.Err(), lines.Err(), io.ErrUnexpectedEOF)
}

// compete goes from the room to a table and back, as a page does.
func (v *visitor) compete(ctx context.Context, room string, finished *atomic.Int64) error {
	for last := ""; ; {
		shown, err := v.ask(ctx, room, "")
		waiting := func(event string) bool {
			shown.body = event
			return shown.find(seatLink) == "" || shown.find(seatLink) == last
		}
		if err == nil && waiting(shown.body) {
			err = v.follow(ctx, room+"/events", waiting)
		}
		last = shown.find(seatLink)
		if err == nil {
			err = v.playOut(ctx, last, finished)
		}
		if err != nil {
			return err
		}
	}
}

func (v *visitor) playOut(ctx context.Context, table string, finished *atomic.Int64) error {
	shown, err := v.ask(ctx, table, "")
	if err != nil {
		return err
	}
	seat := shown.find(ownSeat)
	var moveErr error
	err = v.follow(ctx, table+"/events", func(event string) bool {
		view := parseView([]byte(event))
		switch {
		case view.phase == "over":
			return false
		case fmt.Sprint(view.turn) != seat || !sleep(ctx, cardEvery):
		case view.laid < cardsAGame:
			_, moveErr = v.ask(ctx, table+"/moves", "move="+seat+"+play")
		default:
			_, moveErr = v.ask(ctx, table+"/moves", "move="+seat+"+resign")
			finished.Add(1)
			return false
		}
		return moveErr == nil
	})
	return cmp.Or(moveErr, err)
}
