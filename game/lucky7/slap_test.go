package lucky7

import (
	"slices"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
)

func TestACardPaysOnce(t *testing.T) {
	g := started(t, game.Here, 2, "9S 2H 9D").at(3, 400).play("2 slap")
	g.refuses("2 slap", "").refuses("2 slap 3 150", "").refuses("1 slap", "")
	g.wantScores(0, 9).wantMessage("{2}: Sandwich 4 + Makes seven 5 = 9. 400 ms.")
}

func TestABadSlapIsChargedAtOnceAndOnceACard(t *testing.T) {
	g := started(t, game.Online, 2, "").at(1, 400)
	g.play("1 slap").wantScores(-2, 0).wantMessage("{1}: Bad slap −2.").refuses("1 slap", "")
	g.play("2 slap").at(2, 100).refuses("1 slap 1", "").play("1 slap").wantScores(-4, -2)
}

func TestTheJackpotDoublesOnlyAScore(t *testing.T) {
	g := started(t, game.Here, 2, "5H 2S 5H 2S 5D")
	g.jackpot = cards.New(5, cards.Hearts)
	g.at(1, 400).wantMessage("5 of hearts, the jackpot card.").play("1 slap").wantScores(-2, 0)
	g.at(3, 400).play("2 slap").wantScores(-2, 18)
	g.at(4, 400).play("1 slap").wantScores(7, 18) // under the top, it doubles nothing
	g.at(5, 400).play("1 slap").wantScores(16, 18)
}

func TestTheFasterReactionIsPaidThoughItArrivesLater(t *testing.T) {
	g := started(t, game.Online, 2, "7S")
	g.at(1, 340).play("1 slap 1 320").refuses("1 slap 1 330", "").wantScores(0, 0)
	g.at(1, 540).play("2 slap 1 290").wantScores(0, 7).wantMessage("{2}: Lucky seven 7. {2} by 30 ms (290 against 320).")
}

func TestARaceCloses300msAfterItsEarliestSlap(t *testing.T) {
	g := started(t, game.Online, 3, "7S").at(1, 340).play("1 slap 1 320", "2 slap 1 330")
	g.at(1, 619).wantScores(0, 0, 0).at(1, 620).wantScores(7, 0, 0).refuses("3 slap 1 0", "")
}

func TestAFalseClaimGains300msAtMost(t *testing.T) {
	g := started(t, game.Online, 2, "7S").at(1, 700).play("2 slap 1 0")
	g.wantMessage("{2}: Lucky seven 7. 400 ms.")
}

func TestABotIsNotWaitedFor(t *testing.T) {
	started(t, game.Computer, 2, "7S").at(1, 400).play("1 slap").wantScores(7, 0)
	started(t, game.Computer, 2, "7S").at(1, 400).play("2 slap").at(1, 500).play("1 slap 1 399").wantScores(7, 0)
}

func TestACoveredCardCountsFor300ms(t *testing.T) {
	started(t, game.Here, 2, "7S").at(2, 300).play("1 slap 1 1090").wantScores(7, 0)
	started(t, game.Here, 2, "7S").at(2, 301).refuses("1 slap 1 1090", "Too late").refuses("1 slap 3", "not been dealt")
}

func TestAHandAlreadyMovingIsNotCharged(t *testing.T) {
	g := started(t, game.Here, 2, "7S 6C 8C")
	g.at(2, 299).refuses("1 slap", "Too late").at(2, 300).play("2 slap").wantScores(0, -2)
	g.at(3, 50).play("1 slap").wantScores(-2, -2) // nothing good lay under this one
}

func TestRacesSettleInCardOrder(t *testing.T) {
	g := started(t, game.Online, 2, "7S 7H")
	g.players[1].score, g.players[2].score = 70, 70
	g.at(2, 100).play("1 slap 1")
	g.at(2, 150).play("2 slap 2 20", "1 slap 2 90")
	// Both have slapped the second card and its time is up, but the first is still open.
	g.at(2, 399).wantScores(70, 70)
	g.at(2, 400).wantScores(77, 70).wantResult(byPoints, game.Win, game.Loss)
}

func TestAwardsSettledTogetherAreAllShown(t *testing.T) {
	g := started(t, game.Online, 2, "7S 7H").at(2, 100).play("1 slap 1", "2 slap 2 20").at(2, 400)
	if awards := g.view().Awards; len(awards) != 2 || awards[0].Card != 2 || awards[1].Card != 1 {
		t.Fatalf("the awards are %+v", awards)
	}
}

func TestTheResultHasEachSeatsFigures(t *testing.T) {
	g := started(t, game.Here, 2, "7S 6C 7H")
	g.jackpot = cards.New(7, cards.Hearts)
	g.at(1, 50).play("1 slap").at(2, 500).play("1 slap").at(3, 450).play("1 slap 3 420", "1 stop")
	r, _ := g.Result()
	score := r.Scores[0]
	if score.Brief.String() != "27 points, 2 sevens, 1 bad slap" || score.Measures[jackpotsWon] != 1 || score.Measures[finalScore] != 27 {
		t.Errorf("the score is %+v", score)
	}
	// A guess and a bad slap are no reactions.
	if !slices.Equal(score.Reactions, []time.Duration{420 * time.Millisecond}) {
		t.Errorf("the reactions are %v", score.Reactions)
	}
}
