package group_test

import (
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

func TestAFamilyIsMadeInOneFormWithTheDevicesPlayersAndAnAccount(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		beat(v, "Mia", "Leo")
		beat(v, "Mia", "Neighbour")
		form := v.Get("/groups").WantCount(".bring :checked", 3)
		send := func(names, password string) sitetest.Answer {
			return v.Submit(form, "#new-group", "name", "Vossens", "names", names, "player", idOf(s, "Mia"), "me", "yes", "organiser", "Ada", "password", password)
		}
		send("Opa\nSpieler 2", sitetest.Password).WantStatus(http.StatusUnprocessableEntity).WantText(".error", "“Spieler 2”").WantText("#names", "Opa")
		send("Opa", "short").WantText("#password-note", "at least 8").WantCount(".bring :checked", 1)
		page := send("1. Opa\n\nleo", sitetest.Password).Location()
		if send("1. Opa\n\nleo", sitetest.Password).Location() != page {
			t.Error("a second tap made a second family")
		}
		wantStandings(v, page, "1 Mia 1/1, 2 Ada 0/0, 2 Opa 0/0, 4 Leo 0/1")
		v.Get(page).WantText("#verdict", "Mia leads, with 1 win").WantText("#recent", "Mia beat Leo").WantNoText("main", "Neighbour").WantText("#crosstable", "1–0", "0–1")
		v.Get(page+"/rivals/"+idOf(s, "Leo")).WantText("#rivals tbody", "Mia")

		other := s.Member("Eve")
		other.Post("/groups", "name", "Thieves", "player", idOf(s, "Mia")).WantStatus(http.StatusForbidden)
		other.Post("/groups", "name", "Twice", "names", "Al\nAL").WantText(".error", "called AL already")
		other.Post("/groups", "name", "Many", "names", strings.Repeat("Al\n", store.MostMembers+1)).WantText(".error", "at most 300")
		other.Get("/groups").WantCount(".group-links a", 0)
		s.Visitor().Post("/groups", "name", "No account").WantStatus(http.StatusForbidden)
	})
}

func TestStandingsAreReadForAPeriodAndAGame(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		sitetest.Wait(time.Second)
		v := s.Member("Ada")
		page := newGroup(v, "family", "Mia", "Leo")
		mia, leo := s.Player("Mia").ID, s.Player("Leo").ID
		lastYear := won(s, leo, mia, 180)
		lastYear.Ended = time.Now().AddDate(-1, 0, 0)
		save(s, lastYear, won(s, mia, leo, 300), won(s, mia, s.Player("Ada").ID, 100))
		wantStandings(v, page, "1 Leo 1/2, 1 Mia 1/2")
		wantStandings(v, page+"?period=week", "1 Mia 1/1, 2 Leo 0/1")
		wantStandings(v, page+"?period=month&game=slapjack", "1 Mia 1/1, 2 Leo 0/1")
		wantStandings(v, page+"?game=memory", "1 Leo 0/0, 1 Mia 0/0")
		v.Get(page).WantText("#verdict", "2 share the lead").WantText("#records li:first-child", "180 ms", "Leo")
		v.Get(page + "?period=year").WantStatus(http.StatusBadRequest)
	})
}

func TestADeviceComesByTheLinkUntilItIsRemoved(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, phone := s.Host("Ada"), s.Visitor()
		page := newGroup(ada, "family", "Mia", "Leo")
		link := local(ada.Get(page).AttrOf("#family-link", "value"))
		asked := phone.Get(link + ".")
		phone.Get(page).WantStatus(http.StatusSeeOther)
		phone.Follow(phone.Submit(asked, "#join-family")).WantText("h1", "Who is playing?")
		wantFaces(phone, "Leo, Mia")

		room := ada.Submit(ada.Get(page), "#start", "sit", "no").Location()
		room = strings.TrimSuffix(room, "/screen")
		phone.Get("/").WantAttr("#groups a", "href", room).WantAttr("#groups li:last-child a", "href", page)
		phone.Post(room+"/join", "player", idOf(s, "Mia")).Location()

		confirm(ada, ada.Get(page+"/settings").AttrOf("#devices li:contains('Mia') a", "href"), "key", "change").Location()
		ada.Post(room + "/lock").Location()
		sitetest.Wait(time.Minute)
		phone.Get(page).WantStatus(http.StatusSeeOther)
		phone.Get(link).WantStatus(http.StatusNotFound)
		for range 60 {
			phone.Post(page+"/join", "key", "WRONG")
		}
		phone.Post(page+"/join", "key", "WRONG").WantStatus(http.StatusTooManyRequests)
	}, sitetest.ForMembers, sitetest.WithLimits)
}

func TestTwoWhoAreOnePersonAreMerged(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada := s.Member("Ada")
		page := newGroup(ada, "family", "Mia", "Opa", "Grandpa", "Ada")
		tablet := joined(ada, page)
		beat(tablet, "Opa", "Grandpa")
		beat(tablet, "Mia", "Grandpa")
		beat(tablet, "Grandpa", "Mia")
		beat(tablet, "Opa", "Mia")
		merge := func(from, into string) string {
			return page + "/members/" + idOf(s, from) + "/merge?into=" + idOf(s, into)
		}
		confirm(ada, merge("Ada", "Mia")).WantText(".error", "An account cannot")
		ada.Get(merge("Opa", "Grandpa")).WantText("#question", "1 game against each other")
		confirm(ada, merge("Opa", "Grandpa")).Location()
		wantStandings(ada, page, "1 Grandpa 2/3, 2 Mia 1/3, 3 Ada 0/0")
		ada.Get(page).WantText("#crosstable", "2–1")
		wantFaces(tablet, "Ada, Grandpa, Mia")
		tablet.Get("/history").WantCount("[data-result]", 4)

		ada.Post(page+"/members/"+idOf(s, "Grandpa"), "name", "mia").WantText(".error", "already")
		ada.Post(page+"/members/"+idOf(s, "Grandpa"), "name", "Gramps").Location()
		confirm(ada, page+"/members/"+idOf(s, "Mia")+"/remove").Location()
		wantFaces(tablet, "Ada, Gramps")
		wantStandings(ada, page, "1 Ada 0/0, 1 Gramps 0/0")
	})
}

func TestWhoeverCameByAKeptRoomKeepsWhatIsTheirs(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo, guest := s.Member("Ada"), s.Member("Bo"), s.Visitor()
		room := ada.Post("/rooms").Location()
		bo.Post(room + "/join").Location()
		guest.Post(room+"/join", "name", "Gus").Location()
		page := ada.Post(room+"/keep", "name", "Fridays").Location()
		gus, account := page+"/members/"+idOf(s, "Gus"), page+"/members/"+idOf(s, "Bo")
		confirm(ada, gus+"/merge?into="+idOf(s, "Ada")).WantText(".error", "another device")
		ada.Post(gus+"/delete", "sure", "yes").WantStatus(http.StatusForbidden)
		ada.Post(account+"/link").WantText(".error", "has not agreed")
		ada.Post(page+"/share", "player", idOf(s, "Bo"), "shared", "yes").WantStatus(http.StatusForbidden)
		wantFaces(ada, "Ada, Gus")

		bo.Submit(bo.Get(page), ".agreement", "shared", "yes").Location()
		wantFaces(ada, "Ada, Bo, Gus")
		phone := s.Visitor()
		phone.Post(local(ada.Post(account+"/link").AttrOf("#pass", "value"))).Location()
		phone.Post("/account/rename", "name", "Mine now").WantStatus(http.StatusForbidden)
		if read(phone, page).Key != "" {
			t.Error("a device with one face has the family's key")
		}
		confirm(bo, page+"/leave/"+idOf(s, "Bo")).Location()
		wantFaces(phone, "")
		bo.Get(page).WantStatus(http.StatusNotFound)

		confirm(ada, page+"/delete").Location()
		wantFaces(guest, "Gus")
	})
}

func TestAGroupIsNeverLeftForGoodWithoutAnOrganiser(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, ada, bo := s.Host("Di"), s.Member("Ada"), s.Member("Bo")
		page := newGroup(ada, "family", "Mia")
		appoint := "/host/groups/" + path.Base(page)
		confirm(ada, page+"/organisers/"+idOf(s, "Ada")+"/remove").WantText(".error", "no organiser")
		ada.Post(page+"/organisers", "account", "Mia").WantText(".error", "No account is called Mia")
		ada.Post(page+"/organisers", "account", "bo").Location()
		confirm(bo, page+"/organisers/"+idOf(s, "Ada")+"/remove").Location()
		ada.Get(page + "/members").WantStatus(http.StatusForbidden)

		host.Get("/host/groups").WantNoText("main", "Vossens")
		host.Post(appoint, "name", "Di").WantStatus(http.StatusNotFound)
		host.Get(page).WantStatus(http.StatusNotFound)
		bo.Post("/account/delete", "password", sitetest.Password).Location()
		host.Get("/host/groups").WantText("main", "Vossens")
		host.Post(appoint, "name", "Ada").Location()
		ada.Get(page + "/members").WantStatus(http.StatusOK)
	})
}
