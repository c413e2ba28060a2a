package lessons

import "slices"

// Merge adds another Progress: the better mark of each quiz, all answers, and the hands that are to come back.
func (p *Progress) Merge(other Progress) {
	for id, mark := range other.Quizzes {
		p.TookQuiz(id, mark)
	}
	// A hand is due at a count of answers, and the counts are about to be added up.
	for i := range p.Reviews {
		p.Reviews[i].Due += other.Strategy.Asked
	}
	for _, theirs := range other.Reviews {
		if !slices.ContainsFunc(p.Reviews, func(r Review) bool { return r.Drill == theirs.Drill }) {
			theirs.Due += p.Strategy.Asked
			p.plan(theirs)
		}
	}
	p.Strategy.merge(other.Strategy)
	p.Counting.merge(other.Counting)
	p.LastSitting = max(p.LastSitting, other.LastSitting)
}

func (t *Tally) merge(other Tally) {
	t.Asked += other.Asked
	t.Right += other.Right
	t.Streak = max(t.Streak, other.Streak)
	t.BestStreak = max(t.BestStreak, other.BestStreak)
}
