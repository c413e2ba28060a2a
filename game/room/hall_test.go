package room_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/checkers"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/game/table/tabletest"
)

// evening is one room in a hall, on a real SQLite file and a fake clock.
type evening struct {
	*tabletest.House
	hall *room.Hall
	stop context.CancelFunc
	code table.Code
}

// run opens a room for some browsers. The first opens it.
func run(t *testing.T, browsers []table.Browser, test func(*evening)) {
	tabletest.Run(t, func(h *tabletest.House) {
		e := &evening{House: h}
		e.openHall()
		defer e.closeHall()
		rm, err := e.hall.Make(room.Opening{Host: e.person(browsers[0]), Name: name(browsers[0])})
		h.Must(err)
		e.code = rm.Code()
		for _, b := range browsers[1:] {
			h.Must(rm.Join(e.person(b), name(b)))
		}
		test(e)
	}, checkers.Rules)
}

var three = []table.Browser{"ada", "ben", "cy"}

func name(b table.Browser) room.Name { return room.Name{Text: string(b), Likeness: string(b)} }

func (e *evening) person(b table.Browser) room.Person {
	return room.Person{Player: e.Sitter(b).Player, Browser: b}
}

func (e *evening) openHall() {
	var serving context.Context
	serving, e.stop = context.WithCancel(e.Context())
	e.hall = room.Open(serving, room.Config{Lobby: e.Lobby, Games: e.Config.Games, Store: e.DB, Log: e.Config.Log})
}

func (e *evening) closeHall() {
	e.stop()
	e.hall.Wait()
}

func (e *evening) crash() {
	disk := e.Disk()
	e.closeHall()
	e.StartFrom(disk)
	e.openHall()
}

func (e *evening) room() *room.Room {
	rm, found := e.hall.Find(e.code)
	tabletest.Want(e, "the room is there", found, true)
	return rm
}

func (e *evening) visit(b table.Browser) *room.Snapshot {
	s, err := e.room().Visit(b)
	e.Must(err)
	return s
}

func (e *evening) play(length time.Duration) {
	e.Must(e.room().Play("ada", room.Bill{Game: checkers.Rules.ID, Choices: e.Choices(checkers.Rules), Seats: 2, Length: length}))
}

func (e *evening) resign(b table.Browser) {
	code := e.visit(b).Table
	e.Play(code, b, fmt.Sprint(e.Look(code, b).Mine[0], " resign"))
}

func (e *evening) standings() string {
	var lines []string
	for _, m := range e.visit("").Members {
		lines = append(lines, fmt.Sprintf("%d %s %d", m.Place, m.Name, m.Points))
	}
	return strings.Join(lines, ", ")
}

func (e *evening) champion() string {
	for _, m := range e.visit("").Members {
		if m.Champion {
			return m.Name
		}
	}
	return ""
}

func TestAPointIsCountedOnceThroughCrashes(t *testing.T) {
	run(t, three[:2], func(e *evening) {
		e.play(0)
		e.crash()
		e.resign("ada")
		e.crash()
		tabletest.Want(e, "standings", e.standings(), "1 ben 2, 2 ada 0")
		e.crash()
		tabletest.Want(e, "standings", e.standings(), "1 ben 2, 2 ada 0")
	})
}

func TestNobodyIsSentToATableThatTheRoomHasNotStored(t *testing.T) {
	run(t, three[:2], func(e *evening) {
		e.DB.Failing.Store(true)
		e.play(0)
		tabletest.Want(e, "table", e.visit("ben").Table, "")
		e.DB.Failing.Store(false)
		tabletest.Pass(time.Second)
		tabletest.Want(e, "sent", e.visit("ben").Table != "", true)
	})
}

func TestADatabaseThatHangsHoldsUpNobodyForLong(t *testing.T) {
	run(t, three, func(e *evening) {
		e.play(time.Hour)
		e.DB.Delay.Store(int64(time.Hour))
		tabletest.Pass(10 * time.Second)
		took := func(f func()) time.Duration {
			began := time.Now()
			f()
			return time.Since(began)
		}
		news := e.News("ben")
		news.SignedIn = append(news.SignedIn, "phone")
		tabletest.Want(e, "news of a player", took(func() { e.hall.Refresh(news) }), 0)
		tabletest.Want(e, "a request", took(func() { e.Must(e.room().Rest("cy", room.Everyone, true)) }) <= 2*time.Second, true)
		tabletest.Want(e, "stopping", took(e.closeHall), 2*time.Second)
	})
}

func TestAnArenaInWhichNoGameCountedHasNoChampion(t *testing.T) {
	for how, end := range map[string]func(*evening){
		"ended":   func(e *evening) { e.Must(e.room().End("ada")) },
		"stopped": func(e *evening) { e.Must(e.room().Stop("ada")) },
		"run out": func(*evening) { tabletest.Pass(time.Minute + time.Second) },
	} {
		run(t, three, func(e *evening) {
			e.play(time.Minute)
			end(e)
			s := e.visit("ada")
			tabletest.Want(e, how, fmt.Sprint(s.Phase, s.PlayOff, e.champion()), "finishedfalse")
		})
	}
}

func TestAnArenasWinnerIsItsChampion(t *testing.T) {
	run(t, three[:2], func(e *evening) {
		e.play(time.Minute)
		e.resign("ada")
		tabletest.Pass(time.Second)
		e.Must(e.room().End("ada"))
		tabletest.Want(e, "champion", e.champion(), "ben")
	})
}

func TestAWinnerWhoGoesKeepsTheirLineWithoutTheirName(t *testing.T) {
	for how, change := range map[string]func(*table.News){
		"suspended": func(n *table.News) { n.Suspended, n.Pickers = true, nil },
		"deleted":   func(n *table.News) { n.Player.Deleted, n.Pickers = true, nil },
		"private":   func(n *table.News) { n.Private, n.Player.Account = true, true },
	} {
		for _, ended := range []bool{false, true} {
			run(t, three[:2], func(e *evening) {
				e.play(0)
				e.resign("ada")
				want := "1  2, 2 ada 0"
				if ended {
					e.Must(e.room().End("ada"))
				} else if how == "private" {
					want = "1 ben 2, 2 ada 0" // they are still in the room, under the name that they gave it
				}
				tabletest.Pass(time.Second)
				news := e.News("ben")
				change(&news)
				e.hall.Refresh(news)
				e.crash()
				tabletest.Want(e, fmt.Sprint(how, " ", ended), e.standings(), want)
				stored, err := e.DB.Evening(e.Context(), e.visit("").EveningID)
				e.Must(err)
				tabletest.Want(e, "stored", fmt.Sprint(len(stored.Standings), stored.Standings[0].Points), "2 2")
			})
		}
	}
}

func TestStandingsNeverChangeAfterTheEnd(t *testing.T) {
	run(t, three, func(e *evening) {
		e.Must(e.room().Rest("cy", room.Everyone, true))
		e.play(0)
		e.resign("ada")
		e.Must(e.room().End("ada"))
		tabletest.Want(e, "removing", e.room().Remove("ada", name("ben")), room.ErrEnded)
		e.Must(e.room().Leave("cy", room.Everyone))
		tabletest.Want(e, "standings", e.standings(), "1 ben 2, 2 ada 0, 2 cy 0")
	})
}

func TestARoomCountsAsItsOpenersUntilItEnds(t *testing.T) {
	run(t, three, func(e *evening) {
		e.Must(e.room().Leave("ada", room.Everyone))
		for range room.MostHosted - 1 {
			rm, err := e.hall.Make(room.Opening{Host: e.person("ada"), Name: name("ada")})
			e.Must(err)
			e.Must(rm.Leave("ada", room.Everyone))
		}
		e.crash()
		_, err := e.hall.Make(room.Opening{Host: e.person("ada"), Name: name("ada")})
		tabletest.Want(e, "one more", err, room.ErrTooManyOwned)
		e.Must(e.room().End("ben"))
		_, err = e.hall.Make(room.Opening{Host: e.person("ada"), Name: name("ada")})
		e.Must(err)
	})
}

func TestOnlyAFewCanSteerWithoutPlaying(t *testing.T) {
	run(t, three, func(e *evening) {
		steer := func(b table.Browser) error { return e.room().Steer(e.person(b), e.visit("ada").Key) }
		for i := range room.MostSteering {
			e.Must(steer(table.Browser(fmt.Sprint("phone", i))))
		}
		tabletest.Want(e, "one more", steer("tablet"), room.ErrTooManySteer)
		e.Must(steer("ben"))
	})
}

func TestARoomMakesTablesNoFasterThanItsPace(t *testing.T) {
	run(t, three[:2], func(e *evening) {
		made := map[table.Code]bool{}
		for range 210 {
			e.play(0)
			if code := e.visit("ada").Table; code != "" {
				made[code] = true
			}
			e.Must(e.room().Stop("ada"))
		}
		tabletest.Want(e, "tables", len(made), 200)
	})
}

func TestAnIdleRoomClosesAndIsForgotten(t *testing.T) {
	run(t, three, func(e *evening) {
		tabletest.Pass(room.IdleLimit + 5*time.Second)
		tabletest.Want(e, "rooms", fmt.Sprint(e.hall.All(), e.hall.Of("ben"), e.hall.Players()), fmt.Sprint([]*room.Room{}, []*room.Room{}, []game.PlayerID{}))
		e.crash()
		tabletest.Want(e, "rooms after a restart", len(e.hall.All()), 0)
	})
}
