package blackjack

import (
	"testing"

	"slapjack/game"
)

func TestOnlyPlayWithoutHintsIsRanked(t *testing.T) {
	for _, c := range []struct {
		level            game.Level
		version, counted int
	}{{game.Medium, ranksAccuracy, 1}, {game.Hard, ranksAccuracy, 1}, {game.Easy, ranksAccuracy, 0}, {game.Medium, ranksAccuracy - 1, 0}} {
		s := sit(t, c.level, "TS 9H KD 8C")
		s.options.Version = c.version
		got := result(s.play("bet 10, stand, wait, cashout").state).Scores[0].Measures
		if got[unaidedDecisions] != c.counted || got[unaidedBestPlays] != c.counted || len(got) != 4+2*c.counted {
			t.Errorf("%+v: %v", c, got)
		}
	}
}

func TestMisplayedHandsAreKeptAsTheyStood(t *testing.T) {
	// Insuring and hitting 17 are mistakes; hitting 5 and 15 is not.
	s := sit(t, game.Medium, "2S AH 3D 8C TS 2H KD").play("bet 10, insure yes, hit, hit, hit, wait, cashout")
	if got := s.view().Review.Misplayed; len(got) != 1 || got[0].Said().String() != "hard 17 against an ace" || len(got[0].Hand) != 4 {
		t.Error(got)
	}
}
