package handlers

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"slapjack/game/checkers/board"
	"slapjack/handlers/browsertest"
)

// checkersGameWhere plays random games of at most some plies, until one reaches a position
// that passes a test.
func checkersGameWhere(t *testing.T, most int, wanted func(board.Position) bool) *board.Game {
	t.Helper()
	rng := rand.New(rand.NewPCG(6, 6))
	for range 100_000 {
		for g := board.NewGame(board.Start()); g.Plies() < most && !g.Position().Stuck(); {
			moves := g.Position().AppendMoves(nil)
			if g.Play(moves[rng.IntN(len(moves))]); wanted(g.Position()) {
				return g
			}
		}
	}
	t.Fatal("no such game")
	return nil
}

func checkersSquare(s board.Square) string { return fmt.Sprintf(`.ck [data-square="%d"]`, s) }

func checkersWaitFor(p *browsertest.Page, position board.Position) {
	p.Wait(fmt.Sprintf(`.ck[data-fen=%q]`, position.FEN()))
}

// checkersEnter makes a move square by square, with whatever presses a square.
func checkersEnter(p *browsertest.Page, from board.Position, m board.Move, press func(selector string)) {
	path := m.Path()
	press(checkersSquare(path[0]) + "[href]")
	for _, square := range path[1:] {
		p.Wait(checkersSquare(square) + ".ck-target")
		press(checkersSquare(square))
	}
	checkersWaitFor(p, from.Play(m))
}

// checkersByKeys walks the focus to a square with the arrow keys, and presses Enter.
func checkersByKeys(p *browsertest.Page) func(selector string) {
	return func(selector string) {
		p.Wait(selector)
		for {
			key := browsertest.Eval[string](p, fmt.Sprintf(`((goal, here) => {
				if (goal === here) return "Enter";
				const a = here.getBoundingClientRect(), b = goal.getBoundingClientRect();
				return b.y < a.y - 5 ? "ArrowUp" : b.y > a.y + 5 ? "ArrowDown" : b.x < a.x ? "ArrowLeft" : "ArrowRight";
			})(document.querySelector(%q), document.activeElement)`, selector))
			if p.Press(key); key == "Enter" {
				return
			}
		}
	}
}

func checkersStart(p *browsertest.Page, site, opponent string, choices ...string) {
	p.Go(site + "/rules/checkers")
	p.Click(".extras summary")
	for _, value := range choices {
		p.Click(`.choice [value=` + value + `]`)
	}
	p.Follow(`[name=opponent][value=` + opponent + `]`)
}

func TestBrowserPlaysAWholeGameOfCheckers(t *testing.T) {
	site := newSite(t).listen()
	p := browsertest.Open(t)
	p.Go(site)
	p.Shot("checkers-home")
	p.Go(site + "/rules/checkers")
	p.Audit("checkers-rules")
	checkersStart(p, site, "here")
	p.WaitText("#message", "Player 1 (Black) to move.")
	p.Click(checkersSquare(11))
	p.Wait(checkersSquare(15) + ".ck-target")
	// An update with nothing new, as when a stream reconnects, leaves the pick alone.
	p.Run(`htmx.ajax("GET", location.pathname, {target: "#live", swap: "innerMorph"})`)
	if !p.Has(".ck-picked") {
		t.Fatal("the pick was lost")
	}
	p.Audit("checkers-picked")
	p.Click(checkersSquare(11))
	p.Until(`!document.querySelector(".ck-target")`)

	g := checkersGameWhere(t, 36, func(p board.Position) bool { return p.Stuck() && p.Kings != 0 })
	audited := false
	for ply, m := range g.Moves() {
		press := p.Click
		if ply%2 == 1 {
			press = checkersByKeys(p)
		}
		checkersEnter(p, g.Before(ply), m, press)
		if ply%2 == 1 && !p.Has(checkersSquare(m.To())+":focus-visible") {
			t.Fatalf("after %v the focus is not on the piece", m)
		}
		if next := g.Before(ply + 1); !audited && next.Kings != 0 && next.Jumpers() != 0 {
			p.Wait(checkersSquare(next.Jumpers().First()) + ".ck-forced")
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
	checkersWaitFor(p, g.Before(20))
	p.Audit("checkers-replay")
	p.Follow(`.steps a[href*=analysis]`)
	p.Wait(fmt.Sprintf(`#fen[value=%q]`, g.Before(20).FEN()))
	p.Audit("checkers-analysis")
}

// checkersFork is a game in which the side to move has two routes between the same squares,
// or from a square back to itself.
func checkersFork(t *testing.T, circuit bool) (g *board.Game, routes [2]board.Move) {
	g = checkersGameWhere(t, 16, func(p board.Position) bool {
		moves := p.AppendMoves(nil)
		for i := 1; i < len(moves); i++ {
			if routes = [2]board.Move(moves[i-1:]); routes[0].Slot() == routes[1].Slot() && (routes[0].From() == routes[0].To()) == circuit {
				return true
			}
		}
		return false
	})
	return g, routes
}

func TestBrowserPlaysCheckersWithoutScript(t *testing.T) {
	site := newSite(t).listen()
	p := browsertest.Open(t)
	p.DisableScript()
	checkersStart(p, site, "here")
	g, routes := checkersFork(t, false)
	for ply, m := range append(g.Moves(), routes[1]) {
		checkersEnter(p, g.Before(ply), m, p.Follow)
	}
	p.Follow("#ck-draw")
	p.Follow("#ck-draw.primary")
	p.WaitText("#message", "A draw. The players agreed to a draw.")

	// The page refreshes until the bot has opened.
	checkersStart(p, site, "bot", "easy", "white")
	p.WaitText("#message", "Player 1 (White) to move.")
}

func TestBrowserPlaysCheckersAgainstABot(t *testing.T) {
	site := newSite(t).listen()
	p := browsertest.Open(t)
	checkersStart(p, site, "bot", "easy", "white")
	p.WaitText("#message", "Player 1 (White) to move.")
	before := p.Attr(".ck", "data-fen")
	p.Click("#ck-hint")
	p.WaitText("#message", "Hint: ")
	p.Wait(".ck path")
	p.Audit("checkers-hint")

	p.Click(checkersSquare(24))
	p.Wait("button.ck-target")
	p.Click("button.ck-target")
	p.Wait("#ck-moves li:nth-child(2)")
	p.Click("#ck-takeback")
	p.Wait(fmt.Sprintf(`.ck[data-fen=%q]`, before))
	p.Click("#ck-draw")
	p.WaitText("#message", "Easy bot declines the draw.")
}

// checkersSlideRoute runs the last jump's animation again, and names the square under the piece
// before each hop and after the last.
const checkersSlideRoute = `(() => {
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
	site := newSite(t).listen()
	black, white := browsertest.Open(t), browsertest.Open(t)
	checkersStart(black, site, "online")
	black.Audit("checkers-waiting")
	white.Go(black.URL())
	white.Follow("#join-button")

	g, routes := checkersFork(t, true)
	pages := [2]*browsertest.Page{black, white}
	for ply, m := range g.Moves() {
		checkersWaitFor(pages[ply%2], g.Before(ply))
		checkersEnter(pages[ply%2], g.Before(ply), m, pages[ply%2].Click)
	}
	mover, rival := pages[g.Plies()%2], pages[1-g.Plies()%2]
	checkersWaitFor(mover, g.Position())
	checkersEnter(mover, g.Position(), routes[0], func(selector string) {
		if selector == checkersSquare(routes[0].To()) {
			mover.Audit("checkers-mid-jump")
		}
		mover.Click(selector)
	})
	checkersWaitFor(rival, g.Position().Play(routes[0]))
	if got, want := browsertest.Eval[string](rival, checkersSlideRoute), routes[0].String(); got != want {
		t.Errorf("the piece slides along %s, not %s", got, want)
	}
	mover.Click("#ck-draw")
	rival.Wait("#ck-decline")
	rival.Audit("checkers-offer")
	rival.Click("#ck-draw")
	mover.WaitText("#message", "A draw.")
}

func TestBrowserImportsCheckersGames(t *testing.T) {
	site := newSite(t).listen()
	p := browsertest.Open(t)
	p.Tolerate("400 (Bad Request)")
	p.Go(site + "/checkers/analysis?fen=" + url.QueryEscape("B:W2:B9"))
	p.Audit("checkers-analysis-fault")
	p.Follow(`main a[href$=import]`)
	p.Type("#pdn-text", strings.Replace(checkersSamplePDN, "22-18", "22-19", 1))
	p.Follow("main .primary")
	p.WaitText(".error", "Game 1, move 1")
	p.Audit("checkers-import-fault")

	p.Type("#pdn-text", checkersSamplePDN)
	p.Follow("main .primary")
	p.Press("ArrowRight", "ArrowRight")
	p.WaitText("#ck-comment", "Single Corner")
	p.Audit("checkers-imported")
	p.Follow("#ck-games tr:last-child a")
	p.Click("#last")
	p.WaitText("#message", "Black won.")
}
