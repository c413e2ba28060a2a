package memory

import (
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

// AllPaired is the ending of a board that was cleared.
const AllPaired game.Ending = "paired"

const (
	pairsFound game.Measure = "pairs"
	triesTaken game.Measure = "tries"
)

// Only a board that was cleared alone reports these, so each is a personal best.
func soloTries(size string) game.Measure { return game.Measure("solo tries " + size) }
func soloTime(size string) game.Measure  { return game.Measure("solo time " + size) }

func figures() []game.Figure {
	var tries, times []game.Figure
	for _, size := range boardSize.Values {
		board := size.Label + " cards"
		tries = append(tries, game.Figure{Label: "Fewest tries, " + board, Measure: soloTries(size.Name), Summary: game.Lowest, Ranked: true})
		times = append(times, game.Figure{Label: "Best time, " + board, Measure: soloTime(size.Name), Summary: game.Lowest, Millis: true})
	}
	return append(append(tries, times...),
		game.Figure{Label: "Pairs found", Measure: pairsFound},
		game.Figure{Label: "Tries that found a pair", Measure: pairsFound, Summary: game.Share, Of: triesTaken},
	)
}

// length runs from the first card turned to the latest.
func (s *state) length() time.Duration { return s.lastFlip - s.firstFlip }

func (s *state) clearedResult() game.Result {
	one, two, took := s.players[1].Score(), s.players[2].Score(), game.Clock(s.length())
	switch {
	case s.solo():
		return game.Alike(1, game.None, AllPaired, phrase.Say("memory.cleared", phrase.Number("Points", one), phrase.Count(s.total().Tries), phrase.Verbatim("Time", took)))
	case one == two:
		return game.Alike(2, game.Draw, AllPaired, phrase.Say("memory.level", phrase.Number("Points", one), phrase.Verbatim("Time", took)))
	}
	winner := game.Seat(1)
	if two > one {
		winner = 2
	}
	return game.Victory(2, winner, AllPaired, phrase.Say("memory.ahead", phrase.Number("Points", max(one, two)), phrase.Number("Behind", min(one, two)), phrase.Verbatim("Time", took)))
}

func (s *state) finish(r game.Result) {
	size := s.options.Choices[boardSize.Name]
	for i := range r.Scores {
		p, score := s.players[i+1], &r.Scores[i]
		score.Brief = phrase.Say("memory.brief", phrase.Number("Points", p.Score()), phrase.Count(p.Tries), phrase.Number("Cards", len(s.slots)))
		score.Measures = map[game.Measure]int{pairsFound: p.Pairs, triesTaken: p.Tries}
		if s.solo() && s.cleared() {
			score.Measures[soloTries(size)] = p.Tries
			score.Measures[soloTime(size)] = int(s.length().Milliseconds())
		}
	}
	if s.Finish(r, ""); s.cleared() {
		s.Sound = game.SoundWin
	}
}
