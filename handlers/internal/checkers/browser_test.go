package checkers_test

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
	"time"

	"slapjack/game/checkers/board"
	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

// gameWhere plays random games of at most some plies, until one reaches a position
// that passes a test.
func gameWhere(t *testing.T, most int, wanted func(board.Position) bool) *board.Game {
	t.Helper()
	rng := rand.New(rand.NewPCG(6, 6))
	for range 100_000 {
		for g := board.NewGame(board.Start()); g.Plies() < most && !g.Position().Stuck(); {
			moves := g.Position().AppendMoves(nil)
			g.Play(moves[rng.IntN(len(moves))])
			if wanted(g.Position()) {
				return g
			}
		}
	}
	t.Fatal("no such game")
	return nil
}

func squareAt(s board.Square) string { return fmt.Sprintf(`.ck [data-square="%d"]`, s) }

func waitFor(p *browsertest.Page, position board.Position) {
	p.Wait(fmt.Sprintf(`.ck[data-fen=%q]`, position.FEN()))
}

// enter makes a move square by square, with whatever presses a square.
func enter(p *browsertest.Page, from board.Position, m board.Move, press func(selector string)) {
	path := m.Path()
	press(squareAt(path[0]) + "[href]")
	for _, square := range path[1:] {
		p.Wait(squareAt(square) + ".ck-target")
		press(squareAt(square))
	}
	waitFor(p, from.Play(m))
}

// byKeys walks the focus to a square with the arrow keys, and presses Enter.
func byKeys(p *browsertest.Page) func(selector string) {
	return func(selector string) {
		p.Wait(selector)
		for range 16 {
			key := browsertest.Eval[string](p, fmt.Sprintf(`((goal, here) => {
				if (goal === here) return "Enter";
				const a = here.getBoundingClientRect(), b = goal.getBoundingClientRect();
				return b.y < a.y - 5 ? "ArrowUp" : b.y > a.y + 5 ? "ArrowDown" : b.x < a.x ? "ArrowLeft" : "ArrowRight";
			})(document.querySelector(%q), document.activeElement)`, selector))
			p.Press(key)
			if key == "Enter" {
				return
			}
		}
		p.Wait(selector + ":focus") // fails, with the page's text
	}
}

func startGame(p *browsertest.Page, site, opponent string, choices ...string) {
	p.Go(site + "/rules/checkers")
	p.Click("[data-options] summary")
	for _, value := range choices {
		p.Click(`.choice [value=` + value + `]`)
	}
	p.Follow(`[name=opponent][value=` + opponent + `]`)
}

func TestBrowserPlaysAWholeGameOfCheckers(t *testing.T) {
	t.Parallel()
	site := sitetest.New(t).Listen()
	p := browsertest.Open(t)
	p.Go(site)
	p.Shot("checkers-home")
	p.Go(site + "/rules/checkers")
	p.Audit("checkers-rules")
	startGame(p, site, "here")
	p.WaitText("#message", "Player 1 (Black) to move.")
	p.Click(squareAt(11))
	p.Wait(squareAt(15) + ".ck-target")
	// An update with nothing new, as when a stream reconnects, leaves the pick alone.
	p.Run(`new Promise((heard) => {
		addEventListener("htmx:sse:after:message", () => heard());
		dispatchEvent(new Event("offline"));
	})`)
	if !p.Has(".ck-picked") {
		t.Fatal("the pick was lost")
	}
	p.Audit("checkers-picked")
	p.Click(squareAt(11))
	p.Until(`!document.querySelector(".ck-target")`)

	g := gameWhere(t, 36, func(p board.Position) bool { return p.Stuck() && p.Kings != 0 })
	audited := false
	for ply, m := range g.Moves() {
		press := p.Click
		if ply%2 == 1 {
			press = byKeys(p)
		}
		enter(p, g.Before(ply), m, press)
		if ply%2 == 1 && !p.Has(squareAt(m.To())+":focus-visible") {
			t.Fatalf("after %v the focus is not on the piece", m)
		}
		if next := g.Before(ply + 1); !audited && next.Kings != 0 && next.Jumpers() != 0 {
			p.Wait(squareAt(next.Jumpers().First()) + ".ck-forced")
			p.Audit("checkers-forced")
			audited = true
		}
	}
	p.WaitText("#message", "wins!")
	p.Wait("#replay-link")
	p.Audit("checkers-over")

	replay := p.Attr("#replay-link", "href")
	p.Click("#again")
	p.WaitText("#message", "Player 2 (Black) to move.")

	p.Go(site + replay + "?step=19")
	p.Press("ArrowRight")
	waitFor(p, g.Before(20))
	p.Audit("checkers-replay")
	p.Follow(`.steps a[href*=analysis]`)
	p.Wait(fmt.Sprintf(`#fen[value=%q]`, g.Before(20).FEN()))
	p.Audit("checkers-analysis")
}

// fork is a game in which the side to move has two routes between the same squares,
// or from a square back to itself.
func fork(t *testing.T, circuit bool) (g *board.Game, routes [2]board.Move) {
	g = gameWhere(t, 16, func(p board.Position) bool {
		moves := p.AppendMoves(nil)
		for i := 1; i < len(moves); i++ {
			routes = [2]board.Move(moves[i-1:])
			if routes[0].Slot() == routes[1].Slot() && (routes[0].From() == routes[0].To()) == circuit {
				return true
			}
		}
		return false
	})
	return g, routes
}

func TestBrowserPlaysCheckersWithoutScript(t *testing.T) {
	t.Parallel()
	site := sitetest.New(t).Listen()
	p := browsertest.Open(t)
	p.DisableScript()
	startGame(p, site, "here")
	g, routes := fork(t, false)
	for ply, m := range append(g.Moves(), routes[1]) {
		enter(p, g.Before(ply), m, p.Follow)
	}
	p.Follow("#ck-draw")
	p.Follow("#ck-accept")
	p.WaitText("#message", "A draw. The players agreed to a draw.")

	// The page refreshes until the bot has opened.
	startGame(p, site, "bot", "easy", "white")
	p.WaitText("#message", "Player 1 (White) to move.")
}

func TestBrowserPlaysCheckersAgainstABot(t *testing.T) {
	t.Parallel()
	site := sitetest.New(t).Listen()
	p := browsertest.Open(t)
	startGame(p, site, "bot", "easy", "white")
	p.WaitText("#message", "Player 1 (White) to move.")
	before := p.Attr(".ck", "data-fen")
	p.Click("#ck-hint")
	p.WaitText("#message", "Hint: ")
	p.Wait(".ck path")
	p.Audit("checkers-hint")

	p.Click(squareAt(24))
	p.Wait("button.ck-target")
	p.Click("button.ck-target")
	p.Wait("#ck-moves li:nth-child(2)")
	p.Click("#ck-takeback")
	p.Wait(fmt.Sprintf(`.ck[data-fen=%q]`, before))
	p.Click("#ck-draw")
	p.WaitText("#message", "Easy bot declines the draw.")
}

// slideRoute runs the last jump's animation again, and names the square under the piece
// before each hop and after the last.
const slideRoute = `(() => {
	const slide = document.querySelector(".ck-slide"), squares = [];
	slide.parentNode.append(slide);
	const hops = slide.getAnimations({subtree: true});
	for (let n = 0; n <= hops.length; n++) {
		for (const hop of hops) hop.currentTime = n * hop.effect.getTiming().duration;
		const box = slide.querySelector("[data-piece]").getBoundingClientRect();
		squares.push(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2).dataset.square);
	}
	return squares.join("x");
})()`

func TestBrowserPlaysCheckersAcrossDevices(t *testing.T) {
	t.Parallel()
	site := sitetest.New(t).Listen()
	black, white := browsertest.Open(t), browsertest.Open(t)
	startGame(black, site, "online")
	black.Audit("checkers-waiting")
	white.Go(black.URL())
	white.Follow("#join-button")

	g, routes := fork(t, true)
	pages := [2]*browsertest.Page{black, white}
	for ply, m := range g.Moves() {
		waitFor(pages[ply%2], g.Before(ply))
		enter(pages[ply%2], g.Before(ply), m, pages[ply%2].Click)
	}
	mover, rival := pages[g.Plies()%2], pages[1-g.Plies()%2]
	waitFor(mover, g.Position())
	enter(mover, g.Position(), routes[0], func(selector string) {
		if selector == squareAt(routes[0].To()) {
			mover.Audit("checkers-mid-jump")
		}
		mover.Click(selector)
	})
	waitFor(rival, g.Position().Play(routes[0]))
	if got, want := browsertest.Eval[string](rival, slideRoute), routes[0].String(); got != want {
		t.Errorf("the piece slides along %s, not %s", got, want)
	}
	mover.Click("#ck-draw")
	rival.Wait("#ck-decline")
	rival.Audit("checkers-offer")
	rival.Click("#ck-accept")
	mover.WaitText("#message", "A draw.")
}

func TestBrowserKeepsAPickedPieceThroughTheRivalsDoings(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	p, rival := browsertest.Open(t), s.Visitor()
	startGame(p, s.Listen(), "online")
	path := browsertest.Eval[string](p, "location.pathname")
	rival.Post(path + "/join").Location()
	p.Wait("[data-phase=playing]")
	p.Click(squareAt(11))
	p.Wait(".ck-picked")
	x, y := p.Centre("#ck-draw")
	rival.Play(path, "2 draw")
	p.Wait("#table:has(#ck-accept):has(#ck-resign) .ck-picked")
	if browsertest.Eval[bool](p, fmt.Sprintf(`document.elementFromPoint(%f, %f).id === "ck-accept"`, x, y)) {
		t.Error("Accept is where Offer was")
	}
	s.Pass(path, 11*time.Second)
	p.Wait("#table:has([data-countdown]) .ck-picked")
	p.Audit("checkers-rival-away")
	p.Click(squareAt(15))
	p.Wait(`[data-turn="2"]`)
}

func TestFirefoxPlaysCheckers(t *testing.T) {
	t.Parallel()
	f := browsertest.OpenFirefox(t).NewProfile()
	f.Go(sitetest.New(t).Listen() + "/rules/checkers")
	f.Click("[name=opponent][value=here]")
	g := gameWhere(t, 70, board.Position.Stuck)
	for ply, m := range g.Moves() {
		f.Wait(fmt.Sprintf(`.ck[data-fen=%q]`, g.Before(ply).FEN()))
		f.Click(squareAt(m.Path()[0]) + "[href]")
		for _, square := range m.Path()[1:] {
			f.Click(squareAt(square) + ".ck-target")
		}
	}
	f.Wait("#table[data-winner] #again")
	f.Shot("firefox-checkers")
}

func TestBrowserImportsCheckersGames(t *testing.T) {
	t.Parallel()
	site := sitetest.New(t).Listen()
	p := browsertest.Open(t)
	p.Tolerate("400 (Bad Request)")
	p.Go(site + "/checkers/analysis?fen=" + url.QueryEscape("B:W2:B9"))
	p.Audit("checkers-analysis-fault")
	p.Follow(`main a[href$=import]`)
	p.Type("#pdn-text", strings.Replace(samplePDN, "22-18", "22-19", 1))
	p.Follow("main .primary")
	p.WaitText("#ck-skipped", "Game 1, move 1")
	p.Audit("checkers-import-skipped")
	p.Follow(`main a[href$=import]`)
	p.Type("#pdn-text", "1. 9-1")
	p.Follow("main .primary")
	p.WaitText(".error", "Game 1, move 1")
	p.Audit("checkers-import-fault")

	p.Type("#pdn-text", samplePDN)
	p.Follow("main .primary")
	p.Press("ArrowRight", "ArrowRight")
	p.WaitText("#ck-comment", "Single Corner")
	p.Audit("checkers-imported")
	p.Tolerate("ERR_INTERNET_DISCONNECTED", "Failed to fetch")
	p.SetOffline(true)
	p.Click("#last")
	p.Until(`!document.getElementById("unreachable").hidden && document.getElementById("slider").value === "2"`)
	p.SetOffline(false)
	p.Follow("#ck-games tr:last-child a")
	p.Click("#last")
	p.WaitText("#message", "Black won.")
}
