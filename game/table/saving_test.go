package table_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/slapjack"
	"slapjack/game/table"
	"slapjack/game/table/tabletest"
)

func TestAResultIsStoredBeforeItIsShown(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.OnlinePair()
		r.Play(code, "ada", "1 play")
		tabletest.Pass(time.Second)
		r.DB.Delay.Store(int64(time.Second))
		var lookers sync.WaitGroup
		r.Must(r.Send(code, table.Sender{Browser: "ada"}, "1 resign"))
		for _, b := range []table.Browser{"ada", "ben", ""} {
			lookers.Go(func() {
				if s := r.Look(code, b); s.Phase != game.Over || s.Storage != table.Stored || r.Outcomes("ben") != "win/resigned" {
					t.Errorf("%q saw %+v with %q stored", b, s, r.Outcomes("ben"))
				}
			})
		}
		lookers.Wait()
	})
}

func TestAnUnsavedResultSaysSoAndIsStoredLater(t *testing.T) {
	for name, spoil := range map[string]func(*tabletest.MoodyStore){
		"failing": func(s *tabletest.MoodyStore) { s.Failing.Store(true) },
		"hanging": func(s *tabletest.MoodyStore) { s.Delay.Store(int64(time.Minute)) },
	} {
		t.Run(name, func(t *testing.T) {
			tabletest.Run(t, func(r *tabletest.House) {
				code := r.Create(slapjack.Rules, "ada")
				spoil(r.DB)
				s := r.Play(code, "ada", "1 play", "2 resign")
				tabletest.Want(r, "phase, unsaved and replay", fmt.Sprint(s.Phase, s.Storage == table.ResultUnsaved, s.Replay), "overtrue")
				tabletest.Pass(15 * time.Second)
				tabletest.Want(r, "unsaved in the next game", r.Play(code, "ada", "1 play", "1 resign").Storage, table.ResultUnsaved)
				tabletest.Want(r, "stored", r.Outcomes("ada"), "")

				r.DB.Failing.Store(false)
				r.DB.Delay.Store(0)
				tabletest.Pass(time.Minute)
				tabletest.Want(r, "unsaved", r.Look(code, "ada").Storage != table.Stored || r.Stats().Failing, false)
				tabletest.Want(r, "stored", r.Outcomes("ada"), "loss/resigned win/resigned")
			})
		})
	}
}

func TestGamesThatFinishTogetherAreEachStoredOnce(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		var players sync.WaitGroup
		for i := range 20 {
			b := table.Browser(fmt.Sprint(i))
			code := r.Create(slapjack.Rules, b)
			players.Go(func() {
				for range 3 {
					r.Play(code, b, "1 play", "2 resign", "1 resign")
					r.Play(code, b, "1 again")
				}
			})
		}
		players.Wait()
		r.CrashAndRestart()
		for i := range 20 {
			tabletest.Want(r, "results", r.Outcomes(table.Browser(fmt.Sprint(i))), "win/resigned win/resigned win/resigned")
		}
	})
}

func TestAShutdownLosesNothingAndStopsTheClock(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.OnlinePair()
		r.Play(code, "ada", "1 play")
		tabletest.Pass(time.Second)
		r.Play(code, "ben", "2 slap")
		tabletest.Pass(700 * time.Millisecond)
		before := r.Look(code, "ben")
		tabletest.Want(r, "phase", before.Phase, game.Paused)

		r.ShutDown()
		tabletest.Pass(time.Hour)
		r.Open()
		after := r.Look(code, "ben")
		tabletest.Want(r, "view", fmt.Sprint(after.View, after.Mine), fmt.Sprint(before.View, before.Mine))
		tabletest.Want(r, "version rose", after.Version > before.Version, true)
		tabletest.Pass(599 * time.Millisecond)
		tabletest.Want(r, "phase", r.Look(code, "ben").Phase, game.Paused)
		tabletest.Pass(time.Millisecond)
		tabletest.Want(r, "phase", r.Look(code, "ben").Phase, game.Playing)
	})
}

func TestACrashLosesLessThanASecond(t *testing.T) {
	// 70 seconds of play passes a checkpoint, with journals on both sides of it.
	for _, moves := range []int{1, 5, 47} {
		tabletest.Run(t, func(r *tabletest.House) {
			code := r.Create(slapjack.Rules, "ada")
			for i := range moves {
				r.Play(code, "ada", fmt.Sprint(i%2+1, " play"))
				tabletest.Pass(1500 * time.Millisecond)
			}
			version := r.Play(code, "ada", "2 play").Version
			for range 2 {
				r.CrashAndRestart()
				s := r.Look(code, "ada")
				tabletest.Want(r, "cards kept", laid(s) >= moves, true)
				tabletest.Want(r, "version rose", s.Version > version, true)
				version = r.Play(code, "ada", "1 play", "2 play").Version
			}
		})
	}
}

func TestAnOpenPageAcceptsATableFromAnOlderBackup(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.Create(slapjack.Rules, "ada")
		tabletest.Pass(time.Second)
		backup := r.Disk()
		for range 3 {
			r.CrashAndRestart()
			tabletest.Pass(time.Minute)
		}
		shown := r.Play(code, "ada", "1 play").Version
		r.StartFrom(backup)
		tabletest.Want(r, "version rose", r.Look(code, "ada").Version > shown, true)
	})
}

func TestClosingGivesUpOnADatabaseThatHangs(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		r.DB.Delay.Store(int64(time.Hour))
		r.Play(r.Create(slapjack.Rules, "ada"), "ada", "1 play", "2 resign")
		ctx, cancel := context.WithTimeout(r.Context(), 5*time.Second)
		defer cancel()
		began := time.Now()
		tabletest.Want(r, "error", fmt.Sprint(r.Close(ctx)), "1 result is lost, and written to the log: saving 1 tables: context deadline exceeded")
		tabletest.Want(r, "time to close", time.Since(began), 5*time.Second)
	})
}
