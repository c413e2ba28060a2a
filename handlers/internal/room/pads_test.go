package room_test

import (
	"fmt"
	"net/http"
	"strconv"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
)

func TestPadsAreTimedOnTheServersClock(t *testing.T) {
	// press is a slap's moment and its arrival, in milliseconds after the Jack.
	type press struct{ at, arrives int }
	for name, test := range map[string]struct {
		first, second press
		want          string
	}{
		"the far pad is earlier":       {press{460, 470}, press{400, 525}, "Player 2 by 60 ms"},
		"the near pad is earlier":      {press{400, 410}, press{460, 585}, "Player 1 by 60 ms"},
		"a claim gains 300 ms at most": {press{400, 410}, press{50, 690}, "Player 2 by 10 ms"},
		"before the screen shows it":   {press{20, 30}, press{400, 410}, "Player 2 slapped a Jack"},
	} {
		t.Run(name, func(t *testing.T) {
			sitetest.OnFakeClock(t, func(s *sitetest.Site) {
				pads := []*sitetest.Visitor{s.Visitor(), s.Visitor()}
				table := pads[0].Sit("opponent", "online")
				s.NextSeed(sitetest.JackAt(t, 1))
				pads[1].Post(table + "/join").Location()
				pads[1].Get(table+"/pad").WantCount(`[data-pad="slap"]`, 1).WantCount("#pile", 0)
				sitetest.Wait(time.Second)
				laid, err := strconv.Atoi(s.Visitor().Get(table + "/clock?lag=40").Body)
				s.Must(err)
				pads[0].Play(table, "1 play")
				pads[0].Post(table+"/moves", "move", "1 slap", "at", "soon").WantStatus(http.StatusBadRequest)
				passed := 0
				for i, p := range []press{test.first, test.second} {
					sitetest.Wait(time.Duration(p.arrives-passed) * time.Millisecond)
					pads[i].Post(table+"/moves", "move", fmt.Sprint(i+1, " slap"), "at", fmt.Sprint(laid+p.at)).Location()
					passed = p.arrives
				}
				sitetest.Wait(400 * time.Millisecond)
				s.Visitor().Get(table+"/screen").WantText("#message", test.want)
			})
		})
	}
}
