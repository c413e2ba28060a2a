package store

import (
	"testing"
	"time"
	_ "time/tzdata"
)

// Santiago, Havana and Beirut change their clocks at midnight, and Lord Howe by half an hour.
func TestEveryDayEndsWhereTheNextBegins(t *testing.T) {
	for _, name := range []string{"America/Santiago", "America/Havana", "Asia/Beirut", "Australia/Lord_Howe", "Europe/Berlin", "Pacific/Kiritimati"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for day := Day("2026-01-01"); day < "2027"; day = day.Plus(1) {
			end := day.End(zone)
			if last, next := Day(end.Add(-time.Second).Format(time.DateOnly)), Day(end.Format(time.DateOnly)); last != day || next != day.Plus(1) {
				t.Errorf("%s in %s ends at %v", day, name, end)
			}
		}
	}
}
