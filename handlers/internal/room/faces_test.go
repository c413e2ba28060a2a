package room_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

func TestANameTypedInARoomIsThatPlayerAndIsOfferedNextTime(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p, tablet := gather(s, 1), s.Visitor().SignUpAs("Dad")
		tablet.Post(p.path+"/join", "name", "Mia").Location()
		p.people = append(p.people, tablet)
		p.host("play", "game", "checkers").Location()
		p.move(0, "resign")
		tablet.Get("/history").WantText("h1", "Mia").WantCount("[data-result=win]", 1)
		tablet.Get("/history?as=" + tablet.FaceID("/who", "Dad")).WantStatus(http.StatusNotFound)
		p.people[0].Get("/history").WantText("#rivals", "Mia")

		next := s.Visitor().Post("/rooms", "name", "Mia").Location()
		tablet.WantFaces(next, "Dad, Mia")
		tablet.Post(next+"/join", "player", tablet.FaceID(next, "Mia")).Location()
		tablet.Get(next).WantText("#mine", "Mia 2")
	})
}

func TestSeveralPlayFromOneTablet(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 2)
		tablet := p.people[1]
		for i := 2; i < 5; i++ {
			tablet.Post(p.path+"/join", "name", nameOf(i)).Location()
		}
		tablet.Post(p.path+"/join", "name", "Fifth").WantStatus(http.StatusConflict)
		tablet.WantFaces("/who", "Kid Ab 1, Kid Ac 2, Kid Ad 3, Kid Ae 4")
		tablet.Post(p.path+"/leave", "player", tablet.FaceID("/who", nameOf(4))).Location()

		p.host("play", "game", "memory").Location()
		tablet.Get(p.seenBy(1).Table).WantAttr("#table", "data-mine", "234")
		p.host("stop").Location()

		// Two on the tablet meet each other, and the third waits for it.
		p.host("play", "game", "checkers").Location()
		first := p.seenBy(1).Table
		if p.seenBy(0).Table != "" {
			t.Fatal("a second table was laid for the tablet")
		}
		tablet.Play(first, "1 move 11-15", "2 resign").WantAttr("#table", "data-mine", "12")
		sitetest.Wait(time.Second)
		if second := p.seenBy(1).Table; second == first || second != p.seenBy(0).Table {
			t.Fatalf("the tablet went from %s to %s", first, second)
		}
		p.move(0, "resign")
		if d := p.seenBy(0); d.Phase != "gathering" || d.Members[1].Points != 2 || d.Members[2].Points != 0 {
			t.Fatalf("the room is %+v", d)
		}
	})
}

func TestTwoAtATabletTakeTurnsInAnArena(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 2)
		p.people[1].Post(p.path+"/join", "name", nameOf(2)).Location()
		p.host("play", "game", "checkers", "format", "arena").Location()
		p.move(0, "resign")
		p.move(0, "resign")
		p.want("playing", "1 b 2, 1 c 2, 3 a 0")
	})
}

func pupil(i int) string { return fmt.Sprintf("Kid%c", 'a'+i) }

// lesson opens the room of a group, on its organiser's projector.
func lesson(s *sitetest.Site, kind store.GroupKind, size int) *party {
	teacher := s.Member("Teacher")
	var names []string
	for i := range size {
		names = append(names, pupil(i))
	}
	group := s.Group(kind, "Teacher", names...)
	s.Member("Eve").Post("/rooms", "group", group.PublicID).WantStatus(http.StatusNotFound)
	p := &party{Site: s, people: []*sitetest.Visitor{teacher}, path: teacher.Post("/rooms", "group", group.PublicID, "sit", "no").Location()}
	if again := teacher.Post("/rooms", "group", group.PublicID, "sit", "no").Location(); again != p.path {
		s.Fatalf("a second tap opened %s beside %s", again, p.path)
	}
	for _, name := range names {
		v := s.Visitor()
		v.Post(p.path+"/join", "player", v.FaceID(p.path, name)).Location()
		p.people = append(p.people, v)
	}
	return p
}

func TestAFaceIsOnOneDeviceUntilTheOrganiserFreesIt(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p, spare := lesson(s, store.Class, 2), s.Visitor()
		id := p.people[1].FaceID("/who", pupil(0))
		spare.WantFaces(p.path, "")
		spare.Post(p.path+"/join", "player", id).WantStatus(http.StatusConflict)
		spare.Post(p.path+"/join", "name", "kida").WantStatus(http.StatusConflict)
		spare.Post("/who", "player", id).WantStatus(http.StatusForbidden)

		p.host("play", "game", "checkers").Location()
		table := p.seenBy(1).Table
		p.people[2].Post(p.path+"/free", "name", pupil(0)).WantStatus(http.StatusForbidden)
		p.host("free", "name", pupil(0)).Location()
		s.Restart()
		p.people[1].Get("/who", "Accept", "application/json").WantStatus(http.StatusForbidden)
		p.people[1].Play(table, "1 move 11-15").WantStatus(http.StatusForbidden)
		spare.Post(p.path+"/join", "player", spare.FaceID(p.path, pupil(0))).Location()
		spare.Play(table, "1 move 11-15").WantStatus(http.StatusOK)
	}, sitetest.ForMembers)
}

func TestAFamilyKeepsItsFacesAndAClassLeavesNothing(t *testing.T) {
	t.Parallel()
	for kind, kept := range map[store.GroupKind]string{store.Family: "Kida 1", store.Class: ""} {
		sitetest.OnFakeClock(t, func(s *sitetest.Site) {
			p := lesson(s, kind, 2)
			p.host("play", "game", "checkers").Location()
			p.move(1, "resign")
			laptop := p.people[1]
			laptop.Post("/account/rename", "name", "Rude").WantStatus(http.StatusForbidden)
			p.host("end").Location()
			laptop.WantFaces("/who", kept)
			if kind == store.Class {
				for _, path := range []string{"/", "/history", p.path} {
					laptop.Get(path).WantNoText("body", pupil(0))
				}
			}
			sitetest.Wait(time.Hour)
			laptop.WantFaces("/who", kept)
		})
	}
}

func TestAClassShowsItsLeadersAndEachPupilTheirOwnPlace(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := lesson(s, store.Class, 4)
		s.SQL(`UPDATE groups SET games = '["checkers"]'`)
		p.host("play", "game", "blackjack").WantStatus(http.StatusForbidden)
		p.host("play", "game", "checkers").Location()
		p.move(1, "resign")
		p.move(3, "resign")
		p.want("gathering", "1 b 2, 1 d 2")
		if got := fmt.Sprint(p.seenBy(3).Members, len(p.seenBy(0).Members)); got != "[{Kidb 2 1} {Kidd 2 1} {Kidc 0 3}] 4" {
			t.Errorf("a pupil and the teacher see %s", got)
		}
		sitetest.Wait(10 * time.Second)
		p.people[0].Get(p.path).WantText("#roster", "4 players").WantNoText("main", pupil(0), pupil(2))
		p.stay(2*time.Minute, 1)
		p.people[1].Post(p.path+"/play", "game", "checkers").WantStatus(http.StatusForbidden)
	})
}

func TestARoomIsKeptAsAFamilyOnce(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 2)
		s.Member("Eve").Post(p.path + "/join").Location()
		p.host("end").Location()
		p.host("keep", "name", "Owls").WantStatus(http.StatusForbidden)
		p.people[0].SignUpAs(nameOf(0))
		p.people[1].Post(p.path+"/keep", "name", "Mine").WantStatus(http.StatusForbidden)
		p.host("keep", "name", " ").WantStatus(http.StatusUnprocessableEntity)
		family := p.people[0].Submit(p.people[0].Get(p.path), "#afterwards", "name", "Owls").Location()
		if again := p.host("keep", "name", "Owls").Location(); again != family {
			t.Errorf("a second tap made %s beside %s", again, family)
		}
		p.people[0].WantFaces("/who", "Kid Aa 1, Kid Ab") // Eve's account has not agreed to that
	})
}

func TestARemovalCanBeUndoneAndSomeoneAwayCanBeSatOut(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 3)
		p.host("sitout", "name", nameOf(2)).Location()
		p.host("play", "game", "checkers").Location()
		p.move(0, "resign")
		p.want("gathering", "1 b 2, 2 a 0, 2 c 0")
		p.host("remove", "name", nameOf(1)).Location()
		s.Restart()
		p.people[0].Submit(p.people[0].Get(p.path), "#readmit0", "name", nameOf(1)).Location()
		p.want("gathering", "1 b 2, 2 a 0, 2 c 0")
		p.people[1].Get(p.path).WantText("#mine", nameOf(1))
	})
}

func TestSittingOutFreesATableThatWaitsForSomeone(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 3)
		p.host("play", "game", "memory").Location()
		table := p.people[0].Get(p.path).AttrOf("#to-seat", "href")
		p.people[0].Get(table)
		p.people[1].Get(table).WantText("#message", "Waiting for "+nameOf(2))
		p.host("sitout", "name", nameOf(2)).Location()
		sitetest.Wait(3 * time.Second)
		p.people[0].Get(table).WantAttr("#table", "data-phase", "playing")
	})
}

func TestSomeoneRemovedDuringAGameIsLedToTheReason(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 3)
		p.host("play", "game", "memory").Location()
		table := p.people[0].Get(p.path).AttrOf("#to-seat", "href")
		for _, v := range p.people {
			v.Get(table)
		}
		sitetest.Wait(3 * time.Second)
		p.host("remove", "name", nameOf(1)).Location()
		p.people[0].Get(table).WantAttr("#table", "data-phase", "playing").WantCount("#homeward", 0)
		p.people[1].Get(p.people[1].Get(table).AttrOf("#homeward", "href")).WantText("main", "has removed you")
	})
}
