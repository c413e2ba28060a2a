package tables_test

import (
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"slapjack/handlers/internal/sitetest"
)

// follower does with answers and events what docs/http.md says that a page does.
type follower struct {
	*sitetest.Visitor
	path, view string
	stream     *sitetest.Stream
	read       int
	page       sitetest.Answer
	// inParts counts the updates that were not whole.
	inParts int
}

func follow(v *sitetest.Visitor, path, view string) *follower {
	f := &follower{Visitor: v, path: path, view: view}
	f.stream = v.Subscribe(path+"/events?parts=on&gzip=on&view="+view, "Tab", "page"+f.view, "Accept-Encoding", "gzip")
	f.catchUp()
	return f
}

func (f *follower) catchUp() {
	for _, event := range f.stream.Events()[f.read:] {
		pushed := f.Parse(event)
		if f.page.Document == nil || versionOf(pushed) > versionOf(f.page) {
			f.apply(pushed)
		}
		f.read++
	}
	// The server ends the stream of a tab that has long made no move.
	if f.stream.Ended.Load() {
		inParts := f.inParts
		*f = *follow(f.Visitor, f.path, f.view)
		f.inParts = inParts
	}
}

func (f *follower) play(move string) {
	form := sitetest.Form("move", move, "since", f.page.AttrOf("#table", "data-version"))
	f.apply(f.Request(http.MethodPost, f.path+"/moves?view="+f.view, form, "Tab", "page"+f.view, "HX-Request", "true").WantStatus(http.StatusOK))
}

func versionOf(a sitetest.Answer) int { return a.Number("#table", "data-version") }

func (f *follower) apply(update sitetest.Answer) {
	root := update.Find("#table")
	if !root.Is("[data-in-parts]") {
		f.page = update
		return
	}
	f.inParts++
	f.page.Find("#table").Nodes[0].Attr = without(root, "data-in-parts")
	for _, part := range root.Children().EachIter() {
		selector := "#" + part.AttrOr("id", "")
		old := f.page.WantCount(selector, 1).Find(selector)
		if part.Is("[data-same-inside]") {
			old.Nodes[0].Attr = without(part, "data-same-inside")
		} else {
			old.ReplaceWithSelection(part)
		}
	}
}

func without(element *goquery.Selection, name string) []html.Attribute {
	return slices.DeleteFunc(element.Nodes[0].Attr, func(a html.Attribute) bool { return a.Key == name })
}

// running matches what changes with the time alone.
var running = regexp.MustCompile(`data-age="\d+"|data-countdown="\d+"[^>]*>[\d:]+`)

func markup(a sitetest.Answer) string {
	text, _ := goquery.OuterHtml(a.Find("#table")) // writing to memory cannot fail
	return running.ReplaceAllString(text, "")
}

// Each reader's parts add up to the view that is rendered for that reader alone, with nothing kept or shared.
// So no part that they were sent, whoever it was rendered for, shows more than they may see.
func TestPartsAddUpToEachReadersOwnView(t *testing.T) {
	t.Parallel()
	for _, options := range []string{
		"game slapjack", "game slapjack pile top", "game slapjack preset quick", "game slapjack seats 3 bots 1",
		"game lucky7 seats 2", "game lucky7 seats 2 cards falling", "game checkers", "game memory size 12", "game blackjack",
	} {
		t.Run(options, func(t *testing.T) {
			t.Parallel()
			sitetest.OnFakeClock(t, func(s *sitetest.Site) {
				rng := rand.New(rand.NewPCG(1, 2))
				ada, ben, watcher := s.Member("Ada"), s.Visitor(), s.Visitor()
				// A name is text, however much it looks like the gap that a part leaves.
				ben.Post("/name", "name", "<?ck>").Location()
				watcher.Post("/language", "language", "de").Location()
				var path string
				if options == "game blackjack" {
					path = ada.Sit("game", "blackjack")
				} else {
					path = ada.Pair(ben, strings.Fields(options)...)
				}
				pages := []*follower{follow(ada, path, ""), follow(ben, path, ""), follow(ada, path, "pad"), follow(watcher, path, ""), follow(ben, path, "screen")}
				for step := range 100 {
					seat, move := sitetest.RandomMove(pages[0].page, rng)
					pages[seat-1].play(move)
					sitetest.Wait(time.Duration(rng.IntN(1500)) * time.Millisecond)
					// At times the stream is late, and the next answer overtakes it.
					if rng.IntN(3) == 0 {
						continue
					}
					for i, f := range pages {
						f.catchUp()
						whole := f.Get(path+"?view="+f.view, "HX-Request", "true")
						// A card may have been dealt this very moment.
						if versionOf(whole) == versionOf(f.page)+1 {
							f.catchUp()
						}
						// A refusal goes only to the page that made the move.
						if f.view == "pad" {
							whole.Find("#message").ReplaceWithSelection(f.page.Find("#message").Clone())
						}
						if markup(f.page) != markup(whole) {
							t.Fatalf("after %q at step %d, the parts give reader %d\n%s\nand the view is\n%s", move, step, i, markup(f.page), markup(whole))
						}
					}
				}
				if pages[0].inParts+pages[3].inParts < 20 {
					t.Error("hardly any update came in parts")
				}
			})
		})
	}
}

func TestOnlyThoseWhoAskGetParts(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben := s.Visitor(), s.Visitor()
		path := ada.Pair(ben, "game", "memory")
		ada.Play(path, "1 flip 0")
		plain, patches, parts := ben.Watch(path), ben.Subscribe(path+"/events?patch=on"), ben.Subscribe(path+"/events?parts=on")
		ada.Play(path, "1 flip 1").WantCount("[data-slot]", 52)
		plain.Latest().WantCount("[data-slot]", 52)
		patches.Latest().WantCount("[data-slot]", 52)
		parts.Latest().WantCount("[data-slot]", 1).WantCount("[data-card]", 1)

		since := func(version string) sitetest.Answer {
			return ada.Request(http.MethodPost, path+"/moves", sitetest.Form("move", "1 resume", "since", version), "HX-Request", "true")
		}
		since(plain.Latest().AttrOf("#table", "data-version")).WantCount("[data-slot]", 0)
		since("0").WantCount("[data-slot]", 52)
		since("999999").WantCount("[data-slot]", 52)
		since("-1").WantStatus(http.StatusBadRequest)
	})
}
