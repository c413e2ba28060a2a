package table

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/game/gametest"
	"slapjack/game/race"
	"slapjack/game/slapjack"
	"slapjack/store"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// moodyStore is the real store, which a test can make fail or hang.
type moodyStore struct {
	*store.Store
	failing atomic.Bool
	delay   atomic.Int64
}

func (s *moodyStore) SaveBatch(ctx context.Context, b game.Batch) error {
	time.Sleep(time.Duration(s.delay.Load()))
	if s.failing.Load() {
		return errors.New("disk full")
	}
	return s.Store.SaveBatch(ctx, b)
}

// room is a lobby on a real SQLite file and a fake clock.
type room struct {
	*testing.T
	*Lobby
	dir    string
	db     *moodyStore
	config Config
}

func inRoom(t *testing.T, test func(*room), games ...*game.Rules) {
	synctest.Test(t, func(t *testing.T) {
		var seeds atomic.Int64
		r := &room{T: t, dir: t.TempDir(), config: Config{
			Games: append(games, slapjack.Rules), Log: slog.New(slog.DiscardHandler), MaxTables: 50, MaxOwned: 3,
			NewSeed: func() game.Seed { return gametest.Seed(int(seeds.Add(1))) },
		}}
		r.open()
		defer func() { r.shutDown() }()
		test(r)
	})
}

func (r *room) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *room) open() {
	db, err := store.Open(r.Context(), r.dir)
	r.must(err)
	r.db = &moodyStore{Store: db}
	r.config.Store = r.db
	r.Lobby, err = Open(r.Context(), r.config)
	r.must(err)
}

func (r *room) shutDown() {
	r.must(r.Close(r.Context()))
	r.must(r.db.Close())
}

// crashAndRestart goes on from what is on the disk now, as if the process had been killed.
func (r *room) crashAndRestart() {
	synctest.Wait()
	disk := r.TempDir()
	r.must(store.Backup(r.Context(), r.dir, filepath.Join(disk, store.FileName)))
	r.shutDown()
	r.must(os.RemoveAll(r.dir))
	r.dir = disk
	r.open()
}

func (r *room) party(b Browser) Party {
	chairs, err := r.db.FillChairs(r.Context(), string(b), 2)
	r.must(err)
	return Party{Browser: b, Players: []Player{{ID: chairs[0].ID}, {ID: chairs[1].ID}}}
}

func (r *room) create(rules *game.Rules, b Browser, options ...string) Code {
	r.Helper()
	t, err := r.set(rules, b, options...)
	r.must(err)
	return t.Code()
}

func (r *room) set(rules *game.Rules, b Browser, options ...string) (*Table, error) {
	o := gametest.Options(r, rules, options...)
	return r.Set(rules, o.Choices, Shorthand(rules, o, r.party(b).sitters()...))
}

func (r *room) onlinePair() Code {
	code := r.create(slapjack.Rules, "ada", "opponent", "online")
	r.must(r.table(code).Join(r.party("ben")))
	return code
}

func (r *room) table(code Code) *Table {
	r.Helper()
	t, ok := r.Find(code)
	if !ok {
		r.Fatal("the table is gone")
	}
	return t
}

func (r *room) play(code Code, b Browser, lines ...string) *Snapshot {
	r.Helper()
	t := r.table(code)
	var moves []game.Move
	for _, line := range lines {
		m, err := t.rules.Verbs.Parse(line)
		r.must(err)
		moves = append(moves, m)
	}
	r.must(t.Play(Sender{Browser: b}, moves))
	return r.look(code, b)
}

func (r *room) look(code Code, b Browser) *Snapshot {
	r.Helper()
	s, err := r.table(code).Look(b)
	r.must(err)
	return s
}

func (r *room) watch(code Code, b Browser) *Watch {
	w, err := r.table(code).Watch(Sender{Browser: b}, func() {})
	r.must(err)
	return w
}

// outcomes lists how a browser's first player's stored games ended, newest first.
func (r *room) outcomes(b Browser) string {
	id := r.party(b).Players[0].ID
	games, err := r.db.Games(r.Context(), store.Filter{Player: id}, 1000)
	r.must(err)
	var list []string
	for _, g := range games {
		list = append(list, fmt.Sprint(g.Seats[g.SeatOf(id)-1].Outcome, "/", g.Ending))
	}
	return strings.Join(list, " ")
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func want[T comparable](r *room, what string, got, want T) {
	r.Helper()
	if got != want {
		r.Fatalf("%s: %v, want %v", what, got, want)
	}
}

func laid(s *Snapshot) int { return s.View.(slapjack.View).Laid }

func TestSeatsBelongToBrowsers(t *testing.T) {
	inRoom(t, func(r *room) {
		code := r.onlinePair()
		play := game.NewMove(1, slapjack.Play)
		for _, b := range []Browser{"ben", "stranger", ""} {
			want(r, "error", r.table(code).Play(Sender{Browser: b}, []game.Move{play}), ErrNotYourSeat)
		}
		want(r, "a batch with another's move", r.table(code).Play(Sender{Browser: "ada"}, []game.Move{play, game.NewMove(2, slapjack.Play)}), ErrNotYourSeat)
		want(r, "cards laid", laid(r.look(code, "ada")), 0)
		want(r, "a third player", r.table(code).Join(r.party("cy")), ErrNoFreeSeat)
		want(r, "joining twice", r.table(code).Join(r.party("ben")), nil)
	})
}

func TestABatchSentTwiceIsPlayedOnce(t *testing.T) {
	inRoom(t, func(r *room) {
		code := r.create(slapjack.Rules, "ada")
		both := []game.Move{game.NewMove(1, slapjack.Play), game.NewMove(2, slapjack.Play)}
		for _, id := range []string{"a", "a", "b", "a"} {
			r.must(r.table(code).Play(Sender{Browser: "ada", Batch: id}, both))
		}
		want(r, "cards laid", laid(r.look(code, "ada")), 4)

		online := r.onlinePair()
		r.must(r.table(online).Play(Sender{Browser: "ada", Batch: "a"}, both[:1]))
		for i := range 200 {
			r.must(r.table(online).Play(Sender{Browser: "ben", Batch: fmt.Sprint(i)}, both[1:]))
		}
		r.must(r.table(online).Play(Sender{Browser: "ada", Batch: "a"}, both[:1]))
		want(r, "cards laid while the rival mashed keys", laid(r.look(online, "ada")), 2)
	})
}

func TestATabIsNotPushedWhatItWasAnswered(t *testing.T) {
	inRoom(t, func(r *room) {
		table := r.table(r.onlinePair())
		mover := Sender{Browser: "ada", Tab: "a"}
		for from, signals := range map[Sender]int{mover: 0, {Browser: "ada", Tab: "b"}: 1, {Browser: "ben", Tab: "a"}: 1} {
			calls := -1 // the first is for connecting
			_, err := table.Watch(from, func() { calls++ })
			r.must(err)
			defer func() { want(r, fmt.Sprint("signals to ", from), calls, signals) }()
		}
		r.must(table.Play(mover, []game.Move{game.NewMove(1, slapjack.Play)}))
	})
}

func TestARefusalIsShownOnlyToWhoeverEarnedIt(t *testing.T) {
	inRoom(t, func(r *room) {
		code := r.onlinePair()
		before := r.look(code, "ada")
		s := r.play(code, "ben", "2 play")
		want(r, "message", s.Says.String(), "Not yet, {2}. It is {1}'s turn.")
		want(r, "version", s.Version, before.Version)
		want(r, "the rival's message", r.look(code, "ada").Says.String(), before.Says.String())
		r.play(code, "ada", "1 play")
		want(r, "reminded still", strings.HasPrefix(r.look(code, "ben").Says.String(), "Not yet"), false)
	})
}

func TestTheTableDealsAgainAfterTenSeconds(t *testing.T) {
	inRoom(t, func(r *room) {
		code := r.create(slapjack.Rules, "ada")
		over := r.play(code, "ada", "1 play", "2 resign")
		want(r, "wins", over.Seats[0].Wins, 1)
		pass(9999 * time.Millisecond)
		want(r, "phase", r.play(code, "ada", "1 play", "2 slap").Phase, game.Over)
		pass(time.Millisecond)
		s := r.look(code, "ada")
		want(r, "a new game", fmt.Sprint(s.Phase, s.Turn, laid(s), s.Version > over.Version, s.Seats[0].Wins), "playing1 0 true 1")
	})
}

func TestARematchNeedsBoth(t *testing.T) {
	inRoom(t, func(r *room) {
		code := r.onlinePair()
		r.watch(code, "ada")
		r.watch(code, "ben")
		r.play(code, "ada", "1 play", "1 resign", "1 again")
		pass(time.Minute)
		want(r, "phase", r.look(code, "ben").Phase, game.Over)
		s := r.play(code, "ben", "2 again")
		want(r, "phase and running score", fmt.Sprint(s.Phase, s.Seats[0].Won, s.Seats[1].Won), "playing0 1")

		// When the host has gone, the one who stays gets the table and can invite someone else.
		r.play(code, "ada", "1 play", "1 leave")
		s = r.play(code, "ben", "2 again")
		want(r, "after the host left", fmt.Sprint(s.Phase, s.Mine, s.Joinable), "waiting[1] true")
		want(r, "the host's tables", len(r.Tables("ada")), 0)
		want(r, "results", r.outcomes("ben"), "win/left win/resigned")
	})
}

func TestPresenceAndClaimingTheWin(t *testing.T) {
	inRoom(t, func(r *room) {
		code := r.onlinePair()
		r.watch(code, "ada")
		ben := r.watch(code, "ben")
		r.play(code, "ada", "1 play")
		pass(5 * time.Minute)
		want(r, "away with a stream open", r.look(code, "ada").Seats[1].Away, false)

		ben.Close()
		pass(streamGrace)
		want(r, "away", r.look(code, "ada").Seats[1].Away, true)
		pass(race.Patience - time.Millisecond)
		want(r, "an early claim", r.play(code, "ada", "1 claim").Phase, game.Playing)
		pass(time.Millisecond)
		want(r, "claimable", r.look(code, "ada").Claimable, true)

		ben = r.watch(code, "ben")
		want(r, "claimable after the rival is back", r.look(code, "ada").Claimable, false)
		ben.Close()
		pass(streamGrace + race.Patience)
		want(r, "winner", r.play(code, "ada", "1 claim").Winner, 1)
		want(r, "stored", r.outcomes("ben"), "loss/left")
	})
}

func TestAnIdleTableCloses(t *testing.T) {
	inRoom(t, func(r *room) {
		r.create(slapjack.Rules, "untouched")
		r.play(r.create(slapjack.Rules, "cy"), "cy", "1 play")
		code := r.onlinePair()
		r.play(code, "ada", "1 play")
		r.watch(code, "ben")
		pass(IdleLimit - time.Second)
		want(r, "tables", r.Stats().Tables, 3)
		pass(2 * time.Second)
		want(r, "tables", r.Stats().Tables+len(r.byBrowser)+len(r.byPlayer), 0)
		want(r, "results", r.outcomes("untouched")+","+r.outcomes("cy")+","+r.outcomes("ben"), ",none/left,win/left")
		r.crashAndRestart()
		want(r, "tables after a restart", r.Stats().Tables, 0)
	})
}

func TestABotPlaysOnlyWhileItsPlayerIsThere(t *testing.T) {
	inRoom(t, func(r *room) {
		code := r.create(slapjack.Rules, "ada", "opponent", "bot", "level", "easy")
		w := r.watch(code, "ada")
		w.Close()
		pass(500 * time.Millisecond)
		table := r.table(code)
		table.locked(func() { r.must(table.play(game.NewMove(1, slapjack.Play), table.runUntilNow())) })
		pass(10 * time.Minute)
		want(r, "moves while away", r.table(code).moves, 1)
		r.watch(code, "ada")
		pass(1400 * time.Millisecond)
		want(r, "moves after coming back", r.table(code).moves >= 2, true)
	})
}

func TestABotsPendingMoveNeverLandsInTheNextGame(t *testing.T) {
	inRoom(t, func(r *room) {
		code := r.create(slapjack.Rules, "ada", "opponent", "bot")
		r.watch(code, "ada")
		r.play(code, "ada", "1 play", "1 resign", "1 again")
		before := r.look(code, "ada").Version
		pass(time.Minute)
		want(r, "version", r.look(code, "ada").Version, before)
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
	inRoom(t, func(r *room) {
		code := r.create(slow, "ada", "opponent", "bot")
		r.watch(code, "ada")
		want(r, "pending", r.play(code, "ada", "1 play").Pending, true)
		pass(longestThought)
		want(r, "cards laid", laid(r.look(code, "ada")), 2)

		r.play(code, "ada", "1 play")
		pass(100 * time.Millisecond)
		r.play(code, "ada", "1 resign", "1 again")
		r.play(code, "ada", "1 play")
		pass(200 * time.Millisecond)
		want(r, "cards laid in the new game", laid(r.look(code, "ada")), 1)

		r.shutDown()
		r.open()
		r.watch(code, "ada")
		pass(longestThought)
		want(r, "cards laid after a restart", laid(r.look(code, "ada")), 2)
		want(r, "thoughts", thoughts.Load(), 4)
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
	inRoom(t, func(r *room) {
		sound := r.create(slapjack.Rules, "ada")
		want(r, "error", r.table(r.create(faulty, "ben")).Play(Sender{Browser: "ben"}, []game.Move{game.NewMove(1, game.Resign)}), ErrClosed)
		r.play(r.create(faulty, "ben"), "ben", "1 play", "1 slap")
		r.create(faulty, "ben", "opponent", "bot")
		pass(2 * time.Second)
		want(r, "tables", r.Stats().Tables, 1)
		want(r, "cards laid at the other table", laid(r.play(sound, "ada", "1 play")), 1)
	}, faulty)
}

func TestLimitsOnTables(t *testing.T) {
	inRoom(t, func(r *room) {
		for range 10 {
			r.create(slapjack.Rules, "ada")
		}
		want(r, "untouched tables kept", len(r.Tables("ada")), 3)
		for _, table := range r.Tables("ada") {
			r.play(table.Code(), "ada", "1 play")
		}
		_, err := r.set(slapjack.Rules, "ada")
		want(r, "a fourth game", err, ErrTooManyOwned)

		for i := range 47 {
			r.create(slapjack.Rules, Browser(fmt.Sprint(i)))
		}
		_, err = r.set(slapjack.Rules, "late")
		want(r, "a table too many", err, ErrServerFull)
		want(r, "cards laid at an old table", laid(r.play(r.Tables("ada")[0].Code(), "ada", "2 play")), 2)
	})
}

func TestFinishedOnlineTablesMakeRoom(t *testing.T) {
	inRoom(t, func(r *room) {
		for range 10 {
			code := r.onlinePair()
			r.play(code, "ada", "1 play", "1 resign")
		}
		want(r, "results", strings.Count(r.outcomes("ben"), "win"), 10)
		want(r, "tables", r.Stats().Tables, 3)
	})
}

func TestLeavingBeforeTheFirstMoveMakesNoWinner(t *testing.T) {
	inRoom(t, func(r *room) {
		s := r.play(r.onlinePair(), "ben", "2 leave")
		want(r, "phase, winner and results", fmt.Sprint(s.Phase, s.Winner, r.outcomes("ada")), "over0")

		code := r.create(slapjack.Rules, "cy")
		r.play(code, "cy", "1 leave")
		r.must(r.table(code).Swap("cy"))
		want(r, "cards laid after leaving and swapping", laid(r.play(code, "cy", "1 play")), 1)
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
	inRoom(t, func(r *room) {
		for _, verb := range []game.Verb{slapjack.Play, game.Leave} {
			code := r.create(rules, "ada")
			r.play(code, "ada", "1 play", "1 slap")
			table := r.table(code)
			table.tell(func() {
				table.clock.before += time.Second // the pause ends while the table holds its lock
				table.press(Press{Move: game.NewMove(2, verb)})
			})
		}
	}, rules)
}

func TestAnEndlessGameAloneIsSettled(t *testing.T) {
	inRoom(t, func(r *room) {
		code := r.create(blackjack.Rules, "ada")
		r.play(code, "ada", "1 bet 10")
		r.play(code, "ada", slices.Repeat([]string{"1 count on", "1 count off"}, MaxMoves/2)...)
		want(r, "recorded as a sitting", strings.HasSuffix(r.outcomes("ada"), "/left"), true)
	}, blackjack.Rules)
}

func TestAnEndlessGameIsStopped(t *testing.T) {
	inRoom(t, func(r *room) {
		code := r.create(slapjack.Rules, "ada")
		r.play(code, "ada", slices.Repeat([]string{"1 play", "2 play"}, MaxMoves)...)
		want(r, "moves", r.table(code).moves, MaxMoves)
		want(r, "result", r.outcomes("ada"), "none/stopped")
	})
}

func TestCodes(t *testing.T) {
	seen := map[Code]bool{}
	for range 2000 {
		code := NewCode()
		if seen[code] || len(code) != 8 || strings.ContainsAny(string(code), "0O1IL2Z5S8BUV") {
			t.Fatalf("code %q", code)
		}
		seen[code] = true
		if typed := " " + strings.ToLower(strings.Replace(code.Spaced(), " ", " – ", 1)) + "\n"; ParseCode(typed) != code {
			t.Fatalf("%q is not read as %q", typed, code)
		}
	}
}
