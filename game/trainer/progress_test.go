package trainer

import (
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"slapjack/game/slapjack"
)

var monday = time.Date(2026, 1, 5, 0, 0, 0, 0, time.UTC)

func (p *Progress) begin(n int, now time.Time) Round {
	return p.Begin(Classic(), strconv.Itoa(n), []byte{byte(n)}, now)
}

func allPassed(r Round) string { return strings.Repeat(","+Passed, len(r.Cards()))[1:] }

func (p *Progress) play(t *testing.T, n int, now time.Time) {
	t.Helper()
	r := p.begin(n, now.Add(-Length))
	if err := p.Finish(r.ID, allPassed(r), now); err != nil {
		t.Fatal(err)
	}
}

func TestARoundIsDealtOnceAndCountedOnce(t *testing.T) {
	var p Progress
	r := p.begin(1, monday)
	if again := p.begin(2, monday.Add(time.Second)); again.ID != r.ID {
		t.Error("a double tap deals twice")
	}
	if err := p.Finish(r.ID, "-", monday); !errors.Is(err, BadAnswers) {
		t.Error(err)
	}
	for range 2 {
		if err := p.Finish(r.ID, allPassed(r), monday.Add(Length)); err != nil {
			t.Fatal(err)
		}
	}
	if len(p.Open) != 0 || len(p.Reports) != 1 || p.Weeks[0].Rounds != 1 || p.Weeks[0].Slaps.Total() != p.Lately().Total() {
		t.Errorf("%+v", p)
	}
	if err := p.Finish("2", "", monday); !errors.Is(err, UnknownRound) {
		t.Error(err)
	}
}

func TestAWeekBeginsOnMonday(t *testing.T) {
	var p Progress
	for n, after := range []time.Duration{-time.Second, 0, Week - time.Second, 3 * Week} {
		p.play(t, n, monday.Add(after))
	}
	var got []string
	for _, w := range p.Weeks {
		got = append(got, w.Monday().Format("Jan 2: ")+strconv.Itoa(w.Rounds))
	}
	if strings.Join(got, ", ") != "Dec 29: 1, Jan 5: 2, Jan 26: 1" {
		t.Error(got)
	}
}

func TestProgressIsBoundedAndSurvivesStorage(t *testing.T) {
	var p, loaded Progress
	const weeks = weeksKept + 5
	for n := range weeks {
		now := monday.Add(time.Duration(n) * Week)
		p.begin(100+n, now.Add(-time.Hour))
		p.play(t, n, now)
	}
	if len(p.Open) > openKept || len(p.Reports) != reportsKept || len(p.Weeks) != weeksKept || p.Reports[reportsKept-1].ID != strconv.Itoa(weeks-1) {
		t.Errorf("%d open rounds, %d reports, %d weeks", len(p.Open), len(p.Reports), len(p.Weeks))
	}
	if _, ok := p.Unfinished(); ok {
		t.Error("an abandoned round is offered after a later one")
	}
	data, err := json.Marshal(p)
	if err = errors.Join(err, json.Unmarshal(data, &loaded)); err != nil || !reflect.DeepEqual(p, loaded) {
		t.Errorf("%v: %s", err, data)
	}
}

func TestSetupsAreReadInTheOrderOfJudging(t *testing.T) {
	got, err := ParseSetup([]string{"run", "jack", "run"}, Quick)
	if want := (Setup{[]slapjack.Combo{slapjack.Jack, slapjack.Run}, Quick}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%v, %v", got, err)
	}
}
