package trainer

import (
	"slices"
	"time"
)

// Merge adds the rounds of another Progress, as if one player had played them all.
func (p *Progress) Merge(other Progress) {
	p.Open = latest(slices.Concat(p.Open, other.Open), openKept, func(r Round) time.Time { return r.Dealt })
	p.Reports = latest(slices.Concat(p.Reports, other.Reports), reportsKept, func(r Report) time.Time { return r.Ended })
	both := latest(slices.Concat(p.Weeks, other.Weeks), 2*weeksKept, func(w Weekly) time.Time { return w.First })
	p.Weeks = nil
	for _, w := range both {
		if len(p.Weeks) == 0 || !p.Weeks[len(p.Weeks)-1].Monday().Equal(w.Monday()) {
			p.Weeks = keep(p.Weeks, Weekly{First: w.First}, weeksKept)
		}
		week := &p.Weeks[len(p.Weeks)-1]
		week.Rounds += w.Rounds
		week.Slaps.Merge(w.Slaps)
	}
}

// latest sorts a list by time, and returns the end of it.
func latest[T any](list []T, most int, at func(T) time.Time) []T {
	slices.SortStableFunc(list, func(a, b T) int { return at(a).Compare(at(b)) })
	return list[max(0, len(list)-most):]
}
