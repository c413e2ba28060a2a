package group_test

import (
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"slapjack/handlers/internal/sitetest"
)

func openRoom(organiser *sitetest.Visitor, page string) string {
	return organiser.Post("/rooms", "group", path.Base(page), "sit", "no").Location()
}

func tap(v *sitetest.Visitor, room, name string) {
	v.Helper()
	v.Post(room+"/join", "player", v.FaceID(room, name)).Location()
}

func TestKeepingARoomTakesNobodyFromAnotherGroup(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		mum, neighbour, pupil := s.Member("Mum"), s.Member("Neighbour"), s.Member("Pupil")
		family, class := newGroup(mum, "family", "Mia", "Leo"), newGroup(mum, "class", "Tom Reel")
		party := neighbour.Post("/rooms").Location()
		tap(joined(mum, family), party, "Mia")
		s.Visitor().Post(party+"/join", "name", "Gus").Location()
		wantStandings(neighbour, neighbour.Post(party+"/keep", "name", "Party").Location(), "1 Gus 0/0, 1 Neighbour 0/0")
		neighbour.Get(family).WantStatus(http.StatusNotFound)

		tap(pupil, openRoom(mum, class), "Tom")
		own := pupil.Post("/rooms", "player", idOf(s, "Tom")).Location()
		wantStandings(pupil, pupil.Post(own+"/keep", "name", "Mine").Location(), "")

		cousins := mum.Post("/rooms").Location()
		tap(joined(mum, family), cousins, "Leo")
		wantStandings(mum, mum.Post(cousins+"/keep", "name", "Cousins").Location(), "1 Leo 0/0, 1 Mum 0/0")
	})
}

func TestALentFaceOpensOnlyTheGroupThatLentIt(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		teacher, kid, classmate := s.Host("Teacher"), s.Member("Kid"), s.Visitor()
		family := kid.Post("/groups", "kind", "family", "name", "Secretsons", "names", "Kid\nGran").Location()
		class := newGroup(teacher, "class", "Tom Reel")
		teacher.Post(class+"/accounts", "accounts", "Kid").Location()
		openRoom(kid, family)
		tap(classmate, openRoom(teacher, class), "Kid")
		classmate.Get(class).WantStatus(http.StatusOK)
		classmate.Get(family).WantStatus(http.StatusNotFound)
		for _, page := range []string{"/", "/groups"} {
			classmate.Get(page).WantNoText("main", "Secretsons").WantText("main", "Vossens")
		}
		kid.Get(family).WantStatus(http.StatusOK)
	})
}

func TestATypedNameIsNeverAMemberWhomTheDeviceLacks(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		mum, visitor := s.Member("Mum"), s.Visitor()
		family := newGroup(mum, "family", "Mia", "Leo")
		room := openRoom(mum, family)
		visitor.Post(room+"/join", "name", "leo").WantStatus(http.StatusConflict).WantText(".error", "tap that face")
		visitor.Post(room+"/join", "name", "Leo B.").Location()
		visitor.Get(family).WantStatus(http.StatusNotFound)
		joined(mum, family).Post(room+"/join", "name", "leo").Location()
	})
}

func TestAPastedClassListNeverKeepsMoreThanNames(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		teacher := s.Member("Teacher")
		for pasted, want := range map[string]string{
			"Nº;Nombre y apellidos;Sexo;Observaciones\n1;Ana Torres;M;TDAH": "Ana Torres",
			"Name\nIda Voss": "Ida Voss", "1. Voss, Ida\n\n2. Holt, Mia": "Ida Voss/Mia Holt", "Ida\nMia": "Ida/Mia", "Tom Reel, Jr.": "Tom Reel",
			"Wes Cole\tM\tADHD\t2017-03-01": "", "Ana Torres, ADHD": "", "Tom,Reel,sunflower": "",
		} {
			made := teacher.Post("/groups", "kind", "class", "name", "4B", "names", pasted)
			if want == "" {
				made.WantStatus(http.StatusUnprocessableEntity).WantText(".error", "more in it than a name")
				continue
			}
			page, names := made.Location(), strings.Split(want, "/")
			teacher.Get(page+"/members").WantText("main", names...).WantNoText("main", "TDAH")
			if len(read(teacher, page).Members) != len(names) {
				t.Errorf("%q gives %+v", pasted, read(teacher, page).Members)
			}
		}
	})
}

func TestAClassNeverGetsAGameThatItsTeacherLeftOut(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		teacher := s.Host("Teacher")
		class := newGroup(teacher, "class", "Tom Reel")
		teacher.Post(class+"/settings", "name", "4B", "games", "memory").Location()
		teacher.Post("/host/settings", "games", "slapjack blackjack").Location()
		room := openRoom(teacher, class)
		tap(s.Visitor(), room, "Tom")
		for _, id := range []string{"", "blackjack", "memory"} {
			teacher.Post(room+"/play", "game", id).WantStatus(http.StatusForbidden)
		}
		teacher.Get(room+"/screen").WantCount("#no-games", 1)
		teacher.Get(room+"/steer").WantCount("#no-games", 1)
	})
}

func TestAnOlderSettingsPageOffersNoGameAgain(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		teacher := s.Member("Teacher")
		class := newGroup(teacher, "class", "Tom Reel")
		older := teacher.Get(class + "/settings")
		teacher.Post(class+"/settings", "games", "memory").Location()
		form := url.Values{"name": {"5B"}, "was": {older.AttrOf("[name=was]", "value")}}
		for _, box := range older.Find("[name=games]").EachIter() {
			form.Add("games", box.AttrOr("value", ""))
		}
		teacher.Request(http.MethodPost, class+"/settings", form.Encode()).Location()
		teacher.Get(class+"/settings").WantAttr("#name", "value", "5B").WantCount("[name=games][checked]", 1)
	})
}

func TestSuspendingAnOrganiserPutsTheirFamilyOutOfASiteForMembers(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, stranger := s.Host("Ada"), s.Member("Stranger")
		device := joined(stranger, newGroup(stranger, "family", "Sam"))
		host.Post("/host/settings", "access", "members").Location()
		device.Get("/").WantStatus(http.StatusOK)
		host.Post("/host/players/"+idOf(s, "Stranger")+"/suspend", "sure", "yes").Location()
		device.Get("/").WantStatus(http.StatusSeeOther)
		stranger.Get("/").WantStatus(http.StatusSeeOther)
	})
}
