package table_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/game/race"
	"slapjack/game/slapjack"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/game/table/tabletest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func laid(s *table.Snapshot) int { return s.View.(*slapjack.View).Laid }

func TestSeatsBelongToBrowsers(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.OnlinePair()
		for _, b := range []table.Browser{"ben", "stranger", ""} {
			tabletest.Want(r, "error", r.Send(code, table.Sender{Browser: b}, "1 play"), table.ErrNotYourSeat)
		}
		tabletest.Want(r, "a batch with another's move", r.Send(code, table.Sender{Browser: "ada"}, "1 play", "2 play"), table.ErrNotYourSeat)
		tabletest.Want(r, "cards laid", laid(r.Look(code, "ada")), 0)
		tabletest.Want(r, "a third player", r.Join(code, "cy"), table.ErrNoFreeSeat)
		tabletest.Want(r, "joining twice", r.Join(code, "ben"), nil)
	})
}

func TestABatchSentTwiceIsPlayedOnce(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.Create(slapjack.Rules, "ada")
		both := []string{"1 play", "2 play"}
		for _, id := range []string{"a", "a", "b", "a"} {
			r.Must(r.Send(code, table.Sender{Browser: "ada", Batch: id}, both...))
		}
		tabletest.Want(r, "cards laid", laid(r.Look(code, "ada")), 4)

		online := r.OnlinePair()
		r.Must(r.Send(online, table.Sender{Browser: "ada", Batch: "a"}, both[0]))
		for i := range 200 {
			r.Must(r.Send(online, table.Sender{Browser: "ben", Batch: fmt.Sprint(i)}, both[1]))
		}
		r.Must(r.Send(online, table.Sender{Browser: "ada", Batch: "a"}, both[0]))
		tabletest.Want(r, "cards laid while the rival mashed keys", laid(r.Look(online, "ada")), 2)
	})
}

func TestATabIsNotPushedWhatItWasAnswered(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		at := r.Table(r.OnlinePair())
		mover := table.Sender{Browser: "ada", Tab: "a"}
		for from, signals := range map[table.Sender]int{mover: 0, {Browser: "ada", Tab: "b"}: 1, {Browser: "ben", Tab: "a"}: 1} {
			calls := -1 // the first is for connecting
			_, err := at.Watch(from, func() { calls++ })
			r.Must(err)
			defer func() { tabletest.Want(r, fmt.Sprint("signals to ", from), calls, signals) }()
		}
		r.Must(r.Send(at.Code(), mover, "1 play"))
	})
}

func TestARefusalIsShownOnlyToWhoeverEarnedIt(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.OnlinePair()
		before := r.Look(code, "ada")
		s := r.Play(code, "ben", "2 play")
		tabletest.Want(r, "message", s.Says.String(), "Not yet, {2}. It is {1}'s turn.")
		tabletest.Want(r, "version", s.Version, before.Version)
		tabletest.Want(r, "the rival's message", r.Look(code, "ada").Says.String(), before.Says.String())
		r.Play(code, "ada", "1 play")
		tabletest.Want(r, "reminded still", strings.HasPrefix(r.Look(code, "ben").Says.String(), "Not yet"), false)
	})
}

func TestTheTableDealsAgainAfterTenSeconds(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.Create(slapjack.Rules, "ada")
		over := r.Play(code, "ada", "1 play", "2 resign")
		tabletest.Want(r, "wins", over.Seats[0].Player.Wins, 1)
		tabletest.Pass(9999 * time.Millisecond)
		tabletest.Want(r, "phase", r.Play(code, "ada", "1 play", "2 slap").Phase, game.Over)
		tabletest.Pass(time.Millisecond)
		s := r.Look(code, "ada")
		tabletest.Want(r, "a new game", fmt.Sprint(s.Phase, s.Turn, laid(s), s.Version > over.Version, s.Seats[0].Player.Wins), "playing1 0 true 1")
	})
}

func TestARematchNeedsBoth(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.OnlinePair()
		r.Watch(code, "ada")
		r.Watch(code, "ben")
		r.Play(code, "ada", "1 play", "1 resign", "1 again")
		tabletest.Pass(time.Minute)
		tabletest.Want(r, "phase", r.Look(code, "ben").Phase, game.Over)
		s := r.Play(code, "ben", "2 again")
		tabletest.Want(r, "phase and running score", fmt.Sprint(s.Phase, s.Seats[0].Won, s.Seats[1].Won), "playing0 1")

		// When the host has gone, the one who stays gets the table and can invite someone else.
		r.Play(code, "ada", "1 play", "1 leave")
		s = r.Play(code, "ben", "2 again")
		tabletest.Want(r, "after the host left", fmt.Sprint(s.Phase, s.Mine, s.Joinable), "waiting[1] true")
		tabletest.Want(r, "the host's tables", len(r.Tables("ada")), 0)
		tabletest.Want(r, "results", r.Outcomes("ben"), "win/left win/resigned")
	})
}

func TestPresenceAndClaimingTheWin(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.OnlinePair()
		r.Watch(code, "ada")
		ben := r.Watch(code, "ben")
		r.Play(code, "ada", "1 play")
		tabletest.Pass(5 * time.Minute)
		tabletest.Want(r, "away with a stream open", r.Look(code, "ada").Seats[1].Away, false)

		ben.Close()
		tabletest.Pass(time.Second)
		tabletest.Want(r, "away", r.Look(code, "ada").Seats[1].Away, true)
		tabletest.Pass(race.Patience - time.Millisecond)
		tabletest.Want(r, "an early claim", r.Play(code, "ada", "1 claim").Phase, game.Playing)
		tabletest.Pass(time.Millisecond)
		tabletest.Want(r, "claimable", r.Look(code, "ada").Claimable(), true)

		ben = r.Watch(code, "ben")
		tabletest.Want(r, "claimable after the rival is back", r.Look(code, "ada").Claimable(), false)
		ben.Close()
		tabletest.Pass(time.Second + race.Patience)
		tabletest.Want(r, "winner", r.Play(code, "ada", "1 claim").Winner, 1)
		tabletest.Want(r, "stored", r.Outcomes("ben"), "loss/left")
	})
}

func TestAnIdleTableCloses(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		r.Create(slapjack.Rules, "untouched")
		r.Play(r.Create(slapjack.Rules, "cy"), "cy", "1 play")
		code := r.OnlinePair()
		r.Play(code, "ada", "1 play")
		r.Watch(code, "ben")
		tabletest.Pass(table.IdleLimit - time.Second)
		tabletest.Want(r, "tables", r.Stats().Tables, 3)
		tabletest.Pass(2 * time.Second)
		tabletest.Want(r, "tables", r.Stats().Tables+len(r.Tables("ada"))+len(r.Players()), 0)
		tabletest.Want(r, "results", r.Outcomes("untouched")+","+r.Outcomes("cy")+","+r.Outcomes("ben"), ",none/left,win/left")
		r.CrashAndRestart()
		tabletest.Want(r, "tables after a restart", r.Stats().Tables, 0)
	})
}

func TestABotPlaysOnlyWhileItsPlayerIsThere(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.Create(slapjack.Rules, "ada", "opponent", "bot", "level", "easy")
		r.Play(code, "ada", "1 play")
		r.Watch(code, "ada").Close()
		tabletest.Pass(2 * time.Second)
		left := r.Look(code, "ada").Clock
		tabletest.Pass(10 * time.Minute)
		tabletest.Want(r, "the game's time while away", r.Look(code, "ada").Clock, left)
		r.Watch(code, "ada")
		tabletest.Pass(1400 * time.Millisecond)
		tabletest.Want(r, "the game's time after coming back", r.Look(code, "ada").Clock, left+1400*time.Millisecond)
	})
}

func TestABotsPendingMoveNeverLandsInTheNextGame(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.Create(slapjack.Rules, "ada", "opponent", "bot")
		r.Watch(code, "ada")
		r.Play(code, "ada", "1 play", "1 resign", "1 again")
		before := r.Look(code, "ada").Version
		tabletest.Pass(time.Minute)
		tabletest.Want(r, "version", r.Look(code, "ada").Version, before)
	})
}

// variant is SlapJack with one thing changed.
func variant(change func(*game.Rules)) *game.Rules {
	rules := *slapjack.Rules
	rules.ID = "variant"
	change(&rules)
	return &rules
}

func TestASlowBotThinksOutsideTheLockAndIsDroppedWhenStale(t *testing.T) {
	var thoughts atomic.Int64
	slow := variant(func(rules *game.Rules) {
		rules.SlowBot = true
		rules.Bot = func(ctx context.Context, v game.View, me game.Mind) (game.Plan, bool) {
			if v.Standing().Turn != me.Seat {
				return game.Plan{}, false
			}
			thoughts.Add(1)
			<-ctx.Done()
			return game.Plan{Move: game.NewMove(me.Seat, slapjack.Play)}, true
		}
	})
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.Create(slow, "ada", "opponent", "bot")
		r.Watch(code, "ada")
		tabletest.Want(r, "pending", r.Play(code, "ada", "1 play").Pending, true)
		tabletest.Pass(time.Second)
		tabletest.Want(r, "cards laid", laid(r.Look(code, "ada")), 2)

		r.Play(code, "ada", "1 play")
		tabletest.Pass(100 * time.Millisecond)
		r.Play(code, "ada", "1 resign", "1 again")
		r.Play(code, "ada", "1 play")
		tabletest.Pass(200 * time.Millisecond)
		tabletest.Want(r, "cards laid in the new game", laid(r.Look(code, "ada")), 1)

		r.ShutDown()
		r.Open()
		r.Watch(code, "ada")
		tabletest.Pass(time.Second)
		tabletest.Want(r, "cards laid after a restart", laid(r.Look(code, "ada")), 2)
		tabletest.Want(r, "thoughts", thoughts.Load(), 4)
	}, slow)
}

type explosive struct{ game.State }

func (e explosive) Advance(time.Duration) { panic("in a timer") }
func (e explosive) Apply(m game.Move, now time.Duration) error {
	if m.Verb == game.Resign {
		panic("in a move")
	}
	return e.State.Apply(m, now)
}

func TestAPanicEndsOneTable(t *testing.T) {
	faulty := variant(func(rules *game.Rules) {
		rules.New = func(o game.Options, seed game.Seed) game.State { return explosive{slapjack.Rules.New(o, seed)} }
		rules.SlowBot, rules.Bot = true, func(context.Context, game.View, game.Mind) (game.Plan, bool) { panic("in a bot") }
	})
	tabletest.Run(t, func(r *tabletest.House) {
		sound := r.Create(slapjack.Rules, "ada")
		tabletest.Want(r, "error", r.Send(r.Create(faulty, "ben"), table.Sender{Browser: "ben"}, "1 resign"), table.ErrClosed)
		r.Play(r.Create(faulty, "ben"), "ben", "1 play", "1 slap")
		r.Create(faulty, "ben", "opponent", "bot")
		tabletest.Pass(2 * time.Second)
		tabletest.Want(r, "tables", r.Stats().Tables, 1)
		tabletest.Want(r, "cards laid at the other table", laid(r.Play(sound, "ada", "1 play")), 1)
	}, faulty)
}

func TestLimitsOnTables(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		for range 10 {
			r.Create(slapjack.Rules, "ada")
		}
		tabletest.Want(r, "untouched tables kept", len(r.Tables("ada")), 3)
		for _, at := range r.Tables("ada") {
			r.Play(at.Code(), "ada", "1 play")
		}
		_, err := r.Set(slapjack.Rules, "ada")
		tabletest.Want(r, "a fourth game", err, table.ErrTooManyOwned)

		for i := range 47 {
			r.Create(slapjack.Rules, table.Browser(fmt.Sprint(i)))
		}
		_, err = r.Set(slapjack.Rules, "late")
		tabletest.Want(r, "a table too many", err, table.ErrServerFull)
		tabletest.Want(r, "cards laid at an old table", laid(r.Play(r.Tables("ada")[0].Code(), "ada", "2 play")), 2)
	})
}

func TestFinishedOnlineTablesMakeRoom(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		for range 10 {
			code := r.OnlinePair()
			r.Play(code, "ada", "1 play", "1 resign")
		}
		tabletest.Want(r, "results", strings.Count(r.Outcomes("ben"), "win"), 10)
		tabletest.Want(r, "tables", r.Stats().Tables, 3)
	})
}

func TestLeavingBeforeTheFirstMoveMakesNoWinner(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		s := r.Play(r.OnlinePair(), "ben", "2 leave")
		tabletest.Want(r, "phase, winner and results", fmt.Sprint(s.Phase, s.Winner, r.Outcomes("ada")), "over0")

		code := r.Create(slapjack.Rules, "cy")
		r.Play(code, "cy", "1 leave")
		r.Must(casual.Swap(r.Table(code), "cy"))
		tabletest.Want(r, "cards laid after leaving and swapping", laid(r.Play(code, "cy", "1 play")), 1)
	})
}

// strict fails a move that comes at or after a deadline that has not been advanced.
type strict struct {
	game.State
	t *testing.T
}

func (s strict) Apply(m game.Move, now time.Duration) error {
	if due, ok := s.Deadline(); ok && due <= now {
		s.t.Errorf("%q at %v is past the deadline at %v", m, now, due)
	}
	return s.State.Apply(m, now)
}

func TestAMoveNeverOvertakesADeadline(t *testing.T) {
	rules := variant(func(rules *game.Rules) {
		rules.New = func(o game.Options, seed game.Seed) game.State { return strict{slapjack.Rules.New(o, seed), t} }
	})
	tabletest.Run(t, func(r *tabletest.House) {
		// The clock runs on between any two readings, so a pause ends while the table holds its lock.
		var readings atomic.Int64
		r.ShutDown()
		r.Config.Now = func() time.Time { return time.Now().Add(time.Duration(readings.Add(1)) * 100 * time.Millisecond) }
		r.Open()
		for refused := range 12 {
			code := r.Create(rules, "ada")
			r.Play(code, "ada", "1 play", "1 slap")
			for range refused {
				r.Must(r.Send(code, table.Sender{Browser: "ada"}, "1 play"))
			}
			tabletest.Want(r, "phase", r.Play(code, "ada", "2 play", "2 leave").Phase, game.Over)
		}
	}, rules)
}

func TestAnEndlessGameAloneIsSettled(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.Create(blackjack.Rules, "ada")
		r.Play(code, "ada", "1 bet 10")
		r.Play(code, "ada", slices.Repeat([]string{"1 count on", "1 count off"}, table.MaxMoves/2)...)
		tabletest.Want(r, "recorded as a sitting", strings.HasSuffix(r.Outcomes("ada"), "/left"), true)
	}, blackjack.Rules)
}

func TestAnEndlessGameIsStopped(t *testing.T) {
	tabletest.Run(t, func(r *tabletest.House) {
		code := r.Create(slapjack.Rules, "ada")
		r.Play(code, "ada", slices.Repeat([]string{"1 play", "2 play"}, table.MaxMoves)...)
		tabletest.Want(r, "moves", r.Moves(code), table.MaxMoves)
		tabletest.Want(r, "result", r.Outcomes("ada"), "none/stopped")
	})
}

func TestCodes(t *testing.T) {
	seen := map[table.Code]bool{}
	for range 2000 {
		code := table.NewCode()
		if seen[code] || len(code) != 8 || strings.ContainsAny(string(code), "0O1IL2Z5S8BUV") {
			t.Fatalf("code %q", code)
		}
		seen[code] = true
		if typed := " " + strings.ToLower(strings.Replace(code.Spaced(), " ", " – ", 1)) + "\n"; table.ParseCode(typed) != code {
			t.Fatalf("%q is not read as %q", typed, code)
		}
	}
}
