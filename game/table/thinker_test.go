package table

import (
	"context"
	"fmt"
	"strings"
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
		first, err := th.Enter(t.Context(), ForLater)
		if err != nil {
			t.Fatal(err)
		}
		for _, who := range "lppbbbbbbbbbb" {
			go func() {
				if core, err := th.Enter(t.Context(), map[rune]Urgency{'b': ForPlay, 'p': ForPage, 'l': ForLater}[who]); err == nil {
					core.Run(func() { order += string(who) })
					core.Release()
				}
			}()
			synctest.Wait()
		}
		first.Release()
		if synctest.Wait(); order != "bbbbpbbbbpbbl" {
			t.Error(order)
		}
	})
}

// The bubble also fails if the core's thread outlives the work.
func TestAPanicOnACoreReachesItsCallerAndFreesTheCore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		th := newThinker(1)
		func() {
			defer func() {
				if cause := fmt.Sprint(recover()); !strings.HasPrefix(cause, "broken\n") || !strings.Contains(cause, "thinker_test.go") {
					t.Errorf("the caller got %q", cause)
				}
			}()
			th.Later(t.Context(), func() { panic("broken") })
		}()
		done := false
		if err := th.ForAPage(t.Context(), func() { done = true }); err != nil || !done {
			t.Errorf("the next work: done %v, %v", done, err)
		}
	})
}
