package memory

import (
	"slices"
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

func (s *state) standing(seat game.Seat) int {
	order := slices.Index(s.gone, seat)
	if order >= 0 {
		return game.Gone(order)
	}
	return s.players[seat].Score()
}

func (s *state) clearedResult() game.Result {
	var scores []int
	for seat := range s.options.Seats() {
		scores = append(scores, s.standing(game.Seat(seat+1)))
	}
	slices.SortFunc(scores, func(a, b int) int { return b - a })
	took := game.Clock(s.length())
	switch {
	case s.solo():
		return game.Alike(1, game.None, AllPaired, phrase.Say("memory.cleared", phrase.Number("Points", scores[0]), phrase.Count(s.total().Tries), phrase.Verbatim("Time", took)))
	case scores[0] == scores[1]:
		return game.Ranked(len(scores), s.standing, AllPaired, phrase.Say("memory.level", phrase.Number("Points", scores[0]), phrase.Verbatim("Time", took)))
	default:
		return game.Ranked(len(scores), s.standing, AllPaired, phrase.Say("memory.ahead", phrase.Number("Points", scores[0]), phrase.Number("Behind", scores[1]), phrase.Verbatim("Time", took)))
	}
}

func (s *state) giveUp(m game.Move) {
	begun := s.begun() || s.options.Predates(countsOnceBegun)
	if game.EndsGame(s.options, m) {
		s.finish(game.Concede(s.options, m, begun))
		return
	}
	ending, news := game.GivingUp(m)
	s.gone = append(s.gone, m.Seat)
	goesOn := game.GoesOn(s.options, func(seat game.Seat) bool { return !slices.Contains(s.gone, seat) })
	switch {
	case !goesOn && !begun:
		s.finish(game.Void(s.options.Seats()))
	case !goesOn:
		s.finish(game.Ranked(s.options.Seats(), s.standing, ending, news))
	default:
		if s.turn == m.Seat {
			s.passTurn()
		}
		s.Report("", phrase.Join(news, s.whoseTurn()))
	}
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
	s.Finish(r, phrase.Message{})
	if s.cleared() {
		s.Sound = game.SoundWin
	}
}
