package trainer_test

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"slapjack/game"
	"slapjack/game/slapjack"
	"slapjack/game/trainer"
	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

const note store.Note[trainer.Progress] = "trainer"

func deal(v *sitetest.Visitor) string {
	return v.Post("/trainer", "slaps", "jack", "slaps", "double").Location()
}

// answers gives one answer to every Jack and another to every double, and counts both.
func answers(round sitetest.Answer, jack, double string) (all string, jacks, doubles int) {
	var list []string
	for _, card := range round.Find("#deal li").EachIter() {
		switch {
		case !card.Is("[data-good]"):
			list = append(list, trainer.Passed)
		case strings.HasPrefix(card.Children().AttrOr("data-card", ""), "J"):
			list, jacks = append(list, jack), jacks+1
		default:
			list, doubles = append(list, double), doubles+1
		}
	}
	return strings.Join(list, ","), jacks, doubles
}

func play(v *sitetest.Visitor, jack, double string) (path string) {
	path = deal(v)
	all, _, _ := answers(v.Get(path), jack, double)
	v.Post(path, "answers", all).Location()
	return path
}

func TestARoundIsReportedAndWeightsTheNext(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Get("/practice").WantCount(`a[href="/trainer"]`, 1)
		path := deal(v)
		if again := deal(v); again != path {
			t.Errorf("a double tap deals %s and %s", path, again)
		}
		v.Get("/trainer").WantAttr("#unfinished a", "href", path)
		all, jacks, doubles := answers(v.Get(path), "300", trainer.Passed)
		s.Restart()
		for range 2 {
			v.Request("POST", path, sitetest.Form("answers", all), "Accept", "application/json").WantStatus(http.StatusNoContent)
		}
		for _, page := range []string{path, "/trainer"} {
			got := v.Get(page)
			got.WantText("[data-pattern=jack] td:nth-of-type(2)", strconv.Itoa(jacks)).WantText("[data-pattern=double] td:nth-of-type(3)", strconv.Itoa(doubles))
		}
		v.Get("/trainer").WantCount("#rounds tbody tr", 1).WantCount("#unfinished", 0).WantCount("[name=slaps][checked]", 2)

		// One round is dealt by chance, and may lack a pattern.
		for range 3 {
			path = play(v, "300", trainer.Passed)
		}
		report := v.Get(path)
		next := strings.TrimPrefix(v.Submit(report, "#again").Location(), "/trainer/round?id=")
		v.SignUpAs("Ada")
		progress, err := note.Load(s.Context(), s.Store, s.Player("Ada").ID)
		s.Must(err)
		round, _ := progress.Round(next)
		if promised := report.Number("[data-pattern=double] [data-next]", "data-next"); promised <= 50 || promised != round.Weights.Percent(slapjack.Double) {
			t.Errorf("the report promises %d%% doubles, and the round has %v", promised, round.Weights)
		}
	})
}

func TestWhatMakesNoRoundIsRefused(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for problem, form := range map[string][]string{
			"at least one": {"pace", "quick"}, "patterns shown": {"slaps", "jack", "slaps", "other"}, "three paces": {"slaps", "jack", "pace", "warp"},
		} {
			v.Post("/trainer", form...).WantStatus(http.StatusBadRequest).WantText("#problem", problem)
		}
		path := deal(v)
		all, _, _ := answers(v.Get(path), "300", "300")
		for _, bad := range []string{"", all + ",-", strings.Replace(all, "300", "9000", 1)} {
			v.Post(path, "answers", bad).WantStatus(http.StatusBadRequest)
		}
		for _, stranger := range []*sitetest.Visitor{s.Visitor(), s.Visitor().SignUpAs("Ben")} {
			stranger.Get(path).WantStatus(http.StatusNotFound)
			stranger.Post(path, "answers", all).WantStatus(http.StatusNotFound)
		}
		v.Follow(v.Post(path, "answers", all)).WantText("#reaction", "300")
	})
}

// trainFor stores a round a week up to last week, each 20 ms faster than the one before.
func trainFor(s *sitetest.Site, id game.PlayerID, weeks int) {
	_, err := note.Update(s.Context(), s.Store, id, func(p *trainer.Progress) {
		for n := range weeks {
			then := time.Now().Add(time.Duration(n-weeks) * trainer.Week)
			round := p.Begin(trainer.Classic(), strconv.Itoa(n), []byte{byte(n)}, then)
			var list []string
			for i, card := range round.Cards() {
				var answer string
				if card.Good != slapjack.NoCombo && i%(n+3) > 0 {
					answer = strconv.Itoa(600 - 20*n)
				}
				list = append(list, cmp.Or(answer, trainer.Passed))
			}
			s.Must(p.Finish(round.ID, strings.Join(list, ","), then))
		}
	})
	s.Must(err)
}

func TestTheTrendHasEachWeek(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada := s.Visitor().SignUpAs("Ada")
		trainFor(s, s.Player("Ada").ID, 3)
		play(ada, "300", "300")
		for _, query := range []string{"", "?trend=nonsense"} {
			page := ada.Get("/trainer"+query).WantCount("#trend ~ div .chart", 2)
			if got := page.TextOf("#weeks td:first-of-type"); got != "300560580600" {
				t.Errorf("the weeks' reactions are %q", got)
			}
		}
		ada.Get("/trainer?trend=sandwich").WantText("#weeks tr:first-child td:first-of-type", "–").WantText(".tabs [aria-current]", "Sandwich")
	})
}

func TestPracticeIsExportedAndDeletedWithTheAccount(t *testing.T) {
	t.Parallel()
	jack := sitetest.JackAt(t, 1)
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada := s.Visitor().SignUpAs("Ada")
		id, path := s.Player("Ada").ID, play(ada, "300", "300")
		s.NextSeed(jack)
		table := ada.Sit()
		ada.Play(table, "1 play")
		sitetest.Wait(350 * time.Millisecond)
		ada.Play(table, "1 slap")
		sitetest.Wait(time.Second)
		ada.Play(table, "2 resign")
		sitetest.Wait(time.Second)
		for _, page := range []string{"/players/Ada", "/history?game=slapjack"} {
			ada.Get(page).WantCount("#patterns tbody tr", 1).WantText("#patterns [data-pattern=jack]", "350100")
		}

		export := sitetest.JSON[struct {
			Player struct {
				Notes struct{ Trainer trainer.Progress }
			}
			Games []struct{ Score game.Score }
		}](ada.Post("/account/export", "password", sitetest.Password))
		trained, played := export.Player.Notes.Trainer, slapjack.BreakdownOf(export.Games[0].Score.Measures)
		if trained.Lately().Total().Reaction() != 300 || len(trained.Weeks) != 1 || played[slapjack.Jack].Reaction() != 350 {
			t.Errorf("%+v", export)
		}

		ada.Post("/account/delete", "password", sitetest.Password).Location()
		if notes, err := s.Store.Notes(s.Context(), id); err != nil || len(notes) > 0 {
			t.Errorf("%s outlives the account: %v", notes, err)
		}
		ada.SignUpAs("Ada").Get(path).WantStatus(http.StatusNotFound)
		ada.Get("/players/Ada").WantCount("#patterns", 0)
	})
}
