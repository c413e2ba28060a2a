package table

import (
	"slices"
	"time"

	"slapjack/game"
	"slapjack/game/phrase"
)

// endAtMoveLimit settles a game of one seat as it stands, or the limit would be a way to
// void a loss. Any other game is stopped.
func (t *Table) endAtMoveLimit(now time.Duration) {
	if len(t.Seats) == 1 && t.moves == MaxMoves {
		_ = t.apply(game.NewMove(1, game.Leave), now) // if it is refused, the game is stopped below
	}
	if t.Result == nil {
		t.halt(game.Stopped, phrase.Say("table.move-limit"))
	}
}

// halt ends a game over the head of its rules, with no winner.
func (t *Table) halt(ending game.Ending, why phrase.Message) {
	t.finish(game.Alike(t.Tape.Options.Seats(), game.None, ending, why))
}

// recorded tells whether the game that has ended goes into history.
func (t *Table) recorded() bool {
	return t.Underway && t.Result.Ending != game.Unplayed && (t.rules.Practice == nil || !t.rules.Practice(t.Tape.Options))
}

func (t *Table) finish(result game.Result) {
	t.dropPlans()
	result = t.onTerms(result)
	for i, s := range t.Seats {
		if result.Scores[i].Outcome == game.Loss && t.missedIt(s) {
			result = game.Alike(len(t.Seats), game.None, game.Unplayed, phrase.Say("table.never-saw", game.Who(game.Seat(i+1))))
		}
	}
	result.Scores = slices.Clone(result.Scores)
	if t.Tape.Options.Day != "" {
		t.rules.Daily.Count(&result.Scores[0])
	}
	t.Result, t.ended, t.changed = &result, t.lobby.now(), true
	t.saveWhole()
	t.allowDays()
	if !t.recorded() {
		return
	}
	r := game.Record{ID: t.GameID, Tape: t.Tape, Result: result, Ended: time.Now(), Length: t.Tape.Clock - t.Began, Unrated: t.Unrated, Figures: t.rules.Figures}
	for i, s := range t.Seats {
		r.Players, r.Numbers = append(r.Players, s.Player.ID), append(r.Numbers, s.Number)
		if t.Terms != nil {
			r.Aliases = append(r.Aliases, s.Alias)
		}
		if result.Scores[i].Outcome == game.Win {
			s.Player.Wins++
			s.Won++
		}
	}
	t.saveResult(r)
}
