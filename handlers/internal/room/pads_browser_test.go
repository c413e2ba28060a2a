package room_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

var races = flag.Int("races", 0, "races each way in TestBrowserPadsRaceOverRealDelays")

// pressAt has a pad pressed at a moment of this machine's clock, however late its timer fires.
func pressAt(p *browsertest.Page, moment time.Time) {
	p.Run(fmt.Sprintf(`{
		const due = performance.now() + %d - Date.now(), press = new PointerEvent("pointerdown", {bubbles: true});
		Object.defineProperty(press, "timeStamp", {value: due});
		void setTimeout(() => document.querySelector('[data-pad="slap"]').dispatchEvent(press), due - performance.now());
	}`, moment.UnixMilli()))
}

func TestBrowserPadsRaceOverRealDelays(t *testing.T) {
	if *races == 0 {
		t.Skip("skipped: a measurement, which needs an idle machine and -races")
	}
	s := sitetest.New(t)
	url, names := s.Listen(), [2]string{"Near", "Far"}
	lines := [2]string{browsertest.NewProxy(t, url, 20*time.Millisecond).URL, browsertest.NewProxy(t, url, 250*time.Millisecond).URL}
	screen, pads := browsertest.Open(t), [2]*browsertest.Page{browsertest.Open(t), browsertest.Open(t)}
	post := func(i int, path, form string) string {
		return browsertest.Eval[string](pads[i], fmt.Sprintf(`fetch(%q, {method: "POST", body: new URLSearchParams(%q)}).then((r) => new URL(r.url).pathname)`, path, form))
	}
	for i, p := range pads {
		p.Go(lines[i])
		post(i, "/name", "name="+names[i])
	}
	jack := sitetest.JackAt(t, 1)
	for first, name := range names {
		wins := 0
		for range *races {
			table := post(0, "/tables", "opponent=online")
			s.NextSeed(jack)
			post(1, table+"/join", "")
			screen.Go(url + table + "/screen")
			for i, p := range pads {
				p.Go(lines[i] + table + "/pad")
			}
			for _, p := range pads {
				p.Until(`performance.getEntriesByType("resource").filter((r) => r.name.endsWith("/clock")).length >= 6`)
			}
			pads[0].Click(`[data-pad="play"]`)
			sitetest.WaitForCard(screen, 1)
			moment := time.Now().Add(500 * time.Millisecond)
			pressAt(pads[first], moment)
			pressAt(pads[1-first], moment.Add(60*time.Millisecond))
			if screen.WaitText("#message", "slapped a Jack"); strings.HasPrefix(screen.Text("#message"), name) {
				wins++
			}
			post(0, table+"/leave", "")
			post(1, table+"/leave", "")
		}
		if t.Logf("%s, 60 ms earlier, won %d of %d", name, wins, *races); wins*20 < *races*19 {
			t.Error("under 19 in 20")
		}
	}
}
