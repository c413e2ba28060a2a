package tables_test

import (
	"fmt"
	"testing"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

func memorySlot(slot int) string { return fmt.Sprintf(`[data-slot="%d"]`, slot) }

// memoryTable starts a game from the rules page, and returns its slots in pairs.
func memoryTable(t *testing.T, p *browsertest.Page, opponent, size string) []int {
	t.Helper()
	p.Go(sitetest.New(t).Listen() + "/rules/memory")
	p.Click("summary")
	p.Click(fmt.Sprintf(`[name=size][value="%s"]`, size))
	p.Follow("[name=opponent][value=" + opponent + "]")
	return memoryPairs(t, 1, size)
}

// memoryClickAtOnce clicks cards with no time for an answer between them.
func memoryClickAtOnce(p *browsertest.Page, slots ...int) {
	script := ""
	for _, slot := range slots {
		script += fmt.Sprintf("document.querySelector(%q).click();", memorySlot(slot))
	}
	p.Run(script)
}

func TestBrowserPlaysAWholeGameOfMemory(t *testing.T) {
	t.Parallel()
	p := browsertest.Open(t)
	pairs := memoryTable(t, p, "here", "52")
	p.Audit("memory-fresh")
	p.Resize(360, 640)
	if width := browsertest.Eval[float64](p, `document.querySelector("[data-slot]").offsetWidth`); width < 42 {
		t.Errorf("on a small phone a card's button is %.0f px wide", width)
	}

	// A double click, then a miss with a third click at its heels.
	memoryClickAtOnce(p, pairs[0], pairs[0], pairs[2], pairs[4])
	p.Wait(`[data-turn="2"] [data-seat="1"][data-score="0"] [data-tries="1"]`)
	if p.Has("[data-card]") {
		t.Fatal("a card was left up")
	}
	memoryClickAtOnce(p, pairs[:21]...)
	p.Wait(`[data-seat="2"][data-score="100"]`)
	p.Wait(memorySlot(pairs[20]) + " [data-card]")
	p.Audit("memory-playing")

	memoryClickAtOnce(p, pairs[21:48]...)
	for _, slot := range pairs[48:] {
		p.Click(memorySlot(slot))
	}
	p.Wait(`#table[data-winner="2"] [data-seat="2"][data-score="260"]`)
	p.Audit("memory-over")
	p.Follow("#replay-link")
	p.Click("#next")
	p.Wait("[data-card]")
	p.Audit("memory-replay")
	p.Go(browsertest.Eval[string](p, "location.origin") + "/rules/memory")
	p.Audit("memory-rules")
}

func TestBrowserPlaysMemoryByKeyboard(t *testing.T) {
	t.Parallel()
	p := browsertest.Open(t)
	pairs := memoryTable(t, p, "none", "12")
	const across = 6
	at := 0
	p.Press("ArrowRight")
	turn := func(slot int) {
		t.Helper()
		for ; at/across < slot/across; at += across {
			p.Press("ArrowDown")
		}
		for ; at/across > slot/across; at -= across {
			p.Press("ArrowUp")
		}
		for ; at < slot; at++ {
			p.Press("ArrowRight")
		}
		for ; at > slot; at-- {
			p.Press("ArrowLeft")
		}
		p.Press("Enter")
	}
	turn(pairs[0])
	turn(pairs[2])
	p.Wait(`[data-phase=playing] [data-tries="1"]`)
	p.Wait(memorySlot(pairs[2]) + ":focus-visible")
	for i, slot := range pairs[:len(pairs)-1] {
		turn(slot)
		p.Wait(memorySlot(slot) + ":focus-visible [data-card]")
		if i == 4 {
			p.Audit("memory-12")
		}
	}
	turn(pairs[len(pairs)-1])
	p.WaitText("#message", "All paired! 60 points in 7 tries")
	p.Wait("#again:focus")
	p.Audit("memory-12-over")
	p.Press("Enter")
	p.Wait(`[data-phase=playing] [data-slot="0"]:focus`)
}

func TestBrowserPlaysMemoryWithoutScript(t *testing.T) {
	t.Parallel()
	p := browsertest.Open(t)
	p.DisableScript()
	pairs := memoryTable(t, p, "none", "12")
	p.Follow(memorySlot(pairs[0]))
	p.Follow(memorySlot(pairs[2]))
	p.Wait(`[data-phase=playing] [data-tries="1"]`)
	for _, slot := range pairs {
		p.Follow(memorySlot(slot))
	}
	p.WaitText("#message", "All paired! 60 points in 7 tries")
	p.Follow("#again")
	p.Wait(`[data-phase=playing] [data-tries="0"]`)
}

func TestBrowserFitsTheMiddleMemoryBoard(t *testing.T) {
	t.Parallel()
	p := browsertest.Open(t)
	memoryClickAtOnce(p, memoryTable(t, p, "bot", "24")[:7]...)
	p.Wait(".up:not(.paired)")
	p.Audit("memory-24")
}
