package game

import "slapjack/game/phrase"

// Story is what every game keeps for its players: the latest news, its sound, and the result.
// A game's state embeds one.
type Story struct {
	// News is what just happened. Beat counts the reports.
	News  phrase.Message
	Sound Sound
	Beat  int

	result  *Result
	refused phrase.Message
}

// Report replaces the news.
func (s *Story) Report(sound Sound, news phrase.Message) {
	s.Sound, s.News = sound, news
	s.Beat++
}

// Finish ends the game, and announces the result after any news of the last move.
func (s *Story) Finish(r Result, news phrase.Message) {
	r = r.InEnglish()
	s.result = &r
	var sound Sound
	if r.Winner() != Nobody {
		sound = SoundWin
	}
	s.Report(sound, news+r.Verdict())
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
		phase, turn, says = Over, Nobody, s.News
	}
	return Status{Phase: phase, Turn: turn, Sound: s.Sound, Beat: s.Beat}.Saying(says)
}

// Refuse returns the error for a move that changes nothing. A Refusal has room only for the
// English, so the message is kept for WhyRefused.
func (s *Story) Refuse(reason phrase.Message) error {
	s.refused = reason
	return Refusal(english(reason))
}

func (s *Story) lastRefusal() phrase.Message { return s.refused }

// WhyRefused returns the message behind the refusal that a state has just given.
func WhyRefused(s State, r Refusal) phrase.Message {
	if r == NotInThisGame {
		return phrase.Say("not-in-this-game")
	}
	if story, ok := s.(interface{ lastRefusal() phrase.Message }); ok && Refusal(english(story.lastRefusal())) == r {
		return story.lastRefusal()
	}
	return phrase.Literal(string(r))
}
