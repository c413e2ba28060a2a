package browsertest

import (
	"fmt"
	"os"
)

// screens are a small phone upright and flat, a tablet and a desktop.
var screens = []struct {
	width, height int64
	theme         string
}{{360, 640, "dark"}, {844, 390, "light"}, {768, 1024, "dark"}, {1280, 800, "light"}}

// overflow lists what does not fit: a page never scrolls sideways, and a table never at all.
const overflow = `(() => {
	const faults = [], root = document.documentElement, message = document.getElementById("message");
	if (root.scrollWidth > innerWidth) {
		const sticksOut = (e) => e.getBoundingClientRect().right > innerWidth + 0.5 || e.scrollWidth > e.clientWidth && e.clientWidth && getComputedStyle(e).overflowX === "visible";
		const innermost = [...document.body.querySelectorAll("*")].filter((e) => sticksOut(e) && ![...e.children].some(sticksOut)).slice(0, 2);
		faults.push("the page is " + root.scrollWidth + " px wide: " + innermost.map((e) => e.outerHTML.slice(0, 120)).join(" and "));
	}
	if (message && message.scrollHeight > message.clientHeight + 1) faults.push("the message is cut off: " + message.textContent);
	for (const e of document.querySelectorAll(".stage :is(button, a, .card, .seat)")) {
		const box = e.getBoundingClientRect(), scrolls = e.closest("[data-scrolls]");
		if (!scrolls && box.width && (box.left < -1 || box.top < -1 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1))
			faults.push("off the screen: " + e.outerHTML.slice(0, 120));
	}
	return faults;
})()`

// stretched is overflow with every word 40% longer, as in the pseudo-language. It also lists
// labels that no longer fit their buttons, and then puts the words back.
const stretched = `(() => {
	const words = new Map(), walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), message = document.getElementById("message");
	for (let text; text = walker.nextNode();) {
		if (text.parentElement.closest("kbd, code, bdi, textarea, time, .code, .brand, .name, .languages, [translate=no]")) continue;
		words.set(text, text.data);
		text.data = text.data.replace(/\p{L}{2,}/gu, (word) => word + word.slice(0, Math.round(word.length * 0.4)).toLowerCase());
	}
	document.documentElement.lang = "x-pseudo";
	const wasLong = message?.hasAttribute("data-long");
	message?.toggleAttribute("data-long", wasLong || message.textContent.length > 110);
	const faults = ` + overflow + `;
	for (const e of document.querySelectorAll("button, .button")) {
		if (e.textContent.trim() && !e.querySelector(".card") && e.clientWidth && e.scrollWidth > e.clientWidth + 2) faults.push("a label does not fit: " + e.textContent);
	}
	message?.toggleAttribute("data-long", wasLong);
	document.documentElement.lang = "en";
	words.forEach((data, text) => text.data = data);
	return faults.map((fault) => "with longer words, " + fault);
})()`

const axeRun = `axe.run({runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"], resultTypes: ["violations"], preload: false})
	.then((r) => r.violations.flatMap((v) => v.nodes.slice(0, 3).map((n) => v.id + ": " + n.html.slice(0, 150) + " " + n.failureSummary)))`

// Audit checks the page as it stands at four screen sizes, and with axe-core in both themes.
// With SLAPJACK_SHOTS it saves NAME-WIDTH.png for each. It leaves the window at 1280 by 800.
// Anything on a table that may scroll is marked data-scrolls.
func (p *Page) Audit(name string) {
	p.t.Helper()
	axe := p.loadAxe()
	for _, s := range screens {
		p.Resize(s.width, s.height)
		p.Prefer("prefers-color-scheme", s.theme, "prefers-reduced-motion", "reduce")
		p.Run("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
		faults := Eval[[]string](p, overflow)
		p.Shot(fmt.Sprint(name, "-", s.width))
		if s.width == 360 && Eval[string](p, "document.documentElement.lang") == "en" {
			faults = append(faults, Eval[[]string](p, stretched)...)
		}
		if axe && (s.width == 360 || s.width == 1280) {
			faults = append(faults, Eval[[]string](p, axeRun)...)
		}
		for _, fault := range faults {
			p.t.Errorf("%s at %dx%d, %s: %s", name, s.width, s.height, s.theme, fault)
		}
	}
	p.Prefer()
}

func (p *Page) loadAxe() bool {
	p.t.Helper()
	source, err := os.ReadFile(os.Getenv("SLAPJACK_AXE"))
	if err != nil {
		if os.Getenv("CI") == "true" {
			p.t.Fatalf("CI needs axe-core in SLAPJACK_AXE: %v", err)
		}
		p.t.Log("accessibility not checked: SLAPJACK_AXE does not name axe.min.js")
		return false
	}
	if !Eval[bool](p, "!!window.axe") {
		p.Run(string(source))
	}
	return true
}
