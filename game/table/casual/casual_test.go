package casual_test

import (
	"fmt"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/checkers"
	"slapjack/game/lucky7"
	"slapjack/game/memory"
	"slapjack/game/slapjack"
	"slapjack/game/table"
	"slapjack/game/table/casual"
	"slapjack/game/table/tabletest"
)

func run(t *testing.T, test func(*tabletest.House)) {
	tabletest.Run(t, test, checkers.Rules, lucky7.Rules, memory.Rules)
}

func set(h *tabletest.House, rules *game.Rules, plan table.Plan) table.Code {
	return h.Made(casual.Set(h.Lobby, rules, h.Choices(rules), plan))
}

func TestATableGoesThroughItsStages(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := set(h, slapjack.Rules, table.Mixed(h.Sitters("ada", 1), 3, 0, ""))
		tabletest.Want(h, "alone", h.Play(code, "ada", "1 start").Stage, table.Short)
		h.Must(h.Join(code, "ben"))
		tabletest.Want(h, "started by a guest", h.Play(code, "ben", "2 start").Stage, table.Gathering)
		tabletest.Want(h, "started by its starter", h.Play(code, "ada", "1 start").Stage, table.Underway)
		tabletest.Want(h, "a latecomer", h.Join(code, "cy"), table.ErrNoFreeSeat)
		tabletest.Want(h, "resigned", h.Play(code, "ben", "2 resign").Stage, table.Over)
		tabletest.Want(h, "a pair", h.Look(h.OnlinePair(), "").Stage, table.Dealt)
	})
}

func TestAGameAtOneDeviceStandsStillWithoutAPage(t *testing.T) {
	for _, rules := range []*game.Rules{slapjack.Rules, lucky7.Rules} {
		for _, size := range []struct{ here, seats, bots int }{{4, 4, 0}, {2, 4, 2}, {1, 3, 2}, {2, 4, 0}} {
			run(t, func(h *tabletest.House) {
				code := set(h, rules, table.Mixed(h.Sitters("ada", size.here), size.seats, size.bots, game.Easy))
				h.Play(code, "ada", "1 start")
				h.Watch(code, "ada").Close()
				tabletest.Pass(20 * time.Minute)
				tabletest.Want(h, fmt.Sprint(rules.ID, size, " time"), h.Look(code, "").Clock, time.Second)
				h.Watch(code, "ada")
				tabletest.Pass(time.Second)
				tabletest.Want(h, "time after coming back", h.Look(code, "").Clock, 2*time.Second)
			})
		}
	}
}

func TestAGameBetweenDevicesStandsStillOnceEveryoneIsGone(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := set(h, slapjack.Rules, table.Mixed(h.Sitters("ada", 1), 3, 0, ""))
		h.Must(h.Join(code, "ben"))
		h.Must(h.Join(code, "cy"))
		page := h.Watch(code, "cy")
		h.Play(code, "ada", "1 start")
		tabletest.Pass(time.Minute)
		page.Close()
		tabletest.Pass(20 * time.Minute)
		tabletest.Want(h, "time", h.Look(code, "").Clock, time.Minute+time.Second+slapjack.Rules.Patience)
	})
}

func TestAGameThatEveryoneAbandonsUnplayedHasNoWinner(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := set(h, slapjack.Rules, table.Mixed(h.Sitters("ada", 1), 3, 0, ""))
		h.Must(h.Join(code, "ben"))
		h.Play(code, "ada", "1 start")
		tabletest.Pass(2 * table.IdleLimit)
		tabletest.Want(h, "results", h.Outcomes("ada")+h.Outcomes("ben"), "")
	})
}

func TestAGameIsRatedOnlyIfBothSidesMoved(t *testing.T) {
	run(t, func(h *tabletest.House) {
		h.SignUp("ada", "ben")
		code := h.OnlinePair()
		h.Play(code, "ada", "1 play")
		h.Play(code, "ben", "2 resign")
		code = h.OnlinePair()
		h.Play(code, "ada", "1 play")
		h.Play(code, "ben", "2 play", "2 resign")
		tabletest.Want(h, "results", h.Outcomes("ben"), "loss/resigned* loss/resigned")
	})
}

func TestASuspensionLosesNoGame(t *testing.T) {
	run(t, func(h *tabletest.House) {
		h.SignUp("ada", "ben")
		code := h.OnlinePair()
		h.Play(code, "ada", "1 play")
		h.Play(code, "ben", "2 play")
		news := h.News("ben")
		news.Suspended, news.SignedIn, news.Pickers = true, nil, nil
		h.Refresh(news)
		tabletest.Want(h, "left", h.Look(code, "ada").Seats[1].Left, true)
		tabletest.Want(h, "results", h.Outcomes("ada")+","+h.Outcomes("ben"), "none/stopped,none/stopped")
	})
}

func TestOlderNewsIsIgnored(t *testing.T) {
	run(t, func(h *tabletest.House) {
		code := h.OnlinePair()
		older, newer := h.News("ben"), h.News("ben")
		newer.SignedIn = []table.Browser{"phone"}
		newer.Pickers = newer.SignedIn
		h.Refresh(newer)
		h.Refresh(older)
		tabletest.Want(h, "seats", fmt.Sprint(h.Look(code, "ben").Mine, h.Look(code, "phone").Mine), "[] [2]")
	})
}
