package room_test

import (
	"net/http"
	"testing"
	"time"

	"slapjack/game/room"
	"slapjack/handlers/internal/sitetest"
)

func arena(t *testing.T, people int, game, minutes string, test func(p *party)) {
	t.Helper()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, people)
		p.host("play", "game", game, "format", "arena", "length", minutes).Location()
		test(p)
	}, sitetest.WithLimits)
}

func TestAnArenaDoublesAStreakAndCrownsOne(t *testing.T) {
	arena(t, 2, "checkers", "1", func(p *party) {
		for range 3 {
			p.seenBy(0)
			p.move(1, "resign")
		}
		p.Restart()
		p.want("playing", "1 a 8, 2 b 0")
		p.move(0, "draw")
		p.host("end").Location()
		p.want("finished", "1 a 8, 2 b 0")
		p.people[1].Get(p.path).WantText(`#podium [data-step="1"]`, nameOf(0))

		p.host("play", "game", "checkers").Location()
		p.move(0, "resign")
		p.want("gathering", "1 a 8, 2 b 2")
	})
}

func TestAStallerLosesOnTime(t *testing.T) {
	for _, game := range []string{"checkers", "memory"} {
		arena(t, 2, game, "5", func(p *party) {
			table := p.seenBy(0).Table
			p.stay(25*time.Second, 0, 1)
			p.want("playing", "1 a 0, 1 b 0")
			p.stay(10*time.Second, 0, 1)
			p.want("playing", "1 b 2, 2 a 0")
			p.people[0].Get(table).WantText("#table", "time")
		})
	}
}

func TestSlapGamesInAnArenaEndThoughNobodyPlays(t *testing.T) {
	for _, game := range []string{"slapjack", "lucky7"} {
		arena(t, 2, game, "1", func(p *party) {
			p.stay(10*time.Minute, 0, 1)
			if d := p.seenBy(0); d.Phase != "finished" || d.Members[1].Place != 2 {
				t.Errorf("%s: %+v", game, d)
			}
		})
	}
}

func TestSomeoneWhoDoesNotComeLosesAndRests(t *testing.T) {
	arena(t, 2, "slapjack", "5", func(p *party) {
		p.stay(35*time.Second, 1)
		p.want("playing", "1 b 2, 2 a 0")
		p.stay(room.LongestWait, 1)
		p.people[1].Get(p.seenBy(1).Table).WantText(`[data-seat="2"]`, "bot")

		p.people[0].Get(p.path).WantText("#advice", "sitting out")
		p.host("rest", "rest", "no").Location()
		if table := p.seenBy(0).Table; table == "" || table != p.seenBy(1).Table {
			t.Error("a person did not take the place of a bot that was only on offer")
		}
	})
}

func TestATieForFirstIsPlayedOff(t *testing.T) {
	for name, test := range map[string]struct {
		finish func(*party)
		want   string
	}{
		"a win":       {func(p *party) { p.seenBy(1); p.move(0, "resign") }, "1 b 0, 2 a 0"},
		"a draw":      {func(p *party) { p.move(0, "draw"); p.move(1, "draw") }, "1 a 0, 2 b 0"},
		"nobody came": {func(*party) { sitetest.Wait(time.Minute) }, "1 a 0, 2 b 0"},
	} {
		t.Run(name, func(t *testing.T) {
			arena(t, 2, "checkers", "1", func(p *party) {
				p.move(0, "move 11-15")
				p.move(0, "draw")
				p.move(1, "draw")
				sitetest.Wait(time.Minute + time.Second)
				p.people[0].Get(p.path).WantText("#headline", "play-off")
				p.Restart()
				test.finish(p)
				p.want("finished", test.want)
			})
		})
	}
}

func TestAnEarlyDrawScoresNothing(t *testing.T) {
	arena(t, 2, "checkers", "5", func(p *party) {
		p.move(0, "move 11-15")
		p.move(1, "move 24-20")
		p.move(0, "draw")
		p.people[0].Get(p.move(1, "draw")).WantAttr("#table", "data-phase", "over")
		p.want("playing", "1 a 0, 1 b 0")
	})
}

func TestAnArenaIsRefusedWhatItCannotPlay(t *testing.T) {
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		p := gather(s, 2)
		for _, fields := range [][]string{{"game", "blackjack"}, {"length", "0"}, {"length", "121"}, {"length", "soon"}} {
			p.host("play", append(fields, "format", "arena")...).WantStatus(http.StatusBadRequest).WantCount("#problem", 1)
		}
	})
}
