package days_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/checkers"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/game/table/days"
	"slapjack/game/table/tabletest"
)

const day = 24 * time.Hour

func run(t *testing.T, test func(*tabletest.House)) {
	tabletest.Run(t, func(h *tabletest.House) {
		h.SignUp("ada", "ben")
		test(h)
	}, checkers.Rules)
}

// pass moves the site's uptime on, as a long run would.
func pass(h *tabletest.House, d time.Duration) {
	uptime := h.Uptime() + d
	tabletest.Pass(time.Second)
	_, err := h.DB.DueSlowTables(h.Context(), uptime)
	h.Must(err)
	h.ShutDown()
	h.Open()
}

func invite(h *tabletest.House) table.Code {
	return h.Made(days.Set(h.Lobby, checkers.Rules, h.Choices(checkers.Rules), table.Plan{{Sitter: h.Sitter("ada")}, {}}, 3))
}

func begin(h *tabletest.House) table.Code {
	code := invite(h)
	h.Must(h.Join(code, "ben"))
	h.Play(code, "ada", "1 move 11-15")
	return code
}

func TestAMoveIsStoredBeforeItIsShown(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := begin(h)
		h.CrashAndRestart()
		tabletest.Want(h, "tables in memory", h.Stats().Tables, 0)
		s := h.Look(code, "ben")
		tabletest.Want(h, "turn, days and time left", fmt.Sprint(s.Turn, s.Terms.Days, s.MoveIn), fmt.Sprint(2, 3, 3*day))
	})
}

func TestAMoveThatCannotBeStoredIsTakenBack(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := begin(h)
		h.DB.Failing.Store(true)
		s := h.Play(code, "ben", "2 move 22-18")
		tabletest.Want(h, "turn", s.Turn, 2)
		tabletest.Want(h, "told", strings.HasPrefix(s.Says.String(), "The server could not store the last move"), true)

		h.DB.Failing.Store(false)
		tabletest.Want(h, "turn after trying again", h.Play(code, "ben", "2 move 22-18").Turn, 1)
		h.CrashAndRestart()
		tabletest.Want(h, "moves", h.Moves(code), 2)
	})
}

func TestAMoveThatIsSlowToStoreSaysSo(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := begin(h)
		h.DB.Delay.Store(int64(5 * time.Second))
		before := h.Play(code, "ben", "2 move 22-18")
		tabletest.Want(h, "storage", before.Storage, table.ChangeUnsaved)
		tabletest.Pass(10 * time.Second)
		after := h.Look(code, "ben")
		tabletest.Want(h, "storage, and a new version to say so", fmt.Sprint(after.Storage, after.Version > before.Version), fmt.Sprint(table.Stored, true))
	})
}

func TestATableThatCannotBeStoredIsNotMade(t *testing.T) {
	run(t, func(h *tabletest.House) {
		h.DB.Failing.Store(true)
		_, err := days.Set(h.Lobby, checkers.Rules, h.Choices(checkers.Rules), table.Plan{{Sitter: h.Sitter("ada")}, {}}, 3)
		tabletest.Want(h, "error", err, table.ErrNotStored)
		tabletest.Want(h, "tables", len(h.Tables("ada")), 0)
	})
}

func TestWhoeverRunsOutOfTimeLosesWhileNobodyLooks(t *testing.T) {
	for moves, outcome := range map[int]string{1: "win/timed-out", 3: "win/timed-out*"} {
		run(t, func(h *tabletest.House) {
			code := begin(h)
			if moves == 3 {
				h.Play(code, "ben", "2 move 24-20")
				h.Play(code, "ada", "1 move 8-11")
			}
			pass(h, 3*day-2*time.Minute)
			tabletest.Pass(time.Minute)
			tabletest.Want(h, "in time", h.Outcomes("ada"), "")
			tabletest.Pass(2 * time.Minute)
			tabletest.Want(h, "rated only if both have moved", h.Outcomes("ada"), outcome)
		})
	}
}

func TestAnOfferOfADrawBuysNoTime(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := begin(h)
		pass(h, day)
		tabletest.Want(h, "time left", h.Play(code, "ben", "2 draw").MoveIn, 2*day)
	})
}

func TestNobodyIsGoneOrCanBeClaimedAgainst(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := begin(h)
		h.Watch(code, "ada")
		tabletest.Pass(time.Hour)
		s := h.Play(code, "ada", "1 claim")
		tabletest.Want(h, "stage and claim", fmt.Sprint(s.Stage, s.Claim), fmt.Sprint(table.Underway, table.NoClaim))
	})
}

func TestAGameArrangedAtOneBrowserIsRated(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code, ben := invite(h), h.Sitter("ben")
		signedOut := h.News("ada")
		signedOut.SignedIn, signedOut.Pickers = nil, nil
		h.Refresh(signedOut)
		ben.Browser = "ada"
		h.Must(casual.Sit(h.Lobby, h.Table(code), ben))
		h.Refresh(h.News("ada"))
		h.Play(code, "ada", "1 move 11-15", "2 move 22-18", "2 leave")
		tabletest.Want(h, "result", h.Outcomes("ada"), "win/left*")
	})
}

func TestWhatNobodyBeginsLapsesUnrecorded(t *testing.T) {
	run(t, func(h *tabletest.House) {
		unanswered, unplayed := invite(h), invite(h)
		h.Must(h.Join(unplayed, "ben"))
		pass(h, 3*day)
		tabletest.Want(h, "ending", h.Look(unplayed, "ada").Result.Ending, game.Unplayed)
		tabletest.Want(h, "stage", h.Look(unanswered, "ada").Stage, table.Short)
		pass(h, days.InvitationLasts-3*day)
		tabletest.Pass(2 * time.Minute)
		left, err := h.DB.SlowGames(h.Context(), h.Sitter("ada").Player.ID)
		h.Must(err)
		tabletest.Want(h, "tables and results", fmt.Sprint(len(left), h.Stats().Tables, h.Outcomes("ada")), "0 0")
	})
}

func TestATableSleepsAndWakesOnce(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := begin(h)
		tabletest.Pass(2 * time.Minute)
		tabletest.Want(h, "tables in memory", h.Stats().Tables, 0)
		woken := make(chan *table.Table)
		for range 10 {
			go func() {
				t, _ := h.Find(code)
				woken <- t
			}()
		}
		for range 10 {
			tabletest.Want(h, "table", <-woken, h.Table(code))
		}
	})
}

// While one table's players are being looked up, the lobby must serve every other request.
func TestWakingHoldsUpNoOtherTable(t *testing.T) {
	run(t, func(h *tabletest.House) {
		slow, other := begin(h), begin(h)
		tabletest.Pass(2 * time.Minute)
		stuck := make(chan struct{})
		defer close(stuck)
		h.OnWake(func([]game.PlayerID) { <-stuck })
		go h.Find(slow)
		tabletest.Pass(time.Second)
		h.OnWake(func([]game.PlayerID) {})
		_, found := h.Find(table.NewCode())
		tabletest.Want(h, "a new code and another game", fmt.Sprint(found, h.Moves(other)), "false 1")
	})
}
