package store

import (
	"slices"
	"time"

	"slapjack/game"
)

// Report is what a group's members did, in each lesson and in all.
type Report struct {
	// Lessons are oldest first.
	Lessons []Lesson
	Rows    []ReportRow
}

// Lesson is an evening of a group's, and how many games of each kind its members played there.
type Lesson struct {
	game.Evening
	Played map[game.ID]int
}

// ReportRow is one member's figures.
type ReportRow struct {
	Member
	Figures
	// Attended has the lessons that they were at, oldest first.
	Attended []Attendance
}

// Attendance is a member's figures in one lesson.
type Attendance struct {
	Lesson *Lesson
	Figures
}

// Figures sums up some of a member's games.
type Figures struct {
	Games, Wins int
	game.Slaps
	// Median is that of their good slaps, and zero without one.
	Median time.Duration
}

func figuresOf(parts []Part) Figures {
	f := Figures{Games: len(parts)}
	var times []time.Duration
	for _, p := range parts {
		if p.Outcome == game.Win {
			f.Wins++
		}
		f.Good += p.Slaps.Good
		f.Bad += p.Slaps.Bad
		f.Missed += p.Slaps.Missed
		times = append(times, p.Reactions...)
	}
	if len(times) > 0 {
		slices.Sort(times)
		f.Median = (times[(len(times)-1)/2] + times[len(times)/2]) / 2
	}
	return f
}

// ReportOn sums up the members' parts in some games. The evenings are oldest first.
func ReportOn(members []Member, evenings []game.Evening, parts []Part) Report {
	type visit struct {
		player  game.PlayerID
		evening string
	}
	r := Report{Lessons: make([]Lesson, len(evenings))}
	present, played := map[visit]bool{}, map[string]map[game.ID]int{}
	for i, e := range evenings {
		played[e.ID] = map[game.ID]int{}
		r.Lessons[i] = Lesson{e, played[e.ID]}
		for _, line := range e.Standings {
			present[visit{line.Player, e.ID}] = true
		}
	}
	byPlayer, byVisit, seen := map[game.PlayerID][]Part{}, map[visit][]Part{}, map[int64]bool{}
	for _, p := range parts {
		byPlayer[p.Player] = append(byPlayer[p.Player], p)
		if played[p.Evening] == nil {
			continue
		}
		at := visit{p.Player, p.Evening}
		byVisit[at] = append(byVisit[at], p)
		present[at] = true
		if !seen[p.Key] {
			played[p.Evening][p.Game]++
		}
		seen[p.Key] = true
	}
	for _, m := range members {
		row := ReportRow{Member: m, Figures: figuresOf(byPlayer[m.ID])}
		for i, e := range evenings {
			at := visit{m.ID, e.ID}
			if present[at] {
				row.Attended = append(row.Attended, Attendance{&r.Lessons[i], figuresOf(byVisit[at])})
			}
		}
		r.Rows = append(r.Rows, row)
	}
	return r
}

// CountAs takes games and wins from the group's standings, which leave out a lesson's games against bots and visitors.
func (r Report) CountAs(standings []Placed) {
	for i, row := range r.Rows {
		line := standings[slices.IndexFunc(standings, func(p Placed) bool { return p.ID == row.ID })]
		r.Rows[i].Games = line.Games
		r.Rows[i].Wins = line.Wins
	}
}

// Medians lists the member's median slap in each lesson where they made one.
func (r ReportRow) Medians() (medians []time.Duration) {
	for _, a := range r.Attended {
		if a.Median > 0 {
			medians = append(medians, a.Median)
		}
	}
	return medians
}

// Trend is the change in the median slap, from the earlier half of those lessons to the later half. It takes two lessons.
func (r ReportRow) Trend() (change time.Duration, known bool) {
	medians := r.Medians()
	half := len(medians) / 2
	if half == 0 {
		return 0, false
	}
	for i := range half {
		change += medians[len(medians)-1-i] - medians[i]
	}
	return change / time.Duration(half), true
}

// WinningTrend is Trend for the percentage of games won, which any game has.
func (r ReportRow) WinningTrend() (points int, known bool) {
	var early, late Figures
	for i := range len(r.Attended) / 2 {
		first, last := r.Attended[i], r.Attended[len(r.Attended)-1-i]
		early.Games += first.Games
		early.Wins += first.Wins
		late.Games += last.Games
		late.Wins += last.Wins
	}
	if early.Games == 0 || late.Games == 0 {
		return 0, false
	}
	return 100*late.Wins/late.Games - 100*early.Wins/early.Games, true
}
