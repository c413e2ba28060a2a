package game

import "slapjack/game/phrase"

// Story is what every game keeps for its players: the latest news, its sound, and the result.
// A game's state embeds one.
type Story struct {
	// News is what just happened. Beat counts the reports.
	News  phrase.Message
	Sound Sound
	Beat  int

	result *Result
}

// Report replaces the news.
func (s *Story) Report(sound Sound, news phrase.Message) {
	s.Sound, s.News = sound, news
	s.Beat++
}

// Finish ends the game, and announces the result after any news of the last move.
func (s *Story) Finish(r Result, news phrase.Message) {
	s.result = &r
	var sound Sound
	if r.Winner() != Nobody {
		sound = SoundWin
	}
	s.Report(sound, phrase.Join(news, r.Verdict()))
}

// Over tells whether the game has a result.
func (s *Story) Over() bool { return s.result != nil }

// Result implements part of State.
func (s *Story) Result() (Result, bool) {
	if s.result == nil {
		return Result{}, false
	}
	return *s.result, true
}

// Status is the head of a view. Once the game is over it shows the result, whatever it is given.
func (s *Story) Status(phase Phase, turn Seat, says phrase.Message) Status {
	if s.Over() {
		phase = Over
		turn = Nobody
		says = s.News
	}
	return Status{Phase: phase, Turn: turn, Says: says, Sound: s.Sound, Beat: s.Beat}
}
