package handlers

import (
	"bufio"
	"net/http"
	"testing"
	"time"
)

func TestOnlyAQuietStreamIsPinged(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit()
		pushes := v.watch(path)
		wantPings := func(after time.Duration, want int64) {
			t.Helper()
			if wait(after); pushes.pings.Load() != want {
				t.Errorf("%d pings, want %d", pushes.pings.Load(), want)
			}
		}
		for range 5 {
			v.play(path, "1 play", "2 play")
			wantPings(heartbeat-time.Second, 0)
		}
		wantPings(time.Second, 1)
		wantPings(heartbeat, 2)
	})
}

func TestABrowserThatStopsReadingDelaysNothing(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit()
		stalled := s.visitor().open(http.MethodGet, path+"/events", "")
		defer stalled.Body.Close()
		wait(0)
		for range 20 {
			v.play(path, "1 play", "2 play")
		}
		v.get(path).wantAttr("#pile", "data-laid", "40")

		// It gets the view that was on its way, and then the newest.
		events := bufio.NewScanner(stalled.Body)
		for _, laid := range []string{"0", "40"} {
			events.Scan()
			s.parse(events.Text()).wantAttr("#pile", "data-laid", laid)
			events.Scan()
		}
	})
}

func TestATabThatHasLostItsNetworkIsNoticed(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		ada, ben := s.visitor(), s.visitor()
		path := ada.sit("opponent", "online")
		ben.post(path + "/join")
		pushes, lost := ada.watch(path), ben.watch(path, "Tab", "b")
		for range 5 {
			wait(30 * time.Second)
			ben.request("POST", path+"/moves", "move=2+slap", "Tab", "b")
		}
		if wait(44 * time.Second); lost.ended.Load() {
			t.Error("the stream of a tab in use was ended")
		}
		wait(2 * time.Second)
		pushes.latest().wantText(`[data-seat="2"]`, "online")
		wait(25 * time.Second)
		pushes.latest().wantText(`[data-seat="2"]`, "away")
	})
}
