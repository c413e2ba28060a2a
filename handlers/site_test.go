package handlers_test

import (
	"math/rand/v2"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/handlers"
	"slapjack/handlers/internal/sitetest"
	"slapjack/public"
	"slapjack/store"
)

func TestVisitingStoresNothing(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		path := s.Visitor().Sit("opponent", "online")
		sitetest.Wait(time.Second)
		size := func() int64 {
			info, err := os.Stat(filepath.Join(s.Dir, store.FileName+"-wal"))
			s.Must(err)
			return info.Size()
		}
		before, v := size(), s.Visitor()
		paths := []string{path}
		for _, r := range s.Routes() {
			if r.Method == http.MethodGet && !strings.ContainsAny(r.Path, ":*") {
				paths = append(paths, r.Path)
			}
		}
		for _, p := range paths {
			a := v.Get(p)
			if a.Status >= 500 || a.Header.Get("Set-Cookie") != "" || !strings.HasPrefix(a.Header.Get("Content-Security-Policy"), "default-src 'self'") {
				t.Errorf("%s: %d %v", p, a.Status, a.Header)
			}
		}
		v.Watch(path)
		if sitetest.Wait(time.Second); size() != before {
			t.Error("the database grew")
		}
	})
}

func TestUnderASubPath(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		created := v.Request("POST", "/games/tables", "", "X-Forwarded-For", "198.51.100.7")
		if cookie := created.Header.Get("Set-Cookie"); !strings.Contains(cookie, "Path=/games/") || !strings.Contains(cookie, "Secure") {
			t.Errorf("cookie %s", cookie)
		}
		cookie, _, _ := strings.Cut(created.Header.Get("Set-Cookie"), ";")
		v.Request("POST", created.Location()+"/moves", "move=1+play&move=1+resign", "Cookie", cookie).Location()
		sitetest.Wait(time.Second)
		replay := v.Get("/games/history", "Cookie", cookie).AttrOf("[data-result] a", "href")

		paths := []string{"/games", created.Location(), replay, strings.TrimPrefix(replay, "/games"), "/games/history", "/games/settings", "/games/signin", "/games/leaderboard"}
		for _, g := range handlers.Listed {
			paths = append(paths, "/games/rules/"+string(g.Rules.ID), v.Post("/games/tables", "game", string(g.Rules.ID)).Location())
			for _, l := range g.Links {
				paths = append(paths, "/games"+l.Path)
			}
		}
		for _, path := range paths {
			page := v.Get(path, "Cookie", cookie).WantStatus(http.StatusOK)
			for _, node := range page.Find("*").Nodes {
				for _, a := range node.Attr {
					if a.Key != "value" && strings.HasPrefix(a.Val, "/") && !strings.HasPrefix(a.Val, "/games/") {
						t.Errorf("%s has %s=%q", path, a.Key, a.Val)
					}
				}
			}
		}
	}, func(c *handlers.Config) { c.BaseURL = &url.URL{Scheme: "https", Host: "example.test", Path: "/games"} })
}

func TestWeight(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit("opponent", "here")
		v.Post("/name", "name", strings.Repeat("a", 24))
		v.Post("/name", "name", strings.Repeat("b", 24), "seat", "2")
		last, largest := v.Play(path, "1 play", "2 play"), 0
		for _, move := range append(slices.Repeat([]string{"1 play", "2 play"}, 20), "2 slap") {
			form := sitetest.Form("move", move, "since", last.AttrOf("#table", "data-version"))
			last = v.Request(http.MethodPost, path+"/moves", form, "HX-Request", "true").WantStatus(http.StatusOK)
			largest = max(largest, len(last.Body))
		}
		t.Logf("the largest SlapJack update is %d bytes", largest)
		if largest > 2200 {
			t.Error("over 2.2 KB")
		}
		for _, path := range []string{path, "/"} {
			page := v.Get(path)
			script, all := 0, len(page.Body)+len(public.Deck.Gzip())+len(v.Get("/manifest.webmanifest").Body)
			fetched := map[string]bool{}
			for _, node := range page.Find("script, link[rel=modulepreload], link[rel=stylesheet], link[rel=icon]").EachIter() {
				address := node.AttrOr("src", node.AttrOr("href", ""))
				if fetched[address] {
					continue
				}
				fetched[address] = true
				a := v.Get(address, "Accept-Encoding", "gzip").WantStatus(http.StatusOK)
				if a.Header.Get("Content-Encoding") != "gzip" || !strings.Contains(a.Header.Get("Cache-Control"), "immutable") {
					t.Errorf("a static file is served with %v", a.Header)
				}
				if all += len(a.Body); node.Is("script, [rel=modulepreload]") {
					script += len(a.Body)
				}
			}
			t.Logf("%s: %d bytes of script, %d in all", path, script, all)
			if script > 30_000 || all > 90_000 {
				t.Error("too heavy")
			}
		}
	})
}

func TestWeightOfAMoveForTheRival(t *testing.T) {
	t.Parallel()
	for game, most := range map[string]int{"slapjack": 450, "checkers": 1000, "memory": 600} {
		sitetest.OnFakeClock(t, func(s *sitetest.Site) {
			rng := rand.New(rand.NewPCG(1, 2))
			players := []*sitetest.Visitor{s.Member("Ada"), s.Member("Ben")}
			path := players[0].Pair(players[1], "game", game)
			whole, parts := players[1].Watch(path), players[1].Subscribe(path+"/events?parts=on")
			asAPage := players[1].Subscribe(path+"/events?parts=on&gzip=on", "Accept-Encoding", "gzip")
			for range 150 {
				seat, move := sitetest.RandomMove(whole.Latest(), rng)
				players[seat-1].Play(path, move)
				sitetest.Wait(time.Duration(rng.IntN(1500)) * time.Millisecond)
			}
			pushes := len(asAPage.Events())
			mean := asAPage.Bytes() / pushes
			t.Logf("%s: %d pushes of %d bytes, or %d uncompressed, where whole views are %d", game, pushes, mean, parts.Bytes()/pushes, whole.Bytes()/pushes)
			if pushes < 75 || mean > most {
				t.Errorf("%s: the most is %d bytes", game, most)
			}
		})
	}
}

func TestMetrics(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		v.Watch(path)
		v.Play(path, "1 play", "2 play")
		v.Get("/metrics").WantStatus(http.StatusNotFound)
		for name, want := range map[string]int{"tables": 1, "streams": 1, "moves_total": 2, "failed_saves_total": 0, "move_seconds_count": 1, "unsaved_results": 0, "set_aside": 0} {
			if got := s.Metric("slapjack_" + name); got != want {
				t.Errorf("%s is %d, want %d", name, got, want)
			}
		}
	})
}

func TestTheAddressOfEveryPostLeadsSomewhere(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Host("Ada")
		fill := parametersOf(v)
		for _, r := range s.Routes() {
			if r.Method != http.MethodPost || strings.HasSuffix(r.Path, ":key") {
				continue
			}
			a := v.Get(fill.Replace(r.Path))
			if a.Status == http.StatusSeeOther {
				a = v.Get(a.Location())
			}
			if a.Status != http.StatusOK {
				t.Errorf("%s leads to a %d", r.Path, a.Status)
			}
		}
	})
}
