package queue

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestSearchesShareTheirTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores := newCores(1)
		var all sync.WaitGroup
		var thinking atomic.Int64
		start := time.Now()
		for range 50 {
			all.Go(func() {
				cores.Think(t.Context(), time.Second, func(ctx context.Context) {
					if thinking.Add(1) > 1 {
						t.Error("two think at once on one core")
					}
					<-ctx.Done()
					thinking.Add(-1)
				})
			})
		}
		all.Wait()
		if took := time.Since(start); took > 3*time.Second {
			t.Errorf("50 thoughts of up to a second took %v", took)
		}
	})
}

func TestBotsGoFirstButShutOutNoPage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores, order := newCores(1), ""
		if err := cores.Enter(t.Context(), ForLater); err != nil {
			t.Fatal(err)
		}
		for _, who := range "lppbbbbbbbbbb" {
			go func() {
				if err := cores.Enter(t.Context(), map[rune]Priority{'b': ForPlay, 'p': ForPage, 'l': ForLater}[who]); err == nil {
					order += string(who)
					cores.Leave()
				}
			}()
			synctest.Wait()
		}
		cores.Leave()
		synctest.Wait()
		if order != "bbbbpbbbbpbbl" {
			t.Error(order)
		}
	})
}

func TestAPanicFreesTheCore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores := newCores(1)
		func() {
			defer func() { _ = recover() }()
			cores.Later(t.Context(), func() { panic("broken") })
		}()
		done := false
		if err := cores.ForAPage(t.Context(), func() { done = true }); err != nil || !done {
			t.Errorf("the next work: done %v, %v", done, err)
		}
	})
}

func TestWhoeverGivesUpOrIsRefusedHoldsNoPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New(1)
		if err := q.Enter(t.Context(), ForPlay); err != nil {
			t.Fatal(err)
		}
		brief, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		gaveUp := make(chan error)
		go func() { gaveUp <- q.Enter(brief, ForPage) }()
		synctest.Wait()
		if err := q.EnterIfShort(t.Context(), ForPage, 1); !errors.Is(err, ErrBusy) {
			t.Errorf("a second page got %v", err)
		}
		if err := <-gaveUp; !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the first page got %v", err)
		}
		q.Leave()
		if q.free != 1 || q.Waiting(ForLater) != 0 {
			t.Errorf("%d places are free, and %d wait", q.free, q.Waiting(ForLater))
		}
	})
}
