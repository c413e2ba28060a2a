package slapjack

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/cards"
	"slapjack/game/race"
)

// Combo is the reason that a slap is good.
type Combo uint8

// The combos.
const (
	NoCombo Combo = iota
	Jack
	Double
	Sandwich
)

var comboNames = [...]game.Text{Jack: "Jack", Double: "double", Sandwich: "sandwich"}

// judgeTop decides what a slap on the top card is worth from now on.
func (s *state) judgeTop(finalStage bool) {
	n := len(s.pile)
	if n == 0 {
		return
	}
	top := &s.pile[n-1]
	matches := func(depth int) bool { return n > depth && s.pile[n-1-depth].face.Rank() == top.face.Rank() }

	top.combo, top.dealer = NoCombo, game.Nobody
	if finalStage {
		top.dealer = s.out.Rival()
	}
	switch {
	case top.face.Rank() == cards.Jack:
		top.combo = Jack
	case !finalStage && matches(1):
		top.combo = Double
	case !finalStage && matches(2):
		top.combo = Sandwich
	}
	top.Trap = top.Trap && top.combo == NoCombo
}

// onPile finds a card by its number.
func (s *state) onPile(number int) (laidCard, bool) {
	i := len(s.pile) - 1 - (s.laid - number)
	if i < 0 || i >= len(s.pile) {
		return laidCard{}, false
	}
	return s.pile[i], true
}

func (s *state) slap(m game.Move, now time.Duration) error {
	number := race.Target(m, s.laid)
	if len(s.pile) == 0 || number == 0 {
		return s.refuse("Nothing to slap.")
	}
	if number > s.laid {
		return s.refuse("That card has not been played.")
	}
	card, present := s.onPile(number)
	slap, inTime := card.Slap(m, now, s.resumed)
	if !present || !inTime {
		return s.refuse("Too late, " + m.Seat.Name() + ". No penalty.")
	}
	if !s.race.Join(slap) {
		return game.Ignored
	}
	if s.race.Settled(s.options.Devices, now) {
		s.judgeRace(now)
	}
	return nil
}

// judgeRace judges the earliest slap, as things stood when its card was on top.
func (s *state) judgeRace(now time.Duration) {
	finish := s.race.Finish()
	card, _ := s.onPile(finish.First.Card)
	seat, name := finish.First.Seat, finish.First.Seat.Name()
	p := &s.players[seat]

	good := card.combo != NoCombo
	if !good {
		p.badSlaps++
	} else if finish.First.Reacted() {
		p.reactions = append(p.reactions, finish.First.Reaction)
	}

	switch {
	case good && card.dealer == seat:
		s.finish(game.Won(2, seat, dealerSlappedJack, name+" slapped a Jack while "+seat.Rival().Name()+" was out."))
		s.news += finish.Timing()
		return
	case !good && card.dealer == seat.Rival():
		s.finish(game.Won(2, seat.Rival(), badSlapWhileOut, name+" was out and slapped a card that is not a Jack."))
		return
	case good:
		s.report(game.SoundGood, name+" slapped a "+comboNames[card.combo]+"!"+finish.Timing())
	case seat == s.out:
		s.report(game.SoundBad, "Bad slap! "+name+" has no card to forfeit.")
	default:
		s.report(game.SoundBad, "Bad slap! "+name+" forfeits a card to "+seat.Rival().Name()+".")
	}
	s.pause = &pause{ends: now + pauseLength, slapper: seat, good: good}
}

func (s *state) endPause(now time.Duration) {
	slapper, good, wasOut := s.pause.slapper, s.pause.good, s.out
	s.pause, s.resumed = nil, now

	var news game.Text
	switch {
	case good:
		s.players[slapper].piles++
		s.takePile(slapper)
		news = slapper.Name() + " takes the pile."
	case slapper == wasOut:
		s.report("", "")
		return
	default:
		s.forfeit(slapper)
	}

	s.out = game.Nobody
	for seat := game.Seat(1); seat <= 2; seat++ {
		if len(s.players[seat].hand) == 0 {
			s.out = seat
		}
	}
	s.judgeTop(s.out != game.Nobody)
	if wasOut != game.Nobody && wasOut != s.out {
		news = wasOut.Name() + " is back in!"
	}
	s.report("", news)
}

// forfeit puts a seat's top card under the rival's hand.
func (s *state) forfeit(seat game.Seat) {
	p, rival := &s.players[seat], &s.players[seat.Rival()]
	if len(p.hand) == 0 {
		s.takePile(seat)
	}
	rival.hand = append(rival.hand, p.hand[0])
	p.hand = p.hand[1:]
}

const (
	dealerSlappedJack game.Ending = "jack"
	badSlapWhileOut   game.Ending = "bad slap"

	pilesWon game.Measure = "piles"
	badSlaps game.Measure = "bad slaps"
)

func (s *state) finish(r game.Result) {
	for i := range r.Scores {
		p, score := s.players[i+1], &r.Scores[i]
		score.Detail = game.Count(p.piles, "pile", "piles") + ", " + game.Count(p.badSlaps, "bad slap", "bad slaps")
		score.Measures = map[game.Measure]int{pilesWon: p.piles, badSlaps: p.badSlaps}
		score.Reactions = slices.Clone(p.reactions)
	}
	s.result, s.pause = &r, nil
	s.report(game.SoundWin, r.Announcement())
}

func (s *state) Result() (game.Result, bool) {
	if s.result == nil {
		return game.Result{}, false
	}
	return *s.result, true
}
