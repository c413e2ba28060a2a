package slapjack

import (
	"slices"

	"slapjack/game"
	"slapjack/game/phrase"
)

const (
	dealerSlappedJack game.Ending = "jack"
	badSlapWhileOut   game.Ending = "bad slap"

	pilesWon game.Measure = "piles"
	badSlaps game.Measure = "bad slaps"
)

func (s *state) finish(r game.Result) {
	for i := range r.Scores {
		p, score := s.players[i+1], &r.Scores[i]
		score.Brief = phrase.Say("slapjack.brief", phrase.Count(p.piles), phrase.Part("BadSlaps", phrase.Say("bad-slaps", phrase.Count(p.badSlaps))))
		score.Measures = map[game.Measure]int{pilesWon: p.piles, badSlaps: p.badSlaps}
		score.Reactions = slices.Clone(p.reactions)
	}
	s.pause = nil
	s.Finish(r, "")
}
