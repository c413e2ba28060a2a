package room_test

import (
	"net/http"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
)

func TestNobodyIsDealtInAtTheScreenOrWithTheirPageClosed(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 4)
		p.people[2].Get(p.path + "/screen")
		p.people[3].Open(http.MethodGet, p.path+"/events", "").Body.Close()
		p.stay(20*time.Second, 0, 1)
		p.host("play", "game", "memory").Location()
		p.people[0].Get(p.seenBy(0).Table).WantCount("[data-seat]", 2)
		p.host("stop").Location()

		p.people[2].Get(p.path)
		p.seenBy(3)
		p.host("play", "game", "memory").Location()
		p.people[0].Get(p.seenBy(0).Table).WantCount("[data-seat]", 4)
	})
}

func TestAnArenaLeavesNeitherItsClockNorItsPodiumBehind(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 2)
		for range 2 {
			p.host("play", "game", "checkers").Location()
			p.move(0, "resign")
		}
		p.people[0].Submit(p.people[0].Get(p.path+"?game=slapjack"), "#bill", "preset", "classic", "arena", "5").Location()
		p.move(1, "resign")
		p.host("end").Location()
		p.want("finished", "1 a 2, 2 b 0")
		p.people[0].Get(p.path).WantCount("[name=preset][value=classic][checked], [name=arena][value='5'][checked]", 2)
		p.host("end").Location()
		p.want("finished", "1 b 4, 2 a 2")
		p.Visitor().Get(p.path+"/screen").WantText(`#podium [data-step="1"]`, nameOf(1))
	})
}

func TestThePodiumHasEveryoneWhoSharesAPlace(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 10)
		p.host("play", "game", "checkers").Location()
		for i := 0; i < 10; i += 2 {
			p.move(i, "resign")
		}
		p.people[0].Get(p.path+"/screen").WantCount("#winners .face", 5)
		p.host("end").Location()
		p.people[0].Get(p.path+"/screen").WantCount(`#podium [data-step="1"] .face`, 5)
	})
}

func TestARoomsGuestIsOfferedNoLinkThatLeadsToSigningIn(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, guest := s.Host("Ada"), s.Visitor()
		p := &party{Site: s, people: []*sitetest.Visitor{host, guest}, path: host.Post("/rooms").Location()}
		host.Submit(host.Get(p.path), "#guests", "guests", "yes").Location()
		guest.Post(p.path+"/join", "name", "Gus").Location()
		pages := []string{p.path + "/screen", p.path}
		for _, id := range []string{"slapjack", "checkers", "blackjack"} {
			p.host("play", "game", id).Location()
			pages = append(pages, p.move(1, "resign"))
			p.host("stop").Location()
		}
		for _, page := range append(pages, p.seenBy(1).Standings) {
			for _, link := range guest.Get(page).Find(`a[href^="/"]:not([href^="/signin"])`).EachIter() {
				to := link.AttrOr("href", "")
				if guest.Get(to).Status != http.StatusOK {
					t.Errorf("%s offers %s", page, to)
				}
			}
		}
	}, sitetest.ForMembers)
}
