package slapjack

import (
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/phrase"
	"slapjack/game/race"
)

// Challenge is a face card that has not been answered by another. Owed is the tries that are left.
type Challenge struct {
	By   game.Seat
	Owed int
}

var triesAfter = map[cards.Rank]int{cards.Ace: 4, cards.King: 3, cards.Queen: 2, cards.Jack: 1}

func (s *state) answerChallenge(seat game.Seat, rank cards.Rank) {
	tries := triesAfter[rank]
	if tries > 0 {
		s.challenge = Challenge{By: seat, Owed: tries}
	} else if s.challenge.By != game.Nobody {
		s.challenge.Owed--
		s.next = seat
	}
}

// topCardsTime is how long a card can be slapped before the pile is won without a slap.
func (s *state) topCardsTime() time.Duration {
	if len(s.pile) == 0 {
		return 0
	}
	if s.house.Patient {
		return patientShow + race.LongestHeadStart(s.options)
	}
	return time.Second + race.LongestHeadStart(s.options)
}

// settleFaces is for when nobody has a card to lay.
func (s *state) settleFaces(now time.Duration) {
	winner := s.challenge.By
	if winner == game.Nobody {
		s.win(s.dealer, lastWithCards, phrase.Say("slapjack.last-with-cards", game.Who(s.dealer)))
		return
	}
	s.players[winner].piles++
	s.takePile(winner)
	s.findDealer()
	s.waitingSince = now
	s.Report(game.SoundGood, phrase.Say("slapjack.takes-pile", game.Who(winner)))
}
