package trainer

import (
	"slices"
	"time"

	"slapjack/game/slapjack"
)

// Week is the step of the trend.
const Week = 7 * 24 * time.Hour

// The bounds of a Progress. The oldest goes first.
const (
	openKept    = 3
	reportsKept = 20
	weeksKept   = 52
)

// doubleTap is how soon the same request for a round is taken for a repeat.
const doubleTap = 5 * time.Second

// Progress is what is kept with a profile. Its lists have the oldest first.
type Progress struct {
	// Open has rounds that were dealt and not yet answered.
	Open    []Round  `json:"open,omitempty"`
	Reports []Report `json:"reports,omitempty"`
	// Weeks has only those with a round in them.
	Weeks []Weekly `json:"weeks,omitempty"`
}

// Report is a finished round.
type Report struct {
	ID string `json:"id"`
	Setup
	Ended time.Time          `json:"ended"`
	Slaps slapjack.Breakdown `json:"slaps"`
}

// Weekly sums up the rounds of one week.
type Weekly struct {
	// First is when the week's first round ended.
	First  time.Time          `json:"first"`
	Rounds int                `json:"rounds"`
	Slaps  slapjack.Breakdown `json:"slaps"`
}

// Monday is when the week began, in UTC. Go's zero time was a Monday too.
func (w Weekly) Monday() time.Time { return w.First.UTC().Truncate(Week) }

// Begin opens a round that is weighted by the latest ones. The id and the seed are the caller's chance.
func (p *Progress) Begin(s Setup, id string, seed []byte, now time.Time) Round {
	last, open := p.Unfinished()
	if open && now.Sub(last.Dealt) < doubleTap && last.Pace == s.Pace && slices.Equal(last.Patterns, s.Patterns) {
		return last
	}
	r := Round{ID: id, Setup: s, Weights: Weigh(s.Patterns, p.Lately()), Seed: seed, Dealt: now}
	p.Open = keep(p.Open, r, openKept)
	return r
}

// Finish counts an open round. For one that has been counted, it does nothing.
func (p *Progress) Finish(id, answers string, now time.Time) error {
	if _, counted := p.Report(id); counted {
		return nil
	}
	r, open := p.Round(id)
	if !open {
		return UnknownRound
	}
	slaps, err := Judge(r.Cards(), answers)
	if err != nil {
		return err
	}
	p.Open = slices.DeleteFunc(p.Open, func(r Round) bool { return r.ID == id })
	p.Reports = keep(p.Reports, Report{ID: id, Setup: r.Setup, Ended: now, Slaps: slaps}, reportsKept)
	if len(p.Weeks) == 0 || now.Sub(p.Weeks[len(p.Weeks)-1].Monday()) >= Week {
		p.Weeks = keep(p.Weeks, Weekly{First: now}, weeksKept)
	}
	week := &p.Weeks[len(p.Weeks)-1]
	week.Rounds++
	week.Slaps.Merge(slaps)
	return nil
}

// Round finds an open round.
func (p Progress) Round(id string) (Round, bool) {
	return find(p.Open, func(r Round) bool { return r.ID == id })
}

// Report finds a finished round.
func (p Progress) Report(id string) (Report, bool) {
	return find(p.Reports, func(r Report) bool { return r.ID == id })
}

// Unfinished is the latest open round, unless another has ended since it was dealt.
func (p Progress) Unfinished() (Round, bool) {
	if len(p.Open) == 0 {
		return Round{}, false
	}
	r := p.Open[len(p.Open)-1]
	return r, len(p.Reports) == 0 || !p.Reports[len(p.Reports)-1].Ended.After(r.Dealt)
}

// Usual is the setup that the player chose last.
func (p Progress) Usual() Setup {
	if r, ok := p.Unfinished(); ok {
		return r.Setup
	}
	if len(p.Reports) > 0 {
		return p.Reports[len(p.Reports)-1].Setup
	}
	return Classic()
}

// Lately sums up the reports that are kept.
func (p Progress) Lately() (sum slapjack.Breakdown) {
	for _, r := range p.Reports {
		sum.Merge(r.Slaps)
	}
	return sum
}

func keep[T any](list []T, item T, most int) []T {
	return append(list[max(0, len(list)+1-most):], item)
}

func find[T any](list []T, wanted func(T) bool) (item T, found bool) {
	i := slices.IndexFunc(list, wanted)
	if i >= 0 {
		return list[i], true
	}
	return item, false
}
