package stream_test

import (
	"bufio"
	"net/http"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
)

const heartbeat = 15 * time.Second

func TestOnlyAQuietStreamIsPinged(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		pushes := v.Watch(path)
		wantPings := func(after time.Duration, want int64) {
			t.Helper()
			sitetest.Wait(after)
			if pushes.Pings.Load() != want {
				t.Errorf("%d pings, want %d", pushes.Pings.Load(), want)
			}
		}
		for range 5 {
			v.Play(path, "1 play", "2 play")
			wantPings(heartbeat-time.Second, 0)
		}
		wantPings(time.Second, 1)
		wantPings(heartbeat, 2)
	})
}

func TestABrowserThatStopsReadingDelaysNothing(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		stalled := s.Visitor().Open(http.MethodGet, path+"/events", "")
		defer stalled.Body.Close()
		sitetest.Wait(0)
		for range 20 {
			v.Play(path, "1 play", "2 play")
		}
		v.Get(path).WantAttr("#pile", "data-laid", "40")

		// It gets the view that was on its way, and then the newest.
		events := bufio.NewScanner(stalled.Body)
		for _, laid := range []string{"0", "40"} {
			events.Scan()
			s.Parse(events.Text()).WantAttr("#pile", "data-laid", laid)
			events.Scan()
		}
	})
}

func TestAMoveReachesTheRivalBeforeAnyWatcher(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben := s.Visitor(), s.Visitor()
		path := ada.Pair(ben)
		reached := func(v *sitetest.Visitor) <-chan time.Time {
			at := make(chan time.Time, 1)
			go func() {
				events := v.Open(http.MethodGet, path+"/events", "")
				defer events.Body.Close()
				for lines := bufio.NewScanner(events.Body); lines.Scan(); {
					if strings.Contains(lines.Text(), `data-laid="1"`) {
						break
					}
				}
				at <- time.Now()
			}()
			sitetest.Wait(time.Second)
			return at
		}
		watcher, rival := reached(s.Visitor()), reached(ben)
		played := time.Now()
		ada.Play(path, "1 play")
		if first, second := (<-rival).Sub(played), (<-watcher).Sub(played); first != 0 || second != time.Millisecond {
			t.Errorf("the rival had it after %v, and the watcher after %v", first, second)
		}
	})
}

func TestATabThatHasLostItsNetworkIsNoticed(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben := s.Visitor(), s.Visitor()
		path := ada.Sit("opponent", "online")
		ben.Post(path + "/join")
		pushes, lost := ada.Watch(path), ben.Watch(path, "Tab", "b")
		for range 5 {
			sitetest.Wait(30 * time.Second)
			ben.Request("POST", path+"/moves", "move=2+slap", "Tab", "b")
		}
		sitetest.Wait(44 * time.Second)
		if lost.Ended.Load() {
			t.Error("the stream of a tab in use was ended")
		}
		sitetest.Wait(2 * time.Second)
		pushes.Latest().WantText(`[data-seat="2"]`, "online")
		sitetest.Wait(25 * time.Second)
		pushes.Latest().WantText(`[data-seat="2"]`, "away")
	})
}

func TestAPageCanAskToBePingedSooner(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		events := v.Open(http.MethodGet, path+"/events?ping=4", "")
		defer events.Body.Close()
		began := time.Now()
		for lines := bufio.NewScanner(events.Body); lines.Scan(); {
			if lines.Text() == "event: ping" {
				break
			}
		}
		if took := time.Since(began); took != 4*time.Second {
			t.Errorf("the first ping came after %v", took)
		}
	})
}
