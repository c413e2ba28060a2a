package group_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	"slapjack/game"
	"slapjack/handlers/internal/sitetest"
)

type line struct {
	ID, Name           string
	Wins, Games, Place int
}

type listing struct {
	Name, Key string
	Members   []line
}

func read(v *sitetest.Visitor, page string) listing {
	v.Helper()
	return sitetest.JSON[listing](v.Get(page, "Accept", "application/json").WantStatus(http.StatusOK))
}

// wantStandings compares them as "1 Mia 2/3": place, name, wins and games.
func wantStandings(v *sitetest.Visitor, page, want string) {
	v.Helper()
	var lines []string
	for _, l := range read(v, page).Members {
		lines = append(lines, fmt.Sprintf("%d %s %d/%d", l.Place, l.Name, l.Wins, l.Games))
	}
	got := strings.Join(lines, ", ")
	if got != want {
		v.Fatalf("%s has\n%s, want\n%s", page, got, want)
	}
}

func wantFaces(v *sitetest.Visitor, want string) {
	v.Helper()
	var names []string
	for _, f := range sitetest.JSON[struct{ Faces []line }](v.Get("/who", "Accept", "application/json")).Faces {
		names = append(names, f.Name)
	}
	got := strings.Join(names, ", ")
	if got != want {
		v.Fatalf("the device has %q, want %q", got, want)
	}
}

func newGroup(v *sitetest.Visitor, kind string, names ...string) string {
	v.Helper()
	return v.Post("/groups", "kind", kind, "name", "Vossens", "names", strings.Join(names, "\r\n")).Location()
}

func idOf(s *sitetest.Site, name string) string { return fmt.Sprint(s.Player(name).ID) }

// joined is a new device of a family's.
func joined(organiser *sitetest.Visitor, page string) *sitetest.Visitor {
	v := organiser.Visitor()
	v.Post(page+"/join", "key", read(organiser, page).Key).Location()
	return v
}

// beat plays a game on one keyboard.
func beat(v *sitetest.Visitor, winner, loser string) {
	v.Helper()
	v.Post("/who", "seat", "1", "name", winner).Location()
	v.Post("/who", "seat", "2", "name", loser).Location()
	v.Finish("2")
}

// won is a game of SlapJack in which the winner made one slap, which the loser missed.
func won(s *sitetest.Site, winner, loser game.PlayerID, millis int) game.Record {
	r := sitetest.MadeUpGame(s.TB, 0, winner, loser)
	r.Ended = time.Now()
	r.Result.Scores[0].Reactions = []time.Duration{time.Duration(millis) * time.Millisecond}
	r.Result.Scores[0].Slaps = game.Slaps{Good: 1}
	r.Result.Scores[1].Slaps = game.Slaps{Bad: 2, Missed: 1}
	return r
}

func save(s *sitetest.Site, games ...game.Record) {
	s.Helper()
	s.Must(s.Store.SaveBatch(context.Background(), game.Batch{Results: games}))
}

// storeLesson stores an evening in which each of some players beat all those after them, and returns its id.
func storeLesson(s *sitetest.Site, page string, millis int, names ...string) string {
	g, err := s.Store.GroupAt(context.Background(), path.Base(page))
	s.Must(err)
	e := game.Evening{ID: rand.Text(), Group: g.ID}
	for i, name := range names {
		wins := len(names) - 1 - i
		e.Standings = append(e.Standings, game.Standing{Player: s.Player(name).ID, Name: name, Place: i + 1, Points: 2 * wins, Wins: wins, Games: len(names) - 1})
		for _, loser := range names[i+1:] {
			r := won(s, s.Player(name).ID, s.Player(loser).ID, millis)
			r.Evening = e.ID
			save(s, r)
		}
	}
	s.Must(s.Store.SaveRoom(context.Background(), game.SavedRoom{Code: "GONE", Evening: &e}))
	return e.ID
}

// confirm answers the question that an address asks.
func confirm(v *sitetest.Visitor, question string, pairs ...string) sitetest.Answer {
	v.Helper()
	return v.Submit(v.Get(question), "#question", pairs...)
}

func local(link string) string { return strings.TrimPrefix(link, sitetest.Origin) }

// slipOf returns the path of the link on a pupil's slip.
func slipOf(teacher *sitetest.Visitor, page, name string) string {
	teacher.Helper()
	return local(teacher.Follow(teacher.Post(page+"/slips")).AttrOf(".slips li:contains('"+name+"')", "data-link"))
}
