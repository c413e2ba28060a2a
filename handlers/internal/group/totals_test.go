package group_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

// recount works out each member's wins and games from their own history.
func recount(s *sitetest.Site, members []line, counts func(store.Game) bool) map[string][2]int {
	totals := map[string][2]int{}
	isMember := func(seat store.Seat) bool {
		return slices.ContainsFunc(members, func(m line) bool { return m.ID == fmt.Sprint(seat.ID) })
	}
	for _, m := range members {
		id, err := strconv.Atoi(m.ID)
		s.Must(err)
		wins, games := 0, 0
		s.Must(s.Store.EachGame(context.Background(), store.Filter{Player: game.PlayerID(id)}, func(g store.Game) error {
			if counts(g) && len(slices.DeleteFunc(slices.Clone(g.Seats), isMember)) <= len(g.Seats)-2 {
				games++
				if g.Seats[g.SeatOf(game.PlayerID(id))-1].Outcome == game.Win {
					wins++
				}
			}
			return nil
		}))
		totals[m.ID] = [2]int{wins, games}
	}
	return totals
}

func TestTheTotalsAgreeWithARecountAfterEveryChange(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		random := rand.New(rand.NewPCG(26, 1))
		v := s.Member("Ada")
		guests := []string{"Ann", "Ben", "Cem", "Dov", "Eli", "Fay", "Gil"}
		ids := map[string]game.PlayerID{"Ada": s.Player("Ada").ID}
		for _, name := range guests {
			v.Post("/who", "seat", "2", "name", name).Location()
			ids[name] = s.Player(name).ID
		}
		playing := append([]string{"Ada"}, guests...)
		play := func(n int) {
			var games []game.Record
			for range n {
				order := random.Perm(len(playing))
				r := won(s, ids[playing[order[0]]], ids[playing[order[1]]], 300)
				if random.IntN(3) == 0 {
					r.Players = append(r.Players, ids[playing[order[2]]])
					r.Tape.Options.Devices = append(r.Tape.Options.Devices, r.Tape.Options.Devices[0])
					r.Result.Scores = append(r.Result.Scores, game.Score{Outcome: game.Loss})
				}
				r.Tape.Game = []game.ID{"slapjack", "memory"}[random.IntN(2)]
				r.Ended = r.Ended.AddDate(0, 0, -random.IntN(40))
				games = append(games, r)
			}
			save(s, games...)
		}
		play(450) // each player has more than one transaction takes on
		page, second := newGroup(v, "family", "Ada", "Ann", "Ben", "Cem"), newGroup(v, "family", "Ann", "Ben", "Gil")
		member := func(name string) string { return fmt.Sprint(page, "/members/", ids[name]) }
		check := func(step string, gone ...string) {
			playing = slices.DeleteFunc(playing, func(name string) bool { return slices.Contains(gone, name) })
			play(10)
			for query, counts := range map[string]func(store.Game) bool{
				"":             func(store.Game) bool { return true },
				"?period=week": func(g store.Game) bool { return store.WeekOf(g.Ended) == store.WeekOf(time.Now()) },
				"?period=month&game=memory": func(g store.Game) bool {
					return g.Game == "memory" && store.MonthOf(g.Ended) == store.MonthOf(time.Now())
				},
			} {
				for _, group := range []string{page, second} {
					members := read(v, group+query).Members
					want := recount(s, members, counts)
					for _, m := range members {
						if want[m.ID] != [2]int{m.Wins, m.Games} || query == "" && m.Games == 0 {
							t.Fatalf("after %s, %q has %+v, want %v", step, query, m, want[m.ID])
						}
					}
				}
			}
		}
		check("making")
		v.Post(page+"/members", "names", "Dov\nEli").Location()
		check("adding")
		confirm(v, fmt.Sprint(member("Dov"), "/merge?into=", ids["Ann"])).Location()
		check("merging", "Dov")
		confirm(v, member("Ben")+"/remove").Location()
		check("removing")
		v.Post("/account/guests", "guest", fmt.Sprint(ids["Fay"])).Location()
		check("adopting", "Fay")
		s.Must(s.Store.DeleteAccount(context.Background(), ids["Cem"]))
		check("deleting", "Cem")

		// A recount that a crash has cut short is finished by the housekeeping.
		s.SQL(`DELETE FROM members WHERE player_id = ?`, ids["Eli"])
		s.Must(s.Store.Sweep(context.Background()))
		check("a sweep")
	})
}
