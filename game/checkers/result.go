package checkers

import (
	"slapjack/game"
	"slapjack/game/checkers/board"
	"slapjack/game/phrase"
)

// The endings of Checkers.
const (
	Captured   game.Ending = "captured"
	Blocked    game.Ending = "blocked"
	Agreed     game.Ending = "agreed"
	Repetition game.Ending = "repetition"
	FortyMoves game.Ending = "forty-moves"
)

const (
	piecesCaptured game.Measure = "captured"
	kingsCrowned   game.Measure = "crowned"
	longestJump    game.Measure = "longest-jump"
)

// tenthMove is the ply with which move 10 begins.
const tenthMove = 19

// judge returns the result, if the last move ended the game.
func (s *state) judge() (game.Result, bool) {
	loser := s.turn()
	switch s.game.Run().Verdict() {
	case board.Captured:
		return game.Victory(2, loser.Rival(), Captured, phrase.Say("checkers.captured", game.Who(loser))), true
	case board.Blocked:
		return game.Victory(2, loser.Rival(), Blocked, phrase.Say("checkers.blocked", game.Who(loser))), true
	case board.Repeated:
		return game.Alike(2, game.Draw, Repetition, phrase.Say("checkers.repetition")), true
	case board.FortyMoves:
		return game.Alike(2, game.Draw, FortyMoves, phrase.Say("checkers.forty-moves")), true
	default:
		return game.Result{}, false
	}
}

func (s *state) finish(news phrase.Message, result game.Result) {
	for _, c := range []board.Colour{board.Black, board.White} {
		score := &result.Scores[seatOf(c, s.black)-1]
		score.Brief, score.Measures = s.figures(c)
		score.Hasty = result.Ending == Agreed && len(s.game.Moves()) < tenthMove
	}
	result.Assisted = s.assisted
	s.offer = game.Nobody
	s.hint = nil
	s.hintWanted = false
	s.Finish(result, news)
	winner := result.Winner()
	if winner == game.Nobody {
		s.Sound = game.SoundDeal
	} else if s.isBot(winner) {
		s.Sound = game.SoundBad
	}
}

// figures sums up one colour's moves. Those taken back do not count.
func (s *state) figures(c board.Colour) (phrase.Message, map[game.Measure]int) {
	made, measures := 0, map[game.Measure]int{piecesCaptured: 0, kingsCrowned: 0}
	for ply, m := range s.game.Moves() {
		before := s.game.Before(ply)
		if before.Turn != c {
			continue
		}
		made++
		taken := m.Taken.Len()
		if taken > 0 {
			measures[piecesCaptured] += taken
			measures[longestJump] = max(measures[longestJump], taken)
		}
		if before.Crowns(m) {
			measures[kingsCrowned]++
		}
	}
	return phrase.Say("checkers.brief", phrase.Part("Colour", c.Said()), phrase.Count(made)), measures
}
