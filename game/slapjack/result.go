package slapjack

import (
	"math"
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
	"slapjack/game/race"
)

const (
	dealerSlappedJack game.Ending = "jack"
	badSlapWhileOut   game.Ending = "bad slap"
	lastIn            game.Ending = "last in"
	lastWithCards     game.Ending = "all cards"
	timeUp            game.Ending = "time"

	pilesWon game.Measure = "piles"
	badSlaps game.Measure = "bad slaps"
	// cardsHeld is measured only in the daily challenge.
	cardsHeld game.Measure = "cards"
)

// knockOut takes some seats out of the game, to share a place.
func (s *state) knockOut(seats ...game.Seat) (news phrase.Message) {
	s.goings++
	for _, seat := range seats {
		p := &s.players[seat]
		s.under = append(s.under, p.hand...)
		p.hand = nil
		p.went = s.goings
		if s.challenge.By == seat {
			s.challenge = Challenge{}
		}
		news = phrase.Join(news, phrase.Say("slapjack.knocked-out", game.Who(seat)))
	}
	return news
}

func (s *state) giveUp(m game.Move, now time.Duration) {
	if game.EndsGame(s.options, m) {
		s.finish(game.Concede(s.options, m, s.laid > 0 || s.options.Predates(countsOnceBegun)))
		return
	}
	ending, news := game.GivingUp(m)
	turn := s.turn()
	s.knockOut(m.Seat)
	s.endIfDecided(ending, news)
	if s.Over() {
		return
	}
	s.race.Withdraw(m.Seat)
	if s.dealer == m.Seat {
		s.dealer = game.Nobody
	}
	// If the last cards went with the leaver, all start afresh.
	s.findDealer()
	if s.dealer == game.Nobody && s.firstFrom(1, s.hasCards) == game.Nobody {
		deck := s.gatherPile()
		s.shuffler.Shuffle(deck)
		s.shareOut(deck)
		s.pause, s.race = nil, race.Race{}
	}
	if s.turn() != turn {
		s.waitingSince = now
	}
	s.Report("", news)
	if s.race.Open() && now >= s.raceDecided() {
		s.judgeRace(now)
	}
}

func (s *state) standing(seat game.Seat) int {
	if !s.inGame(seat) {
		return game.Gone(s.players[seat].went)
	}
	return len(s.players[seat].hand)
}

// endIfDecided ends a game that has one player left, or only bots.
func (s *state) endIfDecided(ending game.Ending, why phrase.Message) {
	switch {
	case game.GoesOn(s.options, s.inGame):
	case s.laid == 0:
		s.finish(game.Void(s.options.Seats()))
	default:
		s.finish(game.Ranked(s.options.Seats(), s.standing, ending, why))
	}
}

func (s *state) win(winner game.Seat, ending game.Ending, why phrase.Message) {
	s.finish(game.Ranked(s.options.Seats(), func(seat game.Seat) int {
		if seat == winner {
			return math.MaxInt
		}
		return s.standing(seat)
	}, ending, why))
}

func (s *state) blowWhistle(time.Duration) {
	most := 0
	for _, p := range s.players {
		most = max(most, len(p.hand))
	}
	s.finish(game.Ranked(s.options.Seats(), s.standing, timeUp, phrase.Say("slapjack.time-up", phrase.Count(most))))
}

func (s *state) finish(r game.Result) {
	s.topCardGoes()
	for i := range r.Scores {
		p, score := s.players[i+1], &r.Scores[i]
		score.Brief = phrase.Say("slapjack.brief", phrase.Count(p.piles), phrase.Part("BadSlaps", phrase.Say("bad-slaps", phrase.Count(p.badSlaps))))
		score.Measures = map[game.Measure]int{pilesWon: p.piles, badSlaps: p.badSlaps}
		if !s.options.Predates(breaksDown) {
			p.measureCombos(score.Measures)
		}
		if s.options.Day != "" && p.went == 0 {
			score.Measures[cardsHeld] = len(p.hand)
		}
		score.Reactions = slices.Clone(p.reactions)
		score.Slaps = game.Slaps{Good: p.goodSlaps, Bad: p.badSlaps, Missed: max(0, p.chances-p.goodSlaps)}
	}
	s.pause = nil
	s.Finish(r, phrase.Message{})
}
