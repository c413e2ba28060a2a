package table

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestThinkersShareTheirTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		th := newThinker(1)
		var all sync.WaitGroup
		var thinking atomic.Int64
		start := time.Now()
		for range 50 {
			all.Go(func() {
				th.Think(t.Context(), time.Second, func(ctx context.Context) {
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
		th, order := newThinker(1), ""
		if err := th.Enter(t.Context(), ForLater); err != nil {
			t.Fatal(err)
		}
		for _, who := range "lppbbbbbbbbbb" {
			go func() {
				if th.Enter(t.Context(), map[rune]Urgency{'b': ForPlay, 'p': ForPage, 'l': ForLater}[who]) == nil {
					order += string(who)
					th.Exit()
				}
			}()
			synctest.Wait()
		}
		th.Exit()
		if synctest.Wait(); order != "bbbbpbbbbpbbl" {
			t.Error(order)
		}
	})
}
