package room_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/game/room"
	"slapjack/handlers/internal/sitetest"
)

func TestJoining(t *testing.T) {
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Ada")
		p, v := gather(s, 2), s.Visitor()
		stream := p.people[0].Watch(p.path)
		code := strings.TrimPrefix(p.path, "/r/")
		for _, typed := range []string{strings.ToLower(code[:4] + " " + code[4:]), "Come: " + sitetest.Origin + p.path + "."} {
			if got := v.Get("/join?" + sitetest.Form("code", typed)).Location(); got != p.path {
				t.Errorf("%q leads to %s", typed, got)
			}
		}
		for _, name := range []string{" kid  AB", "", "Easy bot", strings.Repeat("x", 25)} {
			v.Post(p.path+"/join", "name", name).WantStatus(http.StatusUnprocessableEntity).WantCount("#join #problem", 1)
		}
		for range 2 {
			v.Post(p.path+"/join", "name", "Ada").Location()
		}
		stream.Latest().WantCount("[data-member]", 3).WantCount("[data-member=Ada]", 1)
		v.Get("/").WantText("header", "Ada").WantCount(`[href="`+p.path+`"]`, 1)
		s.Visitor().SignUpAs(nameOf(1))

		p.people[1].Post(p.path + "/lock").WantStatus(http.StatusForbidden)
		p.host("lock").Location()
		s.Visitor().Post(p.path+"/join", "name", "Late").WantStatus(http.StatusForbidden)
		p.host("unlock").Location()
		for len(p.people) < room.MostMembers-1 {
			p.admit()
		}
		s.Visitor().Post(p.path+"/join", "name", "Late").WantStatus(http.StatusConflict).WantText("body", "64 members")
	}, sitetest.WithLimits)
}

func TestAnEveningRunsAcrossGames(t *testing.T) {
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 3)
		p.people[1].Post(p.path + "/play").WantStatus(http.StatusForbidden)
		p.host("play", "game", "memory", "size", "13").WantStatus(http.StatusBadRequest)
		p.host("play", "game", "memory", "size", "12").Location()
		p.host("play", "game", "memory").WantStatus(http.StatusConflict)
		if p.admit(); p.seenBy(3).Table != "" {
			t.Error("a latecomer has a seat")
		}
		p.stay(5*time.Second, 0, 1, 2)
		p.move(0, "flip 0")
		p.move(0, "resign")
		s.Restart()
		table := p.move(2, "resign")
		p.want("gathering", "1 b 3, 2 c 1, 3 a 0, 3 d 0")
		p.people[1].Get(table).WantText("#result", nameOf(1)).WantCount("#homeward", 1).WantCount("#again", 0)

		p.people[2].Post(p.path + "/rest").Location()
		p.people[1].Post(p.path + "/rest").Location()
		p.host("play", "game", "checkers").Location()
		p.move(0, "resign")
		s.Restart()
		p.want("gathering", "1 b 3, 2 d 2, 3 c 1, 4 a 0")

		p.host("rename", "name", "kid ad", "to", "=Zed").Location()
		p.host("end").Location()
		p.host("play").WantStatus(http.StatusConflict)
		standings := p.seenBy(0).Standings
		sitetest.Wait(time.Hour)
		p.people[0].Get(p.path).WantStatus(http.StatusNotFound)
		p.people[3].Get("/history").WantCount(`[href="`+standings+`"]`, 1)
		p.people[3].Get(standings + "/standings.csv").WantStatus(http.StatusForbidden)
		if csv := p.people[0].Get(standings + "/standings.csv").Body; !strings.Contains(csv, "\r\n1,Kid Ab,3,1,1,0\r\n2,'=Zed,2,1,1,0\r\n") {
			t.Errorf("the CSV is %q", csv)
		}
	})
}

func TestEveryGameSeatsAClassEvenly(t *testing.T) {
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 11)
		for game, want := range map[string][]int{"slapjack": {5, 6}, "lucky7": {5, 6}, "memory": {5, 6}, "checkers": {1, 2, 2, 2, 2, 2}, "blackjack": slices.Repeat([]int{1}, 11)} {
			p.host("play", "game", game).Location()
			at, sizes := map[string]int{}, []int{}
			for i, v := range p.people {
				at[p.seenBy(i).Table]++
				v.Get(p.seenBy(i).Table).WantAttr("#table", "data-game", game).WantCount(`#moves[data-mine=""]`, 0)
			}
			for _, n := range at {
				sizes = append(sizes, n)
			}
			if slices.Sort(sizes); !slices.Equal(sizes, want) {
				t.Errorf("%s has tables of %v", game, sizes)
			}
			sitetest.Wait(3 * time.Second)
			p.people[0].Get(p.seenBy(0).Table).WantCount("#start", 0)
			p.host("stop").Location()
		}
		if d := p.seenBy(0); d.Phase != "gathering" || d.Members[0].Points != 0 {
			t.Errorf("games that were stopped left %+v", d)
		}
	}, sitetest.WithLimits)
}

func TestTheHostKeepsOrder(t *testing.T) {
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 3)
		p.host("headstart", "name", nameOf(1), "ms", "250").Location()
		p.host("headstart", "name", nameOf(1), "ms", "5000").WantStatus(http.StatusBadRequest)
		p.host("remove", "name", "Nobody").WantStatus(http.StatusNotFound)
		p.host("remove", "name", nameOf(0)).WantStatus(http.StatusConflict)
		p.host("play").Location()
		table := p.seenBy(2).Table
		p.people[1].Get(table).WantText(`[data-seat="2"]`, "+0.25 s")

		p.host("remove", "name", nameOf(2)).Location()
		s.Restart()
		p.people[2].Get(p.path).WantText("#advice", "removed")
		p.people[2].Post(p.path+"/join", "name", "Someone else").WantStatus(http.StatusForbidden)
		p.people[0].Get(table).WantNoText("#table", nameOf(2))

		p.host("handover", "name", nameOf(1)).Location()
		p.host("lock").WantStatus(http.StatusForbidden)
		p.people[1].Post(p.path + "/stop").Location()
		p.stay(room.HostWait+5*time.Second, 0)
		p.host("lock").WantStatus(http.StatusForbidden)
		p.host("play", "game", "checkers").Location()

		sitetest.Wait(room.BarredFor)
		p.people[2].Post(p.path+"/join", "name", "Sorry").Location()
		sitetest.Wait(room.IdleLimit + time.Hour)
		p.people[0].Get(p.path).WantStatus(http.StatusNotFound)
		if s.Restart(); s.Metric("slapjack_rooms") != 0 {
			t.Error("a room that closed is back")
		}
	})
}

func TestAScreenTakesNoSeatAndAPhoneSteersIt(t *testing.T) {
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := &party{Site: s}
		screen := s.Visitor()
		p.path = screen.Post("/rooms", "sit", "no").Location()
		screen.Post(p.path + "/play").WantStatus(http.StatusConflict)
		link := strings.TrimPrefix(screen.Get(p.path).WantCount(".poster svg", 1).AttrOf("#steer-link", "href"), sitetest.Origin)
		phone, late := p.admit(), p.admit()
		late.Get(p.path+"/screen").WantCount("#steer-link", 0)
		again := late.Get(link)
		phone.Submit(phone.Get(link), "main form").Location()
		late.Submit(again, "main form").WantStatus(http.StatusForbidden)

		p.host("play", "game", "memory").Location()
		sitetest.Wait(time.Second)
		for _, page := range []sitetest.Answer{screen.Get(p.path), phone.Get(p.seenBy(0).Table + "/screen")} {
			page.WantCount("[data-seat]", 2).WantCount("[data-slot]", 52).WantCount("#table [data-card], [data-slot][name=move]", 0)
		}
	})
}

func TestOneBrowserHostsOnlySoManyRooms(t *testing.T) {
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for range room.MostHosted {
			v.Post("/rooms").Location()
		}
		v.Post("/rooms").WantStatus(http.StatusTooManyRequests).WantText("body", "5 open rooms")
	}, sitetest.WithLimits)
}

func TestAMemberKeepsTheirPlaceThroughSigningUpAndTheirLineWithoutTheAccount(t *testing.T) {
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 2)
		p.host("play", "game", "checkers").Location()
		p.people[1].SignUpAs(nameOf(1))
		p.move(0, "resign")
		p.want("gathering", "1 b 2, 2 a 0")
		standings := p.seenBy(0).Standings
		p.people[1].Post("/account/delete", "password", sitetest.Password).Location()
		sitetest.Wait(time.Second)
		p.people[0].Get(p.path).WantText("#roster li:first-child", "Someone who has gone", "2").WantNoText("main", nameOf(1))
		p.people[0].Get(standings).WantNoText("main", nameOf(1))
	})
}

func TestAGuestWhoSignsInPlaysOnAsTheirAccount(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, phone, laptop := s.Visitor(), s.Visitor(), s.Member("Cat")
		room := host.Post("/rooms", "name", "Ada").Location()
		phone.Post(room+"/join", "name", "Gina").Location()
		phone.Submit(phone.Get(phone.Get(room).AttrOf("#mine [href^='/signin']", "href")), "main form", "name", "Cat", "password", sitetest.Password).Location()
		phone.Submit(phone.Get(room), "#mine .face-tiles:has([name=instead])", "player", fmt.Sprint(s.Player("Cat").ID)).Location()
		host.Get(room).WantCount("[data-member]", 2).WantCount("[data-member=Cat]", 1)
		host.Post(room+"/play", "game", "checkers").Location()
		table := host.Get(room).AttrOf("#to-seat", "href")
		phone.Get(table)
		host.Play(table, host.Get(table).AttrOf("#table", "data-mine")+" resign")
		laptop.Get("/history").WantCount("[data-result=win]", 1)
	})
}

func TestAClosedPageDoesNotHoldUpARoundOfBlackjack(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		room := v.Post("/rooms", "name", "Ada").Location()
		v.Post(room+"/play", "game", "blackjack").Location()
		v.Play(v.Get(room).AttrOf("#to-seat", "href"), "1 bet 50")
		sitetest.Wait(150 * time.Second)
		if state := s.Visitor().Get(room, "Accept", "application/json").Body; !strings.Contains(state, "gathering") {
			t.Error(state)
		}
	})
}

func TestARoomsTablesCountAsNewTables(t *testing.T) {
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 20)
		for range 20 {
			p.host("play", "game", "checkers").Location()
			p.host("stop").Location()
		}
		p.host("play", "game", "checkers").WantStatus(http.StatusTooManyRequests).WantText("body", "new tables")
	}, sitetest.WithLimits)
}
