package checkers

import (
	"slapjack/game"
	"slapjack/game/checkers/board"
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

// judge returns the result, if the last move ended the game.
func (s *state) judge() (game.Result, bool) {
	loser := s.turn()
	switch s.game.Run().Verdict() {
	case board.Captured:
		return game.Won(2, loser.Rival(), Captured, loser.Name()+" has no pieces left."), true
	case board.Blocked:
		return game.Won(2, loser.Rival(), Blocked, loser.Name()+" has no move left."), true
	case board.Repeated:
		return game.Shared(2, game.Draw, Repetition, "The same position came up three times."), true
	case board.FortyMoves:
		return game.Shared(2, game.Draw, FortyMoves, "Forty moves each passed with no capture and no man moved."), true
	default:
		return game.Result{}, false
	}
}

func (s *state) finish(news game.Text, result game.Result) {
	for _, c := range []board.Colour{board.Black, board.White} {
		score := &result.Scores[seatOf(c, s.black)-1]
		score.Detail, score.Measures = s.figures(c)
	}
	result.Assisted = s.assisted
	s.result, s.offer, s.hint, s.hintWanted = &result, game.Nobody, nil, false
	sound := game.SoundDeal
	if winner := result.Winner(); winner != game.Nobody && s.isBot(winner) {
		sound = game.SoundBad
	} else if winner != game.Nobody {
		sound = game.SoundWin
	}
	s.report(sound, joined(news, result.Announcement()))
}

// figures sums up one colour's moves. Those taken back do not count.
func (s *state) figures(c board.Colour) (string, map[game.Measure]int) {
	made, measures := 0, map[game.Measure]int{piecesCaptured: 0, kingsCrowned: 0}
	for ply, m := range s.game.Moves() {
		before := s.game.Before(ply)
		if before.Turn != c {
			continue
		}
		made++
		if taken := m.Taken.Len(); taken > 0 {
			measures[piecesCaptured] += taken
			measures[longestJump] = max(measures[longestJump], taken)
		}
		if before.Crowns(m) {
			measures[kingsCrowned]++
		}
	}
	return c.String() + ", " + game.Count(made, "move", "moves"), measures
}

func (s *state) Result() (game.Result, bool) {
	if s.result == nil {
		return game.Result{}, false
	}
	return *s.result, true
}
