package handlers_test

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"slapjack/game/phrase"
	"slapjack/handlers"
	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
	"slapjack/store/identity"
	"slapjack/views/locale"
)

// playInARoom has two play a game of Checkers under some names, and returns the room and its standings.
func playInARoom(opener, other *sitetest.Visitor, names ...string) (room, evening string) {
	room = opener.Post("/rooms", "name", names[0]).Location()
	other.Post(room+"/join", "name", names[1]).Location()
	opener.Post(room+"/play", "game", "checkers").Location()
	sitetest.Wait(time.Second)
	table := other.Get(room).AttrOf("#to-seat", "href")
	other.Play(table, other.Get(table).AttrOf("#table", "data-mine")+" resign")
	sitetest.Wait(time.Minute)
	return room, other.Get("/history").AttrOf("#evenings a", "href")
}

func TestAStrangerReadsNoNameOfAPupilOrAGuest(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, bo, pupil, guest, promoted, stranger := s.Host("Ada"), s.Member("Bo"), s.Visitor(), s.Visitor(), s.Visitor(), s.Member("Eve")
		sheet := host.Follow(host.Post("/host/players", "name", "Ida Voss"))
		pupil.Post("/signin", "name", "Ida Voss", "password", sheet.TextOf(".slips code")).Location()
		guest.Post("/name", "name", "Mia Voss").Location()
		promoted.Post("/name", "name", "Tom Voss").Location()
		for _, v := range []*sitetest.Visitor{pupil, guest, promoted} {
			table := v.Pair(bo)
			v.Play(table, "1 play")
			bo.Play(table, "2 play", "2 resign")
			v.Post("/checkers/daily")
		}
		s.SQL(`UPDATE daily_tries SET points = 1`)
		host.Post(fmt.Sprint("/host/players/", s.Player("Tom Voss").ID, "/password"), "sure", "yes").Location()
		playInARoom(bo, s.Visitor(), "Bo", "Max Voss")

		paths := []string{"/leaderboard", "/daily", "/players/Bo", "/history?rival=ida+VOSS", "/history?rival=mia+VOSS"}
		for _, link := range stranger.Get("/players/Bo").WantCount("[data-result]", 4).Find("[data-result] a").EachIter() {
			paths = append(paths, link.AttrOr("href", "")+"?step=99")
		}
		for _, path := range paths {
			page := stranger.Get(path).WantStatus(http.StatusOK)
			if strings.Contains(page.Body, "Voss") || !strings.Contains(page.Header.Get("X-Robots-Tag"), "noindex") {
				t.Errorf("%s has a name, or may be indexed", path)
			}
		}
		if known, unknown := stranger.Get("/history?rival=ida+voss").Body, stranger.Get("/history?rival=eva+voss").Body; strings.ReplaceAll(unknown, "eva", "ida") != known {
			t.Error("the filter tells a name that exists from one that does not")
		}
		stranger.Get("/players/Ida%20Voss").WantStatus(http.StatusNotFound)
		guest.Get("/daily").WantText("#checkers", "Mia Voss").WantNoText("#checkers", "Ida")
		host.Get("/daily").WantText("#checkers", "Mia Voss", "Ida Voss")
		bo.Get("/history?rival=ida+voss").WantCount("[data-result]", 1)
	})
}

func TestAnEveningKeepsTheLineOfSomeoneWhoLaterHidesTheirName(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, bo := s.Host("Ada"), s.Member("Bo")
		bo.Post("/settings", "profile", "private").Location()
		sitetest.Wait(time.Second)
		for name, hide := range map[string]func(*sitetest.Visitor) sitetest.Answer{
			"Zoe": func(v *sitetest.Visitor) sitetest.Answer { return v.Post("/settings", "profile", "private") },
			"Yan": func(v *sitetest.Visitor) sitetest.Answer {
				return v.Post("/account/delete", "password", sitetest.Password)
			},
			"Xia": func(*sitetest.Visitor) sitetest.Answer {
				return host.Post(fmt.Sprint("/host/players/", s.Player("Xia").ID, "/suspend"), "sure", "yes")
			},
		} {
			v := s.Member(name)
			room, evening := playInARoom(bo, v, "Bo", name)
			bo.Post(room + "/end").Location()
			v.Get(evening).WantText(".evening", "Bo", name)
			hide(v).Location()
			sitetest.Wait(time.Second)
			bo.Get(evening).WantCount(".evening tbody tr", 2).WantNoText(".evening", name)
			bo.Get(evening+"/standings.csv").WantText("body", "1,Bo,", "2,").WantNoText("body", name)
		}
	})
}

func TestADeletedNameLeavesEveryLiveFileAtOnce(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, bo := s.Host("Ada"), s.Member("Bo")
		for name, remove := range map[string]func(v *sitetest.Visitor, page string) sitetest.Answer{
			"Quirin": func(_ *sitetest.Visitor, page string) sitetest.Answer {
				return host.Post(page+"/delete", "sure", "yes")
			},
			"Xaviera": func(v *sitetest.Visitor, _ string) sitetest.Answer {
				return v.Post("/account/delete", "password", sitetest.Password)
			},
		} {
			v := s.Member(name + " Before")
			page := fmt.Sprint("/host/players/", s.Player(name+" Before").ID)
			host.Post(page+"/rename", "name", name).Location()
			v.Pair(bo, "game", "checkers", "days", "3")
			playInARoom(bo, v, "Bo", name)
			v.Play(v.Pair(bo), "1 play")
			sitetest.Wait(2 * time.Minute)
			host.Get(page+"/delete").WantText("#backups-keep", "7 more days", "30 days")
			remove(v, page).Location()

			files := map[string][]byte{"a new backup": []byte(host.Post("/host/backup", "password", sitetest.Password).Body)}
			for _, file := range []string{store.FileName, store.FileName + "-wal"} {
				data, err := os.ReadFile(filepath.Join(s.Dir, file))
				s.Must(err)
				files[file] = data
			}
			for file, data := range files {
				if bytes.Contains(bytes.ToLower(data), []byte(strings.ToLower(name))) {
					t.Errorf("%s is in %s", name, file)
				}
			}
		}
	}, func(c *handlers.Config) { c.DailyBackups = 7 })
}

func TestNobodyCanTakeANameThatTheSiteGivesInAnyLanguage(t *testing.T) {
	t.Parallel()
	given := []phrase.Message{
		phrase.Of("Player {Number}", 3), phrase.Of("a deleted player"), phrase.Of("a private player"), phrase.Of("Free seat"),
		phrase.Of("Easy bot"), phrase.Of("Medium bot"), phrase.Of("Hard bot"), phrase.Of("Easy bot {Number}", 2),
	}
	for _, l := range locale.Languages {
		for _, m := range given {
			name, err := identity.ParseName(l.Word(m))
			if err == nil && !name.Reserved() {
				t.Errorf("%q can be taken; add it to store/identity/name.go", name)
			}
		}
	}
}
