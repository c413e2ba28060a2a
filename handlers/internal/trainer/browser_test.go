package trainer_test

import (
	"fmt"
	"testing"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

// heldTimers makes the round wait for the test. step ends the wait that is under way, and
// resolves when the next has begun; stepUntil goes on until a test holds or the round is over.
const heldTimers = `{
	const { setTimeout } = window;
	let held, onHeld;
	window.setTimeout = (wake, ms, ...rest) => {
		if (!new Error().stack.includes("trainer")) return setTimeout(wake, ms, ...rest);
		held = wake;
		onHeld?.();
	};
	const state = () => document.getElementById("trainer").dataset.state;
	const step = () => new Promise((done) => {
		onHeld = done;
		held();
		setTimeout(() => state() === "playing" || done());
	});
	window.laid = () => JSON.parse(localStorage.trainer).answers.length;
	window.onTop = (selector) => document.querySelector("#pile .card") && document.querySelector("#deal li:nth-child(" + laid() + ")").matches(selector);
	window.stepUntil = async (test) => {
		do await step(); while (state() === "playing" && !test());
	};
}`

func layUntil(p *browsertest.Page, card string) {
	p.Run(fmt.Sprintf("stepUntil(() => onTop(%q))", card))
}

func TestBrowserPlaysARoundThroughAReloadAndALostNetwork(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	s.Member("Ada")
	trainFor(s, s.Player("Ada").ID, 5)
	url, p := s.Listen(), browsertest.Open(t)
	p.Tolerate("ERR_INTERNET_DISCONNECTED")
	p.BeforeLoad(heldTimers)
	p.Go(url + "/signin")
	sitetest.FillIn(p, "Ada", sitetest.Password)
	p.Go(url + "/trainer")
	p.Audit("trainer-home")
	for _, pattern := range []string{"marriage", "ends", "tens", "run"} {
		p.Click("[value=" + pattern + "]")
	}
	p.Follow("#setup button")

	p.Press("Space")
	layUntil(p, "[data-good]")
	p.Click("#slap")
	p.Click("#slap")
	p.WaitText("#verdict", "Good slap!")
	layUntil(p, ":not([data-good]) + :not([data-good]) + [data-good]")
	p.Audit("trainer-round")
	p.Resize(360, 640)
	p.Press("Escape")
	p.Wait("[data-state=paused]")

	p.Go(p.URL())
	p.Wait("[data-state=paused]")
	p.Click("#slap")
	layUntil(p, ":not([data-good])")
	p.Press("Space", "Space")
	p.WaitText("#verdict", "Bad slap!")
	p.SetOffline(true)
	p.Run("stepUntil(() => false)")
	p.Wait("[data-state=unsent]")
	missed := browsertest.Eval[int](p, `JSON.parse(localStorage.trainer).answers.filter((a, i) => a === "-" && "good" in deal.children[i].dataset).length`)
	p.SetOffline(false)
	p.Wait("#report")
	if got, want := p.Text("#good")+" "+p.Text("#bad")+" "+p.Text("#missed"), fmt.Sprint(1, 1, missed); got != want || missed == 0 {
		t.Errorf("good, bad and missed are %s, want %s", got, want)
	}
	p.Audit("trainer-report")
}
