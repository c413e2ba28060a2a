// Package tabletest gives tests a lobby on a real SQLite file and a fake clock.
package tabletest

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"slapjack/game"
	"slapjack/game/gametest"
	"slapjack/game/slapjack"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/game/table/days"
	"slapjack/game/table/match"
	"slapjack/store"
	"slapjack/store/identity"
)

// MoodyStore is the real store, which a test can make fail or hang.
type MoodyStore struct {
	*store.Store
	Failing atomic.Bool
	// Delay is how long each write takes, in nanoseconds.
	Delay atomic.Int64
}

func (s *MoodyStore) mood(ctx context.Context) error {
	select {
	case <-time.After(time.Duration(s.Delay.Load())):
	case <-ctx.Done():
		return ctx.Err()
	}
	if s.Failing.Load() {
		return errors.New("disk full")
	}
	return nil
}

// SaveBatch is the store's, when it is in the mood.
func (s *MoodyStore) SaveBatch(ctx context.Context, b game.Batch) error {
	if err := s.mood(ctx); err != nil {
		return err
	}
	return s.Store.SaveBatch(ctx, b)
}

// SaveRoom is the store's, when it is in the mood.
func (s *MoodyStore) SaveRoom(ctx context.Context, r game.SavedRoom) error {
	if err := s.mood(ctx); err != nil {
		return err
	}
	return s.Store.SaveRoom(ctx, r)
}

// House is a lobby and its database. A browser there may sit at three tables.
type House struct {
	*testing.T
	*table.Lobby
	DB     *MoodyStore
	Config table.Config

	dir     string
	players map[table.Browser][]table.Player
	serial  int64
}

// Run runs a test in a house that has SlapJack and some other games.
func Run(t *testing.T, test func(*House), games ...*game.Rules) {
	synctest.Test(t, func(t *testing.T) {
		var seeds atomic.Int64
		h := &House{T: t, dir: t.TempDir(), players: map[table.Browser][]table.Player{}, Config: table.Config{
			Games: append(games, slapjack.Rules), Formats: []table.Reader{match.Read, days.Read, casual.Read},
			Log: slog.New(slog.DiscardHandler), MaxTables: 50, MaxOwned: 3,
			NewSeed: func() game.Seed { return gametest.Seed(int(seeds.Add(1))) },
		}}
		h.Open()
		defer h.ShutDown()
		test(h)
	})
}

// Must fails the test on an error.
func (h *House) Must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// Open starts the house again after ShutDown.
func (h *House) Open() {
	db, err := store.Open(h.Context(), h.dir)
	h.Must(err)
	h.DB = &MoodyStore{Store: db}
	h.Config.Store = h.DB
	h.Lobby, err = table.Open(h.Context(), h.Config)
	h.Must(err)
}

// ShutDown stops the house cleanly.
func (h *House) ShutDown() {
	h.DB.Failing.Store(false)
	h.DB.Delay.Store(0)
	h.Must(h.Close(h.Context()))
	h.Must(h.DB.Close())
}

// Disk copies what is stored now, for StartFrom.
func (h *House) Disk() (dir string) {
	synctest.Wait()
	dir = h.TempDir()
	h.Must(store.Backup(h.Context(), h.dir, filepath.Join(dir, store.FileName)))
	return dir
}

// StartFrom stops the house, and starts it again from a copy of its disk.
func (h *House) StartFrom(dir string) {
	h.ShutDown()
	h.dir = dir
	h.Open()
}

// CrashAndRestart goes on from what is on the disk now, as if the process had been killed.
func (h *House) CrashAndRestart() { h.StartFrom(h.Disk()) }

// Sitters has some players at a browser, who are the same each time.
func (h *House) Sitters(b table.Browser, n int) (here []table.Sitter) {
	for chair := range n {
		if chair == len(h.players[b]) {
			guests, err := h.DB.FillChairs(h.Context(), fmt.Sprint(b, " ", chair), 1)
			h.Must(err)
			h.players[b] = append(h.players[b], table.Player{ID: guests[0].ID})
		}
		here = append(here, table.Sitter{Browser: b, Chair: chair, Player: h.players[b][chair]})
	}
	return here
}

// Sitter is the first player at a browser.
func (h *House) Sitter(b table.Browser) table.Sitter { return h.Sitters(b, 1)[0] }

// SignUp makes the first player at each of some new browsers an account.
func (h *House) SignUp(browsers ...table.Browser) {
	for _, b := range browsers {
		name, err := identity.ParseName(string(b))
		h.Must(err)
		h.Must(h.DB.AddAccount(h.Context(), name, "a long password"))
		account, err := h.DB.AccountNamed(h.Context(), name)
		h.Must(err)
		h.players[b] = []table.Player{{ID: account.ID, Name: account.Name, Account: true}}
	}
}

// News is what the database would say of the first player at a browser.
func (h *House) News(b table.Browser) table.News {
	h.serial++
	news := table.News{Player: h.Sitter(b).Player, Pickers: []table.Browser{b}, Serial: h.serial}
	if news.Player.Account {
		news.SignedIn = news.Pickers
	}
	return news
}

// Set makes a casual table from the fields of the form for one.
func (h *House) Set(rules *game.Rules, b table.Browser, options ...string) (*table.Table, error) {
	o := gametest.Options(h, rules, options...)
	plan := table.Mixed(h.Sitters(b, 1), 1, 0, "")
	switch o.Opponent {
	case game.Here:
		plan = table.Mixed(h.Sitters(b, 2), 2, 0, "")
	case game.Computer:
		plan = table.Mixed(h.Sitters(b, 1), 2, 1, o.Level())
	case game.Online:
		plan = table.Mixed(h.Sitters(b, 1), rules.Seats, 0, "")
	}
	return casual.Set(h.Lobby, rules, o.Choices, plan)
}

// Create is Set that must succeed.
func (h *House) Create(rules *game.Rules, b table.Browser, options ...string) table.Code {
	h.Helper()
	return h.Made(h.Set(rules, b, options...))
}

// Made is the code of a table that must have been made.
func (h *House) Made(t *table.Table, err error) table.Code {
	h.Helper()
	h.Must(err)
	return t.Code()
}

// Choices is a game's defaults, but for some names and values.
func (h *House) Choices(rules *game.Rules, options ...string) map[string]string {
	return gametest.Options(h, rules, options...).Choices
}

// Join seats the first player at a browser.
func (h *House) Join(code table.Code, b table.Browser) error {
	return casual.Sit(h.Lobby, h.Table(code), h.Sitter(b))
}

// OnlinePair seats "ada" and "ben" at SlapJack.
func (h *House) OnlinePair() table.Code {
	code := h.Create(slapjack.Rules, "ada", "opponent", "online")
	h.Must(h.Join(code, "ben"))
	return code
}

// Table finds a table that must be there.
func (h *House) Table(code table.Code) *table.Table {
	h.Helper()
	t, ok := h.Find(code)
	if !ok {
		h.Fatal("the table is gone")
	}
	return t
}

// Send presses some moves as one batch.
func (h *House) Send(code table.Code, from table.Sender, lines ...string) error {
	h.Helper()
	t := h.Table(code)
	var verbs game.Grammar
	t.Inspect(func(g *table.Game, _ bool) { verbs = g.Rules.Verbs })
	var presses []table.Press
	for _, line := range lines {
		m, err := verbs.Parse(line)
		h.Must(err)
		presses = append(presses, table.Press{Move: m})
	}
	return t.Press(from, presses)
}

// Play sends some moves, and looks at the table.
func (h *House) Play(code table.Code, b table.Browser, lines ...string) *table.Snapshot {
	h.Helper()
	h.Must(h.Send(code, table.Sender{Browser: b}, lines...))
	return h.Look(code, b)
}

// Look is not a sign of the browser's presence.
func (h *House) Look(code table.Code, b table.Browser) *table.Snapshot {
	h.Helper()
	s, err := h.Table(code).Look(b)
	h.Must(err)
	return s
}

// Watch opens a stream.
func (h *House) Watch(code table.Code, b table.Browser) *table.Watch {
	w, err := h.Table(code).Watch(table.Sender{Browser: b}, func() {})
	h.Must(err)
	return w
}

// Moves counts those that the rules have accepted in a table's game.
func (h *House) Moves(code table.Code) (n int) {
	h.Table(code).Inspect(func(g *table.Game, _ bool) { n = g.Tape.Log.Len() })
	return n
}

// Outcomes lists how the stored games of a browser's first player ended, newest first. A rated one has a star.
func (h *House) Outcomes(b table.Browser) string {
	id := h.Sitter(b).Player.ID
	games, err := h.DB.Games(h.Context(), store.Filter{Player: id}, 1000)
	h.Must(err)
	var list []string
	for _, g := range games {
		seat := g.Seats[g.SeatOf(id)-1]
		outcome := fmt.Sprint(seat.Outcome, "/", g.Ending)
		if seat.RatingGain != nil {
			outcome += "*"
		}
		list = append(list, outcome)
	}
	return strings.Join(list, " ")
}

// Pass passes time, and lets all that it causes happen.
func Pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// Want ends the test unless it got what it wants.
func Want[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: %v, want %v", what, got, want)
	}
}
