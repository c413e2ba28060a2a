package checkers

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"slapjack/game"
	"slapjack/game/checkers/board"
	"slapjack/game/gametest"
	"slapjack/game/phrase"
)

var probe = gametest.Probe{Conserved: func(gs game.State) error {
	g := gs.(*state).game
	p, taken := g.Position(), 0
	for _, m := range g.Moves() {
		taken += m.Taken.Len()
	}
	if p.Black&p.White != 0 || p.Kings&p.Empty() != 0 || (p.Black|p.White).Len()+taken != 2*board.Pieces {
		return fmt.Errorf("%s with %d taken", p.FEN(), taken)
	}
	return nil
}}

func TestConforms(t *testing.T) { gametest.Conform(t, Rules, 8, probe) }

func FuzzMoves(f *testing.F) {
	gametest.FuzzMoves(f, Rules, probe,
		"0 1 move 11-15\n0 2 move 11-15\n0 2 draw\n0 1 decline\n0 1 draw\n0 2 draw\n",
		"0 1 hint\n0 2 suggest 9-13\n0 2 move 9-13\n0 1 move 22x18\n0 1 move 9-13\n0 1 takeback\n0 1 resign\n")
}

// match is a game that a test plays by lines of text.
type match struct {
	*testing.T
	*state
}

func start(t *testing.T, pairs ...string) match {
	return match{t, Rules.New(gametest.Options(t, Rules, pairs...), game.Seed{}).(*state)}
}

func (m match) from(fen string) match {
	m.Helper()
	p, err := board.ParseFEN(fen)
	if err != nil {
		m.Fatal(err)
	}
	m.game = board.NewGame(p)
	return m
}

func (m match) try(line string) error {
	m.Helper()
	move, err := Rules.Verbs.Parse(line)
	if err != nil {
		m.Fatal(err)
	}
	return m.Apply(move, 0)
}

func (m match) do(lines ...string) match {
	m.Helper()
	for _, line := range lines {
		if err := m.try(line); err != nil {
			m.Fatalf("%s: %v", line, err)
		}
	}
	return m
}

func (m match) refuses(line, reason string) match {
	m.Helper()
	before := m.view(1)
	if err := m.try(line); err == nil || !strings.Contains(err.Error(), reason) || !reflect.DeepEqual(before, m.view(1)) {
		m.Fatalf("%s: %v, want %q and no change", line, err, reason)
	}
	return m
}

func (m match) view(seat game.Seat) View { return m.View(seat).(View) }

func (m match) says(want string) match {
	m.Helper()
	if got := m.view(game.Nobody).Says.String(); got != want {
		m.Fatalf("the message is %q, want %q", got, want)
	}
	return m
}

func (m match) ended(ending game.Ending, winner game.Seat, assisted bool) {
	m.Helper()
	if r, over := m.Result(); !over || r.Ending != ending || r.Winner() != winner || r.Assisted != assisted {
		m.Fatalf("%+v", r)
	}
}

func TestBlackStartsAndColoursSwapEachRound(t *testing.T) {
	for colour, blacks := range map[string][]game.Seat{"": {1, 2, 1}, "white": {2, 1, 2}} {
		o := gametest.Options(t, Rules, "colour", colour)
		for round, want := range blacks {
			o.Round = round
			if v := Rules.New(o, game.Seed{}).View(game.Nobody).(View); v.Black != want || v.Turn != want {
				t.Errorf("colour %q, round %d: seat %d is Black and seat %d starts", colour, round, v.Black, v.Turn)
			}
		}
	}
}

func TestMovesAreAnnouncedAndRefusalsExplained(t *testing.T) {
	start(t).says("{1} (Black) to move.").
		refuses("2 move 22-18", "Not yet, {2}. {1} (Black) to move.").
		refuses("1 move 22-18", "Black has no piece on 22").
		do("1 MOVE 11 - 15").says("Black moved 11 to 15. {2} (White) to move.").
		do("2 move 22x18").says("White moved 22 to 18. {1} (Black) must capture.").
		refuses("1 move 9-13", "Black must capture: 15x22")
	start(t).from("B:W18,26,27:B15").
		refuses("1 move 15x22", "the jump must go on: 15x22x31").
		do("1 move 15x31").says("Black jumped 15 to 31, taking 18 and 26: a king. {2} (White) to move.")
}

func TestALineWithoutSquaresIsNoMove(t *testing.T) {
	for _, line := range []string{"1 move", "1 move 11", "1 move a3-b4", "1 move 11-{1}", "1 move 1a1-15", "1 draw now"} {
		if _, err := Rules.Verbs.Parse(line); err == nil {
			t.Errorf("%q is taken for a move", line)
		}
	}
}

func TestWins(t *testing.T) {
	start(t).from("B:W15:B10").do("1 move 10x19").
		says("Black jumped 10 to 19, taking 15. {1} wins! {2} has no pieces left.").ended(Captured, 1, false)
	start(t, "colour", "white").from("B:W29:B18,25").do("2 move 18-22").ended(Blocked, 2, false)
	start(t).do("1 move 9-13", "1 resign").ended(game.Resigned, 2, false)
}

func TestNothingCountsBeforeTheFirstMove(t *testing.T) {
	start(t).do("1 draw", "2 draw").ended(game.Unplayed, game.Nobody, false)
	start(t).do("1 draw", "2 resign").ended(game.Unplayed, game.Nobody, false)
	start(t, "opponent", "bot").do("1 move 9-13", "1 takeback", "1 resign").ended(game.Resigned, 2, true)
}

func TestAnOfferLapsesWithItsMaker(t *testing.T) {
	m := start(t).do("1 move 9-13", "1 draw").refuses("2 away", "").do("1 away")
	m.says("{1} has gone away, and so has the offer of a draw. {2} (White) to move.").do("2 draw").says("{2} offers a draw. {2} (White) to move.")
}

func TestThirdOccurrenceDraws(t *testing.T) {
	shuffle := []string{"1 move 1-5", "2 move 32-28", "1 move 5-1", "2 move 28-32"}
	start(t).from("B:WK32:BK1").do(shuffle...).
		says("White moved 28 to 32. This position once more is a draw. {1} (Black) to move.").
		do(shuffle...).ended(Repetition, game.Nobody, false)
}

func TestFortyMovesDrawAfterAWarning(t *testing.T) {
	m := start(t).from("B:WK30,K31,K32:BK1,K2,K3")
	for ply := range board.QuietLimit {
		v := m.view(game.Nobody)
		if warned := strings.Contains(v.Says.String(), "A draw in"); warned != (ply >= 60) {
			t.Fatalf("ply %d: %s", ply, v.Says.String())
		}
		fresh := slices.DeleteFunc(v.Position().Moves(), func(move board.Move) bool {
			return move.To().Row() == 3 || move.To().Row() == 4 || slices.Contains(v.Run, v.Position().Play(move))
		})
		m.do(written(v.Turn, Play, fresh[ply%len(fresh)]).String())
	}
	m.ended(FortyMoves, game.Nobody, false)
}

func TestDrawOffers(t *testing.T) {
	start(t).refuses("2 decline", "no offer").
		do("1 draw").says("{1} offers a draw. {1} (Black) to move.").
		refuses("1 draw", "still stands").refuses("1 decline", "no offer").
		do("2 decline").says("{2} declines the draw. {1} (Black) to move.").
		refuses("1 draw", "Make a move").
		// The rival's move declines an offer, so that the next "draw" is a new one.
		do("1 move 11-15", "1 draw", "2 move 24-20", "2 draw").says("{2} offers a draw. {1} (Black) to move.").
		do("1 draw").ended(Agreed, game.Nobody, false)
	start(t).do("1 draw", "1 move 11-15", "2 draw").ended(Agreed, game.Nobody, false)
}

func TestHints(t *testing.T) {
	start(t).refuses("1 hint", "against a bot")
	m := start(t, "opponent", "bot").refuses("2 suggest 11-15", "")
	if m.view(2).Cue != 0 || m.do("1 hint").view(2).Cue == 0 {
		t.Fatal("it is the hint that should cue the bot")
	}
	m.refuses("1 suggest 11-15", "").refuses("2 suggest 11-18", "").
		do("2 suggest 11-15").says("Hint: 11 to 15. {1} (Black) to move.").refuses("1 hint", "")
	if v := m.view(2); v.Cue != 0 || v.Hint.Join("-") != "11-15" {
		t.Fatalf("%+v", v)
	}
	if m.do("1 move 9-13").refuses("1 hint", "Not yet").view(1).Hint != nil {
		t.Fatal("the hint outlived its position")
	}
	m.do("2 resign").ended(game.Resigned, 1, true)
}

func TestTakeBacks(t *testing.T) {
	start(t, "opponent", "online").do("1 move 11-15").refuses("1 takeback", "against a bot")
	m := start(t, "opponent", "bot", "colour", "white").do("2 move 11-15").refuses("1 takeback", "no move to take back")
	before := m.game.Position()
	for _, lines := range [][]string{{"1 move 22-18"}, {"1 move 22-18", "2 move 15x22"}} {
		m.do(lines...).do("1 takeback").says("Taken back: 22 to 18. {1} (White) to move.")
		if v := m.view(2); v.Position() != before || len(v.Moves) != 1 || v.Cue != 0 {
			t.Fatalf("%+v", v)
		}
	}
	m.do("1 resign").ended(game.Resigned, 2, true)
}

func (m match) botPlays(level game.Level) string {
	m.Helper()
	plan, ok := bot(m.Context(), m.View(2), game.Mind{Seat: 2, Level: level, Rand: rand.New(rand.NewPCG(1, 1))})
	if !ok {
		m.Fatal("the bot has no plan")
	}
	m.do(plan.Move.String())
	return plan.Move.String()
}

func TestTheBotAnswersDrawOffersOnTheirMerits(t *testing.T) {
	for _, c := range []struct{ why, fen, want string }{
		{"the game has hardly begun", "B:W21-32:B1-12", "2 decline"},
		{"it is behind", "B:W25-32:B1-12", "2 draw"},
		{"it is ahead, and to move", "W:WK28,K32:BK1", "2 decline"},
		{"nothing is left to play for", "B:WK28,K32:BK1,K5", "2 draw"},
	} {
		if got := start(t, "opponent", "bot").from(c.fen).do("1 draw").botPlays(game.Easy); got != c.want {
			t.Errorf("when %s, the bot plays %s", c.why, got)
		}
	}
}

func TestEvenTheEasyBotGivesGoodHints(t *testing.T) {
	twoForOne := start(t, "opponent", "bot").from("B:W13,14,20,23,25,29:B1,4,5,6,15,26")
	if got := twoForOne.do("1 hint").botPlays(game.Easy); got != "2 suggest 6-9" {
		t.Fatal(got)
	}
}

// If this fails, stored games replay differently, and Rules.Version must rise.
func TestARecordedGameReplaysForGood(t *testing.T) {
	log, err := os.ReadFile("testdata/version1.log")
	if err != nil {
		t.Fatal(err)
	}
	s, err := Rules.Replay(game.Tape{Version: 1, Options: gametest.Options(t, Rules, "opponent", "bot"), Log: log}, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := game.Result{Ending: "blocked", Why: phrase.Literal("{2} has no move left."), Assisted: true, Scores: []game.Score{
		{Outcome: game.Win, Brief: phrase.Literal("Black, 21 moves"), Measures: map[game.Measure]int{"captured": 11, "crowned": 1, "longest-jump": 3}},
		{Outcome: game.Loss, Brief: phrase.Literal("White, 20 moves"), Measures: map[game.Measure]int{"captured": 5, "crowned": 0, "longest-jump": 1}},
	}}
	got, _ := s.Result()
	got.Why = phrase.Literal(got.Why.String())
	for i, score := range got.Scores {
		got.Scores[i].Brief = phrase.Literal(score.Brief.String())
	}
	if fen := s.View(game.Nobody).(View).Position().FEN(); !reflect.DeepEqual(got, want) || fen != "W:W12:B3,6,8,13,20,K21,22" {
		t.Fatalf("%+v at %s", got, fen)
	}
}
