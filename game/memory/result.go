package memory

import (
	"fmt"
	"time"

	"slapjack/game"
)

const (
	allPaired game.Ending = "paired"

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
	effort := fmt.Sprintf("in %d tries and %s.", s.total().Tries, game.Clock(s.length()))
	one, two := s.players[1].Score(), s.players[2].Score()
	switch {
	case s.solo():
		return game.Shared(1, game.None, allPaired, game.Text(fmt.Sprintf("All paired! %d points %s", one, effort)))
	case one == two:
		return game.Shared(2, game.Draw, allPaired, game.Text(fmt.Sprintf("%d points each, %s", one, effort)))
	}
	winner := game.Seat(1)
	if two > one {
		winner = 2
	}
	return game.Won(2, winner, allPaired, game.Text(fmt.Sprintf("%d points to %d, %s", max(one, two), min(one, two), effort)))
}

func (s *state) finish(r game.Result) {
	size := s.options.Choices[boardSize.Name]
	for i := range r.Scores {
		p, score := s.players[i+1], &r.Scores[i]
		score.Detail = fmt.Sprintf("%d points, %s, %s cards", p.Score(), game.Count(p.Tries, "try", "tries"), size)
		score.Measures = map[game.Measure]int{pairsFound: p.Pairs, triesTaken: p.Tries}
		if s.solo() && s.cleared() {
			score.Measures[soloTries(size)] = p.Tries
			score.Measures[soloTime(size)] = int(s.length().Milliseconds())
		}
	}
	s.result = &r
	sound := game.SoundWin
	if !s.cleared() && r.Winner() == game.Nobody {
		sound = ""
	}
	s.report(sound, r.Announcement())
}

func (s *state) Result() (game.Result, bool) {
	if s.result == nil {
		return game.Result{}, false
	}
	return *s.result, true
}
