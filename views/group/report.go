package group

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"slapjack/game/phrase"
	"slapjack/store"
	"slapjack/views/ui"
)

// Report is for a group's organisers.
type Report struct {
	Visit
	store.Report
	// Single is a report on its one lesson.
	Single bool
}

// Played says what was played in a lesson: "SlapJack × 14, Memory × 3".
func (r Report) Played(l store.Lesson) phrase.Message {
	var parts []phrase.Message
	for _, id := range slices.Sorted(maps.Keys(l.Played)) {
		parts = append(parts, phrase.Of("{Game} × {Times}", r.Games.Name(id), l.Played[id]))
	}
	return phrase.Series(parts...)
}

// download is the path of the report as a file with an extension.
func (r Report) download(extension string) string {
	if r.Single {
		return r.Path("/report" + extension + "?lesson=" + r.Lessons[0].ID)
	}
	return r.Path("/report" + extension)
}

// absent names those who were not at a Single lesson.
func (r Report) absent() (names []phrase.Message) {
	for _, row := range r.Rows {
		if len(row.Attended) == 0 {
			names = append(names, phrase.Literal(fullName(row.Member)))
		}
	}
	return names
}

func fullName(m store.Member) string { return cmp.Or(m.FullName, m.Name) }

func millis(d time.Duration) phrase.Message {
	if d == 0 {
		return phrase.Literal("–")
	}
	return phrase.Of("{Millis} ms", int(d.Milliseconds()))
}

// The least change that is called one: in a median, and in the percentage of games won.
const (
	noticeable      = 10 * time.Millisecond
	noticeableShare = 10
)

// winningTrendOf is for someone whose games have had no slaps.
func winningTrendOf(row store.ReportRow) phrase.Message {
	points, known := row.WinningTrend()
	switch {
	case !known:
		return phrase.Literal("–")
	case points >= noticeableShare:
		return phrase.Of("wins more often")
	case points <= -noticeableShare:
		return phrase.Of("wins less often")
	default:
		return phrase.Of("steady")
	}
}

func trendOf(row store.ReportRow) phrase.Message {
	change, known := row.Trend()
	switch {
	case !known:
		return winningTrendOf(row)
	case change <= -noticeable:
		return phrase.Of("{Time} faster", millis(-change))
	case change >= noticeable:
		return phrase.Of("{Time} slower", millis(change))
	default:
		return phrase.Of("steady")
	}
}

// sparkPoints draws at least two medians in a box of 60 by 20. A change of under 100 ms does not fill its height.
func sparkPoints(medians []time.Duration) string {
	low := slices.Min(medians)
	span := max(slices.Max(medians)-low, 100*time.Millisecond)
	var b strings.Builder
	for i, median := range medians {
		fmt.Fprintf(&b, "%.1f,%.1f ", 2+56*float64(i)/float64(len(medians)-1), 18-16*float64(median-low)/float64(span))
	}
	return strings.TrimSpace(b.String())
}

// charts draws a member's lessons, once there are two.
func charts(row store.ReportRow) []ui.Chart {
	if len(row.Attended) < 2 {
		return nil
	}
	chart := func(title phrase.Key, lines ...ui.Line) ui.Chart {
		return ui.Chart{
			Title: phrase.Of(title), Description: phrase.Of("The figures are in the table below."), Steps: len(row.Attended) - 1,
			From: row.Attended[0].Lesson.Ended, To: row.Attended[len(row.Attended)-1].Lesson.Ended,
			Lines: slices.DeleteFunc(lines, func(l ui.Line) bool { return len(l.Points) == 0 }),
		}
	}
	median, games, wins := ui.Line{Label: "Median slap, ms"}, ui.Line{Label: "Games", Style: 1}, ui.Line{Label: "Wins", Style: 2}
	for i, a := range row.Attended {
		games.Points = append(games.Points, ui.Point{X: i, Y: a.Games})
		wins.Points = append(wins.Points, ui.Point{X: i, Y: a.Wins})
		if a.Median > 0 {
			median.Points = append(median.Points, ui.Point{X: i, Y: int(a.Median.Milliseconds())})
		}
	}
	return []ui.Chart{chart("Median slap", median), chart("Wins", games, wins)}
}
