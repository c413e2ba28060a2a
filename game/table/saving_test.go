package table

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/slapjack"
)

func TestAResultIsStoredBeforeItIsShown(t *testing.T) {
	inRoom(t, func(r *room) {
		code := r.onlinePair()
		r.play(code, "ada", "1 play")
		pass(time.Second)
		r.db.delay.Store(int64(time.Second))
		var lookers sync.WaitGroup
		r.must(r.table(code).Play(Sender{Browser: "ada"}, []game.Move{game.NewMove(1, game.Resign)}))
		for _, b := range []Browser{"ada", "ben", ""} {
			lookers.Go(func() {
				if s := r.look(code, b); s.Phase != game.Over || s.Unsaved || r.outcomes("ben") != "win/resigned" {
					t.Errorf("%q saw %+v with %q stored", b, s, r.outcomes("ben"))
				}
			})
		}
		lookers.Wait()
	})
}

func TestAnUnsavedResultSaysSoAndIsStoredLater(t *testing.T) {
	for name, spoil := range map[string]func(*moodyStore){
		"failing": func(s *moodyStore) { s.failing.Store(true) },
		"hanging": func(s *moodyStore) { s.delay.Store(int64(time.Minute)) },
	} {
		t.Run(name, func(t *testing.T) {
			inRoom(t, func(r *room) {
				code := r.create(slapjack.Rules, "ada")
				spoil(r.db)
				s := r.play(code, "ada", "1 play", "2 resign")
				want(r, "phase, unsaved and replay", fmt.Sprint(s.Phase, s.Unsaved, s.Replay), "overtrue")
				pass(15 * time.Second)
				want(r, "unsaved in the next game", r.play(code, "ada", "1 play", "1 resign").Unsaved, true)
				want(r, "stored", r.outcomes("ada"), "")

				r.db.failing.Store(false)
				r.db.delay.Store(0)
				pass(time.Minute)
				want(r, "unsaved", r.look(code, "ada").Unsaved || r.Stats().Failing, false)
				want(r, "stored", r.outcomes("ada"), "loss/resigned win/resigned")
			})
		})
	}
}

func TestGamesThatFinishTogetherAreEachStoredOnce(t *testing.T) {
	inRoom(t, func(r *room) {
		var players sync.WaitGroup
		for i := range 20 {
			b := Browser(fmt.Sprint(i))
			code := r.create(slapjack.Rules, b)
			players.Go(func() {
				for range 3 {
					r.play(code, b, "1 play", "2 resign", "1 resign")
					r.play(code, b, "1 again")
				}
			})
		}
		players.Wait()
		r.crashAndRestart()
		for i := range 20 {
			want(r, "results", r.outcomes(Browser(fmt.Sprint(i))), "win/resigned win/resigned win/resigned")
		}
	})
}

func TestAShutdownLosesNothingAndStopsTheClock(t *testing.T) {
	inRoom(t, func(r *room) {
		code := r.onlinePair()
		r.play(code, "ada", "1 play")
		pass(time.Second)
		r.play(code, "ben", "2 slap")
		pass(700 * time.Millisecond)
		before := r.look(code, "ben")
		want(r, "phase", before.Phase, game.Paused)

		r.shutDown()
		pass(time.Hour)
		r.open()
		after := r.look(code, "ben")
		want(r, "view", fmt.Sprint(after.View, after.Mine), fmt.Sprint(before.View, before.Mine))
		want(r, "version rose", after.Version > before.Version, true)
		pass(599 * time.Millisecond)
		want(r, "phase", r.look(code, "ben").Phase, game.Paused)
		pass(time.Millisecond)
		want(r, "phase", r.look(code, "ben").Phase, game.Playing)
	})
}

func TestACrashLosesLessThanASecond(t *testing.T) {
	// 70 seconds of play passes a checkpoint, with journals on both sides of it.
	for _, moves := range []int{1, 5, 47} {
		inRoom(t, func(r *room) {
			code := r.create(slapjack.Rules, "ada")
			for i := range moves {
				r.play(code, "ada", fmt.Sprint(i%2+1, " play"))
				pass(1500 * time.Millisecond)
			}
			version := r.play(code, "ada", "2 play").Version
			for range 2 {
				r.crashAndRestart()
				s := r.look(code, "ada")
				want(r, "cards kept", laid(s) >= moves, true)
				want(r, "version rose", s.Version > version, true)
				version = r.play(code, "ada", "1 play", "2 play").Version
			}
		})
	}
}
