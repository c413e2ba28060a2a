package store

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/store/identity"
)

type testStore struct {
	testing.TB
	*Store
	dir string
	ctx context.Context //nolint:containedctx // the test's own
}

func newStore(t testing.TB) *testStore {
	s := &testStore{TB: t, dir: filepath.Join(t.TempDir(), "odd name?#%20"), ctx: t.Context()}
	var err error
	s.Store, err = Open(s.ctx, s.dir)
	s.must(err)
	t.Cleanup(func() { s.must(s.Close()) })
	return s
}

func (s *testStore) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *testStore) want(what string, got any, want string) {
	s.Helper()
	if fmt.Sprint(got) != want {
		s.Fatalf("%s: %v, want %s", what, got, want)
	}
}

func (s *testStore) name(text string) identity.Name {
	name, err := identity.ParseName(text)
	s.must(err)
	return name
}

func (s *testStore) guest(browser string) game.PlayerID {
	chairs, err := s.FillChairs(s.ctx, browser, 1)
	s.must(err)
	return chairs[0].ID
}

func (s *testStore) account(name string) game.PlayerID {
	s.must(s.SignUp(s.ctx, name, 0, s.name(name), "correct horse"))
	return s.guest(name)
}

func (s *testStore) count(table string) int {
	n, err := one(s.ctx, s.read, column[int], `SELECT count(*) FROM `+table)
	s.must(err)
	return n
}

func (s *testStore) summary(id game.PlayerID) Summary {
	sum, err := s.Summary(s.ctx, id, AllGames)
	s.must(err)
	return sum
}

// record is a game of two seats that ended with an outcome for the first.
func record(opponent game.Opponent, a, b game.PlayerID, outcome game.Outcome, reactions ...time.Duration) game.Record {
	result := game.Alike(2, outcome, "test", phrase.Literal("It ended."))
	if winner := map[game.Outcome]game.Seat{game.Win: 1, game.Loss: 2}[outcome]; winner != game.Nobody {
		result = game.Victory(2, winner, "test", phrase.Literal("It ended."))
	}
	result.Scores[0].Reactions = reactions
	result.Scores[0].Measures = map[game.Measure]int{"slaps": len(reactions)}
	options := game.Options{Opponent: opponent, Devices: []game.Device{1, 2}, Choices: map[string]string{"level": "hard"}}
	if opponent == game.Computer {
		options.Devices[1] = game.BotDevice
	}
	return game.Record{
		ID: rand.Text(), Result: result, Players: []game.PlayerID{a, b}, Ended: time.Now(), Length: time.Minute,
		Tape: game.Tape{Game: "slapjack", Version: 1, Options: options, Log: game.Log("5 1 play\n")},
	}
}

func (s *testStore) save(records ...game.Record) {
	s.Helper()
	s.must(s.SaveBatch(s.ctx, game.Batch{Results: records}))
}

func TestPasswords(t *testing.T) {
	s := newStore(t)
	s.must(s.AddAccount(s.ctx, s.name("Zoë"), "crème brûlée"))
	hash, err := one(s.ctx, s.read, column[string], `SELECT password_hash FROM players`)
	s.must(err)
	s.want("parameters", hash[:31], "$argon2id$v=19$m=19456,t=2,p=1$")
	p, err := s.Authenticate(s.ctx, s.name("ZOË"), "cre\u0300me bru\u0302le\u0301e")
	s.want("decomposed", fmt.Sprint(p.Name, err), "Zoë<nil>")
	for _, try := range [][2]string{{"Zoë", "Crème brûlée"}, {"Zoe", "crème brûlée"}, {"Zoë", ""}} {
		_, err := s.Authenticate(s.ctx, s.name(try[0]), try[1])
		s.want(try[0]+" "+try[1], errors.Is(err, identity.ErrWrongPassword), "true")
	}
}

func TestASlipsPasswordIsReadAsPeopleTypeIt(t *testing.T) {
	s := newStore(t)
	s.must(s.AddAccount(s.ctx, s.name("Bo"), "7exny-azyvu-9jykk"))
	for typed, right := range map[string]bool{
		"7exny-azyvu-9jykk ": true, "7EXNY-AZYVU-9JYKK": true, "7exnyazyvu9jykk": true, " 7Exny azyvu–9jykk\r\n": true, "７exny-azyvu-9jykk": true,
		"7exny-azyvu-9jykm": false, "7exny-azyvu-9jyk": false, "7exny-azyvu-9jykk.": false,
	} {
		_, err := s.Authenticate(s.ctx, s.name("Bo"), typed)
		s.want(typed, err == nil, fmt.Sprint(right))
	}
}

func TestOnlyGamesBetweenAccountsOnTwoDevicesAreRated(t *testing.T) {
	s := newStore(t)
	ada, ben, guest := s.account("Ada"), s.account("Ben"), s.guest("g")
	s.save(record(game.Here, ada, ben, game.Win), record(game.Online, ada, guest, game.Win), record(game.Computer, ada, 0, game.Win),
		record(game.Online, ada, ada, game.Win), record(game.Online, ada, ben, game.None))
	s.want("ratings", s.count("ratings"), "0")
	s.save(record(game.Online, ada, ben, game.Loss))
	leaders, err := s.TopRated(s.ctx, "slapjack", 10)
	s.must(err)
	s.want("leaders", leaders, "[{Ben 1662 1 true} {Ada 1338 1 true}]")
}

func TestTotals(t *testing.T) {
	s := newStore(t)
	ada, ben := s.account("Ada"), s.guest("ben")
	const ms = time.Millisecond
	first := record(game.Here, ada, ben, game.Win, 300*ms, 200*ms, 900*ms)
	s.save(first, first)
	s.save(first)
	for _, outcome := range []game.Outcome{game.Win, game.None, game.Win, game.Draw, game.Loss, game.Win} {
		s.save(record(game.Here, ada, ben, outcome))
	}
	s.save(record(game.Computer, ada, 0, game.Loss, 310*ms))

	sum := s.summary(ada)
	s.want("tallies", sum.Tallies, "[{bot {0 1 0 1} 0 0} {here {4 1 1 7} 1 3}]")
	s.want("rivals", sum.Rivals, fmt.Sprint([]Rivalry{{Player{ID: ben, Number: 1}, game.Here, Score{4, 1, 1, 7}}, {Player{ID: -3, Number: 1}, game.Computer, Score{0, 1, 0, 1}}}))
	s.want("slaps", fmt.Sprint(sum.Fastest, sum.Median), "200ms 305ms")
	s.want("measures", sum.Measures, "[{slapjack slaps 4 0 3}]")
	s.want("the rival's tallies", s.summary(ben).Tallies, "[{here {1 4 1 7} 0 1}]")
	leaders, err := s.MostWins(s.ctx, "slapjack", game.Here, 10)
	s.want("leaders leave guests out", fmt.Sprint(leaders, err), "[{Ada 4 7 false}] <nil>")
}

func TestAdoptingGivesTheSameTotalsAsPlayingSignedIn(t *testing.T) {
	s := newStore(t)
	ada, twin, rival, twinsRival, guest := s.account("Ada"), s.account("Twin"), s.guest("r1"), s.guest("r2"), s.guest("laptop")
	for i, outcome := range []game.Outcome{game.Win, game.Win, game.Loss, game.Win, game.Win, game.Win, game.Draw, game.Win} {
		reaction := time.Duration(200+i) * time.Millisecond
		s.save(record(game.Here, []game.PlayerID{ada, guest}[i%2], rival, outcome, reaction), record(game.Here, twin, twinsRival, outcome, reaction))
	}
	s.want("a seated guest", s.Adopt(s.ctx, "laptop", 0, guest), string(ErrCannotAdopt))
	s.must(s.SignIn(s.ctx, "laptop", 0, ada))
	s.want("another browser's guest", s.Adopt(s.ctx, "Ada", 0, guest), string(ErrCannotAdopt))
	s.must(s.Adopt(s.ctx, "laptop", 0, guest))

	figures := func(id game.PlayerID) string {
		sum := s.summary(id)
		return fmt.Sprint(sum.Tallies, sum.Measures, sum.Fastest, sum.Median, len(sum.Recent), len(sum.Rivals), sum.Rivals[0].Score)
	}
	s.want("the account", figures(ada), figures(twin))
	s.want("the rival", figures(rival), figures(twinsRival))
	s.want("the guest", s.summary(guest).Recent, "[]")
}

func TestAGuestKeepsGamesAgainstTheAccountThatAdoptsThem(t *testing.T) {
	s := newStore(t)
	ada, guest := s.account("Ada"), s.guest("laptop")
	s.save(record(game.Here, guest, ada, game.Win), record(game.Computer, guest, 0, game.Win))
	s.must(s.SignIn(s.ctx, "laptop", 0, ada))
	s.must(s.Adopt(s.ctx, "laptop", 0, guest))
	s.want("the account", s.summary(ada).Tallies, "[{bot {1 0 0 1} 1 1} {here {0 1 0 1} 0 0}]")
	s.want("the guest", s.summary(guest).Tallies, "[{here {1 0 0 1} 1 1}]")
}

func TestSweepClearsAwayWhatNobodyCanReach(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newStore(t)
		sessions := s.Sessions()
		for browser, days := range map[string]int{"Ada": 1, "old": 1, "older": 1, "fresh": 3} {
			data, err := sessions.Encode(time.Now(), map[string]any{BrowserKey: browser})
			s.must(err)
			s.must(sessions.Commit(browser, data, time.Now().AddDate(0, 0, days)))
		}
		ada, old, older, fresh := s.account("Ada"), s.guest("old"), s.guest("older"), s.guest("fresh")
		s.save(record(game.Online, old, older, game.Win), record(game.Online, old, ada, game.Win), record(game.Computer, fresh, 0, game.Win))
		rows := func() string {
			s.must(s.Sweep(s.ctx))
			return fmt.Sprint(s.count("sessions"), s.count("chairs"), s.count("players"), s.count("games"), s.count("tapes"))
		}
		s.want("before expiry", rows(), "4 4 4 3 3")
		time.Sleep(48 * time.Hour)
		s.want("after expiry", rows(), "1 1 3 2 2")
		s.want("the account's games", len(s.summary(ada).Recent), "1")
		_, found, err := sessions.Find("old")
		s.want("a cached session", fmt.Sprint(found, err), "false <nil>")
	})
}

func TestARefusedDatabaseIsLeftUntouched(t *testing.T) {
	for name, c := range map[string]struct {
		sql   string
		spoil func([]byte) []byte
		want  error
	}{
		"newer":             {sql: `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`, want: ErrTooNew},
		"another program's": {sql: `DROP TABLE goose_db_version`, want: ErrDamaged},
		"text":              {spoil: func([]byte) []byte { return bytes.Repeat([]byte("text "), 999) }, want: ErrDamaged},
		"cut short":         {spoil: func(b []byte) []byte { return b[:len(b)/2] }, want: ErrDamaged},
		"a bad page":        {spoil: func(b []byte) []byte { return slices.Concat(b[:3*4096], bytes.Repeat([]byte{7}, 4096), b[4*4096:]) }, want: ErrDamaged},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStore(t)
			if c.sql != "" {
				_, err := s.write.Exec(c.sql)
				s.must(err)
			}
			s.must(s.Close())
			before, err := os.ReadFile(s.path)
			s.must(err)
			if c.spoil != nil {
				before = c.spoil(before)
				s.must(os.WriteFile(s.path, before, 0o600))
			}
			if _, err := Open(s.ctx, s.dir); !errors.Is(err, c.want) {
				t.Errorf("Open: %v", err)
			}
			if _, err := Restore(s.ctx, t.TempDir(), s.path); !errors.Is(err, c.want) {
				t.Errorf("Restore: %v", err)
			}
			after, err := os.ReadFile(s.path)
			s.want("unchanged", err == nil && bytes.Equal(before, after), "true")
		})
	}
}

func TestAMigrationIsPrecededByABackup(t *testing.T) {
	s := newStore(t)
	s.account("Ada")
	s.must(s.Close())

	later := fstest.MapFS{"00999_later.sql": {Data: []byte("-- +goose Up\nDELETE FROM players;\n")}}
	migrated, err := open(s.ctx, s.dir, later)
	s.must(err)
	s.Store = migrated
	s.want("players after migrating", s.count("players"), "0")
	s.must(s.Close())

	entries, err := os.ReadDir(s.dir)
	s.must(err)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), "slapjack-format") {
			_, err = Restore(s.ctx, s.dir, filepath.Join(s.dir, e.Name()))
			s.must(err)
		}
	}
	s.Store, err = Open(s.ctx, s.dir)
	s.must(err)
	s.want("players after restoring the backup", s.count("players"), "1")
}
