package store

import (
	"cmp"
	"sync/atomic"
	"time"
)

// zone stands in for time.Local, which cannot be changed while the server runs.
var zone atomic.Pointer[time.Location]

// Zone is where days, weeks and months begin and end.
func Zone() *time.Location { return cmp.Or(zone.Load(), time.Local) }

// SetZone changes the Zone of the whole process. Nil means the computer's own.
func SetZone(to *time.Location) { zone.Store(to) }

// Day is a date in the server's time zone: 2026-03-01.
type Day string

// Today is the day of the daily challenge.
func Today() Day { return Day(time.Now().In(Zone()).Format(time.DateOnly)) }

// Date is the day on a calendar, or the zero time if it is no date. It is in UTC, where every day has a midnight.
func (d Day) Date() time.Time {
	date, _ := time.Parse(time.DateOnly, string(d))
	return date
}

// Plus is a later day, or an earlier one.
func (d Day) Plus(days int) Day { return Day(d.Date().AddDate(0, 0, days).Format(time.DateOnly)) }

// End is the moment at which the next day begins in a time zone.
func (d Day) End(zone *time.Location) time.Time {
	year, month, day := d.Plus(1).Date().Date()
	midnight := time.Date(year, month, day, 0, 0, 0, 0, zone)
	if midnight.Day() != day {
		// The clocks skip this midnight, and the day begins when they change.
		_, change := midnight.ZoneBounds()
		return change
	}
	return midnight
}
