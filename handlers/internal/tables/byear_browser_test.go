package tables_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/accessibility"

	"slapjack/game/cards"
	"slapjack/game/table"
	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

// hearing is what a screen reader has of a table: its live regions, and the page's text.
type hearing struct {
	card string
	// call tells one card's announcement from the next.
	call accessibility.NodeID
	news string
	page string
}

func wordsOf(v *accessibility.Value) (words string) {
	if v != nil {
		_ = json.Unmarshal(v.Value, &words) // a value of another type has none
	}
	return words
}

func listen(p *browsertest.Page) (h hearing) {
	tree := browsertest.Call(p, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{}).Nodes
	byID := map[accessibility.NodeID]*accessibility.Node{}
	for _, n := range tree {
		byID[n.NodeID] = n
	}
	var read func(n *accessibility.Node, live string)
	read = func(n *accessibility.Node, live string) {
		for _, property := range n.Properties {
			if property.Name == "live" {
				live = wordsOf(property.Value)
			}
		}
		if wordsOf(n.Role) == "StaticText" {
			words := wordsOf(n.Name)
			h.page += words
			switch live {
			case "assertive":
				h.card, h.call = words, n.NodeID
			case "polite":
				h.news += words
			}
			return
		}
		for _, id := range n.ChildIDs {
			if byID[id] != nil {
				read(byID[id], live)
			}
		}
	}
	read(tree[0], "")
	return h
}

// caughtUp waits until the page shows the table as the server has it.
func caughtUp(s *sitetest.Site, p *browsertest.Page, url string) {
	live, _ := s.Lobby.Find(table.ParseCode(url[strings.LastIndex(url, "/")+1:]))
	version, _, err := live.Glimpse("")
	s.Must(err)
	p.Until(fmt.Sprint(`document.getElementById("table").dataset.version >= `, version))
}

func pressAndWait(p *browsertest.Page, key string) {
	version := p.Attr("#table", "data-version")
	p.Press(key)
	p.Until(`document.getElementById("table").dataset.version > ` + version)
}

func TestBrowserWinsAGameByEar(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	s.NextSeed(1)
	p := browsertest.Open(t)
	p.Go(s.Listen() + "/rules/slapjack")
	p.Run(`for (const value of ["easy", "patient"]) document.querySelector("[value=" + value + "]").click()`)
	p.Follow(".hero [value=bot]")
	url := p.URL()
	s.Clock.Freeze()

	var pile []string // top card first
	var lastCall accessibility.NodeID
	shownFor, botIsOut := 2*time.Second, false
	for range 1000 {
		caughtUp(s, p, url)
		h := listen(p)
		switch {
		case strings.Contains(h.news, "Player 1 wins!"):
			return
		case strings.Contains(h.news, "wins!"):
			t.Fatal(h.news)
		case h.card == "":
			pile, shownFor = nil, 2*time.Second
		case h.call != lastCall:
			pile, shownFor = slices.Insert(pile, 0, h.card), 0
			if h.news != "" && (botIsOut || !strings.Contains(h.news, "is out")) {
				t.Fatalf("%q is said on top of %q", h.news, h.card)
			}
		}
		lastCall = h.call
		botIsOut = strings.Contains(h.page, "Easy bot is out")
		paused := strings.Contains(h.news, "slapped") || strings.Contains(h.news, "Bad slap")
		good := len(pile) > 0 && (pile[0] == "Jack" || !botIsOut && slices.Contains(pile[1:min(3, len(pile))], pile[0]))
		switch {
		case !paused && good:
			pressAndWait(p, "KeyF")
		case !paused && shownFor >= 2*time.Second && strings.Contains(h.page, "To move: Player 1"):
			pressAndWait(p, "KeyQ")
		default:
			s.Pass(url, time.Second)
			shownFor += time.Second
		}
	}
	t.Fatal("the game did not end")
}

func TestBrowserPlaysWithOneButtonAndSpeaks(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	s.NextSeed(sitetest.SeedWhere(t, 3, func(pile []cards.Card) bool {
		return pile[0].Rank() == 7 && pile[1].Rank() < 7 && pile[2].Rank() == cards.Jack
	}))
	url := s.Listen()
	p := browsertest.Open(t)
	p.BeforeLoad(`window.said = []; speechSynthesis.speak = (utterance) => said.push(utterance.text)`)
	p.Go(url + "/settings")
	p.Click("[name=onebutton][value=on]")
	p.Click("[name=speech][value=on]")
	p.Click("[name=deck][value=large]")
	p.Follow("main .primary")
	p.Go(url + "/rules/slapjack")
	s.Clock.Freeze()
	p.Follow(".hero [value=bot]")
	p.Until(`said.length > 0`)

	p.Press("Space")
	sitetest.WaitForCard(p, 1)
	p.Until(`said.at(-1) === "7"`)
	s.Pass(p.URL(), 1100*time.Millisecond)
	sitetest.WaitForCard(p, 3)
	p.WaitText(".pointer:not([hidden])", "A Jack")
	p.Audit("slapjack-large-print")
	p.Press("KeyB")
	p.Until(`said.at(-1).startsWith("Player 1 slapped a Jack!") && said.at(-2) === "Jack"`)
	p.Until(`!document.querySelector(".pointer:not([hidden])") && localStorage.taught === "jack"`)
}

func TestBrowserTakesSpaceAndEnterAsKeys(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	s.NextSeed(sitetest.JackAt(t, 1))
	url := s.Listen()
	p := browsertest.Open(t)
	p.Go(url + "/settings")
	p.Run(`play1.value = "Enter"; slap1.value = "Space"`)
	p.Follow("main .primary")
	p.Go(url)
	p.Follow(".hero .primary")
	s.Clock.Freeze()
	p.Click("#mute") // which leaves the focus on a button
	p.Press("Enter")
	sitetest.WaitForCard(p, 1)
	p.Press("Space")
	p.WaitText("#message", "Player 1 slapped a Jack!")
	p.Press("KeyJ")
	p.WaitText(".margin", "by ")
	p.Wait(`#mute[aria-pressed=true]`)
}
