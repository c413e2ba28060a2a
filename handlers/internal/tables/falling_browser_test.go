package tables_test

import (
	"fmt"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

// fallingTable has started a game on a clock that the test moves, and dealt its first card.
func fallingTable(t *testing.T, opening string) (*sitetest.Site, *browsertest.Page) {
	s := sitetest.New(t)
	s.NextSeed(lucky7Opening(t, opening))
	p := browsertest.Open(t)
	p.Go(s.Listen() + "/rules/lucky7")
	p.Click("summary")
	p.Click("[name=speed][value=gentle]")
	p.Click("[name=cards][value=falling]")
	p.Follow(".hero .primary")
	s.Clock.Freeze()
	p.Click("#start")
	p.Wait(".lucky7-count")
	s.Pass(p.URL(), 3*time.Second)
	p.WaitPainted("[data-falling]")
	return s, p
}

// pointAt stops the card's fall at an age, and presses some field units outside one of its drawn edges.
func pointAt(p *browsertest.Page, age time.Duration, side, outside int) {
	p.Run(fmt.Sprintf(`{
		const card = document.querySelector("[data-falling]"), [fall] = card.getAnimations(), age = %d, side = %d;
		const press = new PointerEvent("pointerdown", {bubbles: true});
		Object.defineProperty(press, "timeStamp", {value: (fall.began ??= fall.startTime) + age});
		fall.pause();
		fall.currentTime = age;
		const box = card.getBoundingClientRect(), gap = %d * card.parentNode.getBoundingClientRect().width / 1000;
		const [x, y] = [[box.left - gap, box.y + box.height / 2], [box.right + gap, box.y + box.height / 2], [box.x + box.width / 2, box.bottom + gap], [box.x + box.width / 2, box.top - gap]][side];
		Object.defineProperties(press, {clientX: {value: x}, clientY: {value: y}});
		card.parentNode.dispatchEvent(press);
	}`, age.Milliseconds(), side, outside))
}

func TestBrowserJudgesAFallingCardWhereItIsDrawn(t *testing.T) {
	t.Parallel()
	s, p := fallingTable(t, "2 8 K")
	card := 1
	for _, size := range [][2]int64{{360, 640}, {844, 390}, {1280, 800}, {1920, 1080}} {
		for side := range 4 {
			p.Resize(size[0], size[1])
			first := time.Duration(400+card*79) * time.Millisecond
			s.Pass(p.URL(), first)
			pointAt(p, first, side, 36)
			p.Wait(`[data-seat="1"] .barred`)
			s.Pass(p.URL(), 400*time.Millisecond)
			p.Until(`!document.querySelector(".barred")`)
			pointAt(p, first+400*time.Millisecond, side, 24)
			p.Wait(fmt.Sprint("#award-", card))

			p.Prefer("prefers-reduced-motion", []string{"no-preference", "reduce"}[card%3/2])
			// The next card is laid exactly now, on both clocks.
			s.Pass(p.URL(), 2100*time.Millisecond-first)
			card++
			p.WaitPainted(fmt.Sprint("#falling-", card))
		}
	}
}

func TestBrowserStartsAFallWhenItIsPainted(t *testing.T) {
	t.Parallel()
	s, p := fallingTable(t, "2 8 K")
	p.Run(`new MutationObserver(() => requestAnimationFrame(() => {
		window.lastFall ??= document.querySelector("[data-falling]").getAnimations()[0];
		for (const start = performance.now(); performance.now() < start + 50;);
		window.slowFrameEnded ??= performance.now();
	})).observe(document.getElementById("pile"), {childList: true})`)
	s.Pass(p.URL(), 2500*time.Millisecond)
	p.WaitPainted("#falling-2")
	if !browsertest.Eval[bool](p, `lastFall.startTime + Number(lastFall.effect.target.dataset.age) >= slowFrameEnded - 1`) {
		t.Error("the fall began before the card could be seen")
	}
}

func TestBrowserHitsFallingCardsByLaneKeyAndMouse(t *testing.T) {
	t.Parallel()
	s, p := fallingTable(t, "7 A 7")
	// The page's idea of a card's age stands still too.
	const still = `{
		const [fall] = document.querySelector("[data-falling]").getAnimations();
		window.pressedAt = fall.startTime + 600;
		fall.pause();
		fall.currentTime = 600;
	}`
	p.Run(`void Object.defineProperty(Event.prototype, "timeStamp", {get: () => pressedAt})`)
	p.Run(still)
	s.Pass(p.URL(), 600*time.Millisecond)
	lane := p.Attr("[data-falling]", "data-lane")[0] - '1'
	p.Press([]string{"KeyA", "KeyS", "KeyD"}[(lane+1)%3])
	p.WaitText("#message", "Player 1 missed")
	p.Press([]string{"KeyJ", "KeyK", "KeyL"}[lane])
	p.Wait(`[data-seat="2"][data-score="7"]`)

	s.Pass(p.URL(), 4400*time.Millisecond)
	p.WaitPainted("#falling-3")
	p.Run(still)
	s.Pass(p.URL(), 600*time.Millisecond)
	p.Audit("lucky7-falling")
	p.Click("[data-falling]")
	p.Wait(`[data-seat="1"][data-score="11"]`)
	p.Until(`[...document.querySelectorAll("#pile > .card")].map((card) => getComputedStyle(card).filter === "none").join() === "true,false,true"`)
	p.Until(`[...document.querySelectorAll(".lucky7-tally b")].map((part) => part.textContent.trim()).join(" ") === "Lucky seven 7 + Sandwich 4 = 11"`)
}
