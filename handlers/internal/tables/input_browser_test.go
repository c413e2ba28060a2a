package tables_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

// burst presses q and p in turn, a millisecond apart. Any press that is lost, doubled or
// reordered is out of turn, and leaves the count wrong.
func burst(p *browsertest.Page, presses int) {
	p.Run(fmt.Sprintf(`(async () => {
		for (let i = 0; i < %d; i++) {
			document.body.dispatchEvent(new KeyboardEvent("keydown", {code: i %% 2 ? "KeyP" : "KeyQ", bubbles: true}));
			await new Promise((next) => setTimeout(next, 1));
		}
	})()`, presses))
}

// wantCardsLaid sends a press that is out of turn. Its reminder proves that every earlier
// press has been played.
func wantCardsLaid(t *testing.T, p *browsertest.Page, want int) {
	t.Helper()
	sitetest.WaitForCard(p, want)
	p.Press([]string{"KeyP", "KeyQ"}[want%2])
	p.WaitText("#message", "Not yet")
	if got := p.Attr("#pile", "data-laid"); got != fmt.Sprint(want) {
		t.Fatalf("%s cards laid, want %d", got, want)
	}
}

func TestBrowserLosesNoKeyPress(t *testing.T) {
	t.Parallel()
	proxy := browsertest.NewProxy(t, sitetest.New(t).Listen(), 100*time.Millisecond)
	p := sitetest.OpenSlapJack(t, proxy.URL, "here")
	burst(p, 2)
	wantCardsLaid(t, p, 2)
	burst(p, 20)
	wantCardsLaid(t, p, 22)

	p.Tolerate("503")
	proxy.LoseAnswers.Store(3)
	burst(p, 6)
	wantCardsLaid(t, p, 28)

	const alt, ctrl, meta = 1, 2, 4
	p.PressEvent(input.DispatchKeyEventParams{Code: "KeyQ", Key: "Q", Text: "Q"})
	p.PressEvent(input.DispatchKeyEventParams{Code: "KeyP", Key: "з", Text: "з"})
	p.PressEvent(input.DispatchKeyEventParams{Code: "KeyQ", Key: "q", AutoRepeat: new(true)})
	for _, modifier := range []int64{alt, ctrl, meta} {
		p.PressEvent(input.DispatchKeyEventParams{Code: "KeyQ", Key: "q", Modifiers: modifier})
	}
	p.WaitText(".seat2 .play kbd", "з")
	p.Click("[popovertarget=who1]")
	p.Click("#who1-name")
	p.Press("KeyQ", "KeyF")
	p.Until(`document.getElementById("who1-name").value === "qf"`)
	p.Press("Escape")
	wantCardsLaid(t, p, 30)

	p.Click(".seat1 .play")
	p.Run(`document.querySelector(".seat2 .play").focus()`)
	p.Press("Enter")
	wantCardsLaid(t, p, 32)

	// Both players touch their pads, and neither lifts a finger.
	browsertest.Call(p, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5})
	p.Resize(360, 640)
	var fingers []*input.TouchPoint
	for i, pad := range []string{".seat1 .play", ".seat2 .play"} {
		x, y := p.Centre(pad)
		fingers = append(fingers, &input.TouchPoint{X: x, Y: y, ID: new(float64(i))})
		browsertest.Call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: fingers})
	}
	sitetest.WaitForCard(p, 34)
	browsertest.Call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}})
	wantCardsLaid(t, p, 34)
}

func TestBrowserRebindsKeysAndRemembersMute(t *testing.T) {
	t.Parallel()
	url := sitetest.New(t).Listen()
	p := browsertest.Open(t)
	p.Go(url + "/settings")
	p.Run(`document.getElementById("play1").focus()`)
	p.PressEvent(input.DispatchKeyEventParams{Code: "KeyW", Key: "z", Text: "z"}) // as on AZERTY
	p.WaitText("#play1 :checked", "z")
	p.Click("[value=four]")
	p.Follow("main .primary")
	p.Audit("settings")

	p.Go(url)
	p.Follow(".hero .primary")
	p.Press("KeyQ", "KeyW")
	sitetest.WaitForCard(p, 1)
	p.Click("#mute")
	p.Until(`performance.getEntriesByType("resource").some((r) => r.initiatorType === "fetch" && r.name.includes("/sound"))`)
	p.Go(p.URL())
	p.Wait(`#mute[aria-pressed=true]`)
}

func TestBrowserPlaysSlapJackWithoutScript(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	s.NextSeed(sitetest.JackAt(t, 1))
	p := browsertest.Open(t)
	p.DisableScript()
	p.Go(s.Listen())
	p.Follow(".hero .primary")
	p.Follow(".seat1 .play")
	p.Follow(".seat2 .slap")
	p.Wait(`[data-phase=playing] [data-seat="2"][data-cards="27"]`)
	p.Click("[popovertarget=menu]")
	p.Follow(`[value="1 resign"]`)
	p.WaitText("#message", "Player 2 wins!")
}

func TestBrowserTableNeverShiftsOrGoesStale(t *testing.T) {
	t.Parallel()
	url := sitetest.New(t).Listen()
	p := sitetest.OpenSlapJack(t, url, "here")
	for _, size := range [][2]int64{{1280, 800}, {360, 640}} {
		p.Resize(size[0], size[1])
		boxes := `JSON.stringify([...document.querySelectorAll("#pile, #message, .back, .pad")].map((e) => [e.offsetLeft, e.offsetTop, e.offsetHeight]))`
		before := browsertest.Eval[string](p, boxes)
		laid := browsertest.Eval[int](p, `Number(document.getElementById("pile").dataset.laid)`)
		for _, more := range []int{2, 22} {
			burst(p, more)
			laid += more
			sitetest.WaitForCard(p, laid)
			if after := browsertest.Eval[string](p, boxes); after != before {
				t.Errorf("at %d px the table shifted from %s to %s", size[0], before, after)
			}
		}
	}
	table := p.URL()
	p.Follow(".brand")
	other := p.NewTab()
	other.Go(table)
	other.Press("KeyQ")
	sitetest.WaitForCard(other, 49)
	p.Run("history.back()")
	p.Wait(`.room #pile[data-laid="49"]`)
}

func doubleClick(p *browsertest.Page, selector string, between func()) {
	x, y := p.Centre(selector)
	for count := range int64(2) {
		for _, half := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
			browsertest.Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: half, X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: count + 1})
		}
		if count == 0 {
			between()
		}
	}
}

func TestBrowserQuickClicksMeanWhatThePlayerSaw(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url := browsertest.NewProxy(t, s.Listen(), 200*time.Millisecond).URL
	seed, _ := sitetest.BlackjackSeed(t, "medium", sitetest.LuckyStand, "1 bet 100", "1 stand")
	s.NextSeed(seed)
	p := browsertest.Open(t)
	p.Go(url + "/blackjack")
	p.Click(`[name=level][value=medium]`)
	p.Follow(".new-table .primary")
	p.Press("Digit3", "Digit3", "KeyB")
	p.Wait(`[data-seat="1"][data-score="900"]`)

	s.NextSeed(seed)
	p.Go(url + "/blackjack")
	p.Click(`[name=level][value=medium]`)
	p.Follow(".new-table .primary")
	p.Click("#chip100")
	p.WaitText("#bet", "100")
	doubleClick(p, "#bet", func() { p.Wait("#double:enabled") })
	p.Click("#stand")
	p.WaitText("#message", "You win 100.")

	// A friend with no cookie yet must get the one that the first click earns.
	friend := browsertest.Open(t)
	friend.Go(url + s.Visitor().Sit("opponent", "online"))
	friend.Run(`document.getElementById("join-button").click(); setTimeout(() => document.getElementById("join-button").click(), 150)`)
	friend.Wait(`#table[data-mine="2"]`)
}
