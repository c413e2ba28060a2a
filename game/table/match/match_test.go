package match_test

import (
	"fmt"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/checkers"
	"slapjack/game/gametest"
	"slapjack/game/lucky7"
	"slapjack/game/memory"
	"slapjack/game/slapjack"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/game/table/match"
	"slapjack/game/table/tabletest"
)

var (
	inRoom  = match.Terms{Home: "ROOM"}
	inArena = match.Terms{Home: "ROOM", Strict: true}
)

func run(t *testing.T, test func(*tabletest.House)) {
	tabletest.Run(t, test, checkers.Rules, lucky7.Rules, memory.Rules)
}

// set seats a bot for the browser "bot".
func set(h *tabletest.House, rules *game.Rules, terms match.Terms, browsers ...table.Browser) table.Code {
	var plan table.Plan
	for _, b := range browsers {
		if b == "bot" {
			plan = append(plan, table.Place{Bot: game.Easy})
		} else {
			plan = append(plan, table.Place{Sitter: h.Sitter(b)})
		}
	}
	return h.Made(match.Set(h.Lobby, rules, h.Choices(rules), plan, terms))
}

func TestNobodyBeginsAloneWhereSpeedCounts(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := set(h, slapjack.Rules, inRoom, "ada", "ben")
		s := h.Play(code, "ada", "1 play")
		tabletest.Want(h, "stage and moves", fmt.Sprint(s.Stage, h.Moves(code)), fmt.Sprint(table.Awaiting, 0))
		h.Watch(code, "ben")
		tabletest.Want(h, "stage once both have come", h.Play(code, "ada", "1 play").Stage, table.Underway)

		turns := set(h, checkers.Rules, inRoom, "ada", "ben")
		tabletest.Want(h, "a game of turns", h.Play(turns, "ada", "1 move 11-15").Stage, table.Underway)
	})
}

func TestAGameStartsByItself(t *testing.T) {
	for _, rules := range []*game.Rules{slapjack.Rules, lucky7.Rules} {
		run(t, func(h *tabletest.House) {
			prompt, late, empty := set(h, rules, inRoom, "a", "b", "c"), set(h, rules, inRoom, "d", "e", "f"), set(h, rules, inRoom, "g", "h", "i")
			for _, b := range []table.Browser{"a", "b", "c"} {
				h.Watch(prompt, b)
			}
			h.Watch(late, "d")
			begun := func() string {
				return fmt.Sprint(h.Look(prompt, "").Underway(), h.Look(late, "").Underway(), h.Look(empty, "").Underway())
			}
			tabletest.Pass(2 * time.Second)
			tabletest.Want(h, "after everyone has come", begun(), "true false false")
			tabletest.Pass(match.Wait)
			tabletest.Want(h, "after the wait", begun(), "true true false")
		})
	}
}

func TestItsSeatsAreFixedAndItIsOneGame(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := set(h, slapjack.Rules, inRoom, "ada", "bot")
		for _, line := range []string{"1 addbot easy", "1 free 2", "1 headstart 1 500", "1 pause"} {
			s := h.Play(code, "ada", line)
			tabletest.Want(h, line, fmt.Sprint(len(s.Seats), s.Options.HeadStart(1), s.Paused), "2 0s false")
		}
		tabletest.Want(h, "a stranger", h.Join(code, "cy"), table.ErrNoFreeSeat)
		tabletest.Want(h, "a neighbour", casual.SitBeside(h.Table(code), h.Sitters("ada", 2)[1]), table.ErrNoFreeSeat)
		h.Play(code, "ada", "1 play", "1 resign", "1 again")
		tabletest.Pass(time.Minute)
		h.CrashAndRestart()
		tabletest.Want(h, "after a restart", h.Play(code, "ada", "1 again").Stage, table.Over)
		tabletest.Pass(2 * time.Minute)
		tabletest.Want(h, "tables", h.Stats().Tables, 0)
	})
}

func TestGivingUpLosesHoweverEarly(t *testing.T) {
	run(t, func(h *tabletest.House) {
		h.SignUp("ada", "ben")
		h.Play(set(h, checkers.Rules, inRoom, "ada", "ben"), "ben", "2 resign")
		h.Play(set(h, slapjack.Rules, inRoom, "ben", "bot"), "ben", "1 leave")
		tabletest.Want(h, "results, none of them rated", h.Outcomes("ben"), "loss/left loss/resigned")
	})
}

func TestAnOfferCostsNothingUntilItIsTaken(t *testing.T) {
	run(t, func(h *tabletest.House) {
		offer := match.Terms{Home: "ROOM", Strict: true, Offer: true}
		declined, taken := set(h, slapjack.Rules, offer, "ada", "bot"), set(h, slapjack.Rules, offer, "ben", "bot")
		tabletest.Pass(5 * match.Wait)
		tabletest.Want(h, "stage", h.Look(declined, "ada").Stage, table.Offered)
		h.Play(declined, "ada", "1 leave")
		h.Play(taken, "ben", "1 play")
		tabletest.Want(h, "withdrawn", match.Withdraw(h.Table(taken)), false)
		h.Play(taken, "ben", "1 leave")
		tabletest.Want(h, "results", h.Outcomes("ada")+","+h.Outcomes("ben"), ",loss/left")
	})
}

func TestAnArenaWaitsHalfAMinute(t *testing.T) {
	run(t, func(h *tabletest.House) {
		slow, absent, empty := set(h, checkers.Rules, inArena, "a", "b"), set(h, checkers.Rules, inArena, "c", "d"), set(h, checkers.Rules, inArena, "e", "f")
		unvisited := h.Table(empty)
		h.Watch(slow, "a")
		h.Watch(slow, "b")
		h.Watch(absent, "c")
		h.Play(slow, "a", "1 move 11-15")
		tabletest.Pass(match.Wait - time.Millisecond)
		tabletest.Want(h, "after an offer of a draw", h.Play(slow, "b", "2 draw").MoveIn, time.Millisecond)
		tabletest.Pass(time.Millisecond)
		tabletest.Want(h, "results", fmt.Sprint(h.Outcomes("b"), ",", h.Outcomes("d"), ",", h.Outcomes("e")), "loss/timed-out,loss/left,")
		tabletest.Want(h, "absent", match.ReportOf(h.Table(absent)).Seats[1].Absent, true)
		tabletest.Want(h, "over", match.ReportOf(unvisited).Over, true)
	})
}

func TestTheClockAloneWinsNobodyAGame(t *testing.T) {
	run(t, func(h *tabletest.House) {
		for range 5 {
			code := set(h, slapjack.Rules, inRoom, "a", "b", "c", "d")
			h.Watch(code, "a").Close()
			tabletest.Pass(7 * time.Minute)
			tabletest.Want(h, "winner", h.Look(code, "").Winner, game.Nobody)
		}
		tabletest.Want(h, "results", h.Outcomes("a"), "")
	})
}

func TestAReportWaitsForTheResultToBeStored(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := set(h, checkers.Rules, inRoom, "ada", "ben")
		h.DB.Failing.Store(true)
		h.Play(code, "ada", "1 resign")
		tabletest.Want(h, "over", match.ReportOf(h.Table(code)).Over, false)
		h.DB.Failing.Store(false)
		tabletest.Pass(time.Second)
		tabletest.Want(h, "over", match.ReportOf(h.Table(code)).Over, true)
	})
}

func TestADailyIsTheSameForItsSeedAndDoesNotWait(t *testing.T) {
	run(t, func(h *tabletest.House) {
		var views []string
		for _, b := range []table.Browser{"ada", "ben"} {
			code := h.Made(match.SetDaily(h.Lobby, lucky7.Rules, h.Sitter(b), "2026-01-02", gametest.Seed(7)))
			h.Play(code, b, "1 start")
			tabletest.Pass(time.Minute)
			s := h.Look(code, b)
			tabletest.Want(h, "the game's time with no page open", s.Clock, time.Minute)
			views = append(views, fmt.Sprint(s.View))
		}
		tabletest.Want(h, "the second player's game", views[1], views[0])
	})
}
