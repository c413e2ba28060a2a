package group_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"slapjack/game"
	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

var seven = []string{"Ann", "Ben", "Cem", "Dov", "Eli", "Fay", "Gil"}

func TestPupilsAreKnownByShortNamesThatGrowWhenNeeded(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		teacher := s.Member("Ms Okafor")
		page := newGroup(teacher, "class", "1. Voss, Ida", "", "2) Mia Holt", "Maximilian Alexander Featherstonehaugh")
		wantStandings(teacher, page, "1 Ida 0/0, 1 Maximilian 0/0, 1 Mia 0/0")
		teacher.Post(page+"/members", "names", "Mia Berg\nida voss").WantText(".error", "ida voss").WantText("#names", "Mia Berg")
		teacher.Post(page+"/members", "names", "Mia Berg").Location()
		wantStandings(teacher, page, "1 Ida 0/0, 1 Maximilian 0/0, 1 Mia B. 0/0, 1 Mia H. 0/0")
		teacher.Get(page+"/members").WantText("#members", "Ida Voss", "Featherstonehaugh")
		wantStandings(teacher, newGroup(teacher, "class", "Mia Holt"), "1 Mia 0/0")

		home := s.Visitor()
		home.Post(slipOf(teacher, page, "Mia H.")).Location()
		wantFaces(home, "Mia H.")
		export := home.Post("/account/export").WantStatus(http.StatusOK).Body
		if !strings.Contains(export, `"as":"Mia H."`) || strings.Contains(export+home.Get(page).Body, "Holt") {
			t.Errorf("the export is %s", export)
		}
	})
}

func TestNoTwoPupilsLookAlike(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		teacher, names := s.Member("Ms Okafor"), make([]string, 60)
		for i := range names {
			names[i] = fmt.Sprint("P", i)
		}
		newGroup(teacher, "class", names...)
		wearers := map[game.Badge]string{}
		for _, name := range names {
			badge := s.Player(name).Badge
			if wearers[badge] != "" {
				t.Errorf("%s and %s both wear %v", wearers[badge], name, badge)
			}
			wearers[badge] = name
		}
	})
}

func TestAPupilSeesTheTopFiveAndTheirOwnPlace(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		teacher, fay := s.Member("Ms Okafor"), s.Visitor()
		page := newGroup(teacher, "class", seven...)
		fay.Post(slipOf(teacher, page, "Fay")).Location()
		wantStandings(fay, page, "1 Fay 0/0")
		evening := "/evenings/" + storeLesson(s, page, 400, seven...)
		wantStandings(fay, page, "1 Ann 6/6, 2 Ben 5/6, 3 Cem 4/6, 4 Dov 3/6, 5 Eli 2/6, 6 Fay 1/6")
		for _, at := range []string{page, evening} {
			fay.Get(at).WantText("main", "Eli", "Fay").WantNoText("main", "Gil")
			s.Visitor().Get(at).WantStatus(http.StatusNotFound)
		}
		fay.Get(evening + "/standings.csv").WantStatus(http.StatusForbidden)
		fay.Get(page + "/rivals/" + idOf(s, "Gil")).WantStatus(http.StatusNotFound)
		teacher.Get(evening).WantNoText("main", "Fay", "Gil")
		teacher.Get(page).WantNoText("#standings", "Gil").WantText("#whole-class", "Gil")

		sitetest.Wait(15 * time.Minute)
		teacher.Get(page).WantNoText("main", "Gil")
		teacher.Get(page, "Accept", "application/json").WantStatus(http.StatusForbidden)
	})
}

func TestATieDoesNotStretchTheTopFive(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		teacher, gil := s.Host("Ms Okafor"), s.Visitor()
		page := newGroup(teacher, "class", seven...)
		gil.Post(slipOf(teacher, page, "Gil")).Location()
		for _, name := range seven[:6] {
			storeLesson(s, page, 400, name, "Gil")
		}
		storeLesson(s, page, 400, "Gil", "Ann")
		storeLesson(s, page, 400, "Ann", "Gil")
		teacher.Post("/host/players/"+idOf(s, "Ben")+"/rename", "name", "Bert").Location()
		wantStandings(gil, page, "1 Ann 2/3, 2 Bert 1/1, 2 Cem 1/1, 2 Dov 1/1, 2 Eli 1/1, 7 Gil 1/8")
		gil.Get(page).WantText("main", "1 more shares a place").WantCount("#evenings", 0)
		teacher.Get(teacher.Get(page).WantCount("#evenings li", 6).AttrOf("#evenings [rel=next]", "href")).WantCount("#evenings li", 8)
		teacher.Get(page+"/report").WantText("#report tr:contains('Gil')", "wins more often")
	})
}

func TestAReportIsAPageAFileAndAWorkbook(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		teacher := s.Member("Ms Okafor")
		page := newGroup(teacher, "class", "Ann Lee", "Ben", "=1+1")
		first := storeLesson(s, page, 500, "Ann", "Ben")
		storeLesson(s, page, 400, "Ann", "=1+1", "Ben")
		teacher.Get(page+"/report").WantText("#report tr:contains('Ann Lee')", "400 ms", "100 ms faster").WantText("#lessons", "SlapJack × 3")
		teacher.Get(page+"/report?lesson="+first).WantText("#played", "2 of 3", "SlapJack × 1").WantText("#absent", "=1+1").WantText("#report", "500 ms")
		teacher.Get(page+"/report?member="+idOf(s, "Ann")).WantCount("#trend tbody tr", 2).WantCount(".chart", 2)
		teacher.Get(newGroup(teacher, "class") + "/report?lesson=" + first).WantStatus(http.StatusNotFound)

		const want = "\uFEFFname,full_name,games,wins,median_slap_ms,good_slaps,bad_slaps,missed_slaps,lessons,trend_ms\r\n" +
			"'=1+1,'=1+1,2,1,400,1,2,1,1,\r\nAnn,Ann Lee,3,3,400,3,0,0,2,-100\r\nBen,Ben,3,0,,0,6,3,2,\r\n"
		got := teacher.Get(page + "/report.csv").Body
		if got != want {
			t.Errorf("the file is\n%s", got)
		}
		book, err := excelize.OpenReader(strings.NewReader(teacher.Get(page + "/report.xlsx").Body))
		s.Must(err)
		formula, formulaErr := book.GetCellFormula("Report", "A2")
		pupils, pupilsErr := book.GetRows("Report")
		lessons, err := book.GetRows("Lessons")
		s.Must(errors.Join(formulaErr, pupilsErr, err))
		if formula != "" || pupils[1][0] != "=1+1" || pupils[2][3] != "3" || len(lessons) != 6 {
			t.Errorf("the workbook has %q, %q and %q", formula, pupils, lessons)
		}
	})
}

func TestARealLessonReachesTheReport(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		teacher, ann, ben := s.Member("Ms Okafor"), s.Visitor(), s.Visitor()
		page := newGroup(teacher, "class", "Ann Lee", "Ben Roy", "Cem Ay")
		teacher.Post(page+"/settings", "games", "").WantText(".error", "at least one")
		teacher.Post(page+"/settings", "games", "checkers", "games", "memory").Location()
		room := strings.TrimSuffix(teacher.Submit(teacher.Get(page), "#start", "sit", "no").Location(), "/screen")
		ann.Post(room+"/join", "player", idOf(s, "Ann")).Location()
		ben.Post(room+"/join", "player", idOf(s, "Ben")).Location()
		if teacher.Post(room+"/play", "game", "blackjack").Status < http.StatusBadRequest {
			t.Error("a game that is not on offer was started")
		}
		teacher.Post(room+"/play", "game", "checkers").Location()
		sitetest.Wait(time.Second)
		table := ben.Get(room).AttrOf("#to-seat", "href")
		ann.Get(table)
		ben.Play(table, ben.Get(table).AttrOf("#table", "data-mine")+" resign")
		sitetest.Wait(time.Minute)
		wantStandings(ben, page, "1 Ann 1/1, 3 Ben 0/1")
		teacher.Get(teacher.Get(page+"/report").AttrOf("#lessons a", "href")).WantText("#played", "2 of 3", "Checkers × 1").WantText("#absent", "Cem Ay")

		confirm(teacher, page+"/members/"+idOf(s, "Ben")+"/remove").Location()
		ben.Get(page).WantStatus(http.StatusNotFound)
		confirm(teacher, page+"/delete").Location()
		ann.Get(room).WantStatus(http.StatusNotFound)
		wantFaces(ann, "")
	})
}

func TestSlipsArePrintedAgainWithoutSpoilingThoseThatAreOut(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		teacher := s.Member("Ms Okafor")
		page := newGroup(teacher, "class", "Ann", "Ben")
		ann, ben := slipOf(teacher, page, "Ann"), slipOf(teacher, page, "Ben")
		s.Visitor().Post(ann).Location()
		s.Visitor().Post(ann).WantStatus(http.StatusNotFound)
		s.Restart()
		if slipOf(teacher, page, "Ann") == ann || slipOf(teacher, page, "Ben") != ben {
			t.Error("only the used slip should be new")
		}
		fresh := local(teacher.Follow(teacher.Post(page+"/members/"+idOf(s, "Ben")+"/link")).WantCount(".slips li", 1).AttrOf(".slips li", "data-link"))
		s.Visitor().Get(ben).WantStatus(http.StatusNotFound)
		s.Visitor().Get(fresh).WantStatus(http.StatusOK)

		teacher.Post(page + "/archive").Location()
		s.Visitor().Get(fresh).WantStatus(http.StatusNotFound)
		teacher.Post(page + "/slips").WantStatus(http.StatusConflict)
		teacher.Get("/groups").WantText("#archived", "Vossens")
		teacher.Get("/").WantCount("#groups", 0)
		teacher.Follow(teacher.Post(page+"/archive", "archived", "no")).WantCount("#start", 1)
	})
}

func TestADeletedClassLeavesNoNameButThoseOfAccounts(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, teacher, pupil := s.Host("Ada"), s.Member("Ms Okafor"), s.Member("Bo Li")
		page := newGroup(teacher, "class", "Quirin Zwiebel", "Xaver Yilmaz")
		teacher.Post(page+"/accounts", "accounts", "Bo Li").WantStatus(http.StatusForbidden)
		teacher.Post(page+"/organisers", "account", "Ada").Location()
		host.Post(page+"/accounts", "accounts", "Bo Li\nGhislaine").WantText(".error", "Ghislaine")
		host.Post(page+"/accounts", "accounts", "bo li").Location()
		evening := "/evenings/" + storeLesson(s, page, 400, "Quirin", "Bo Li", "Xaver")
		wantStandings(pupil, page, "1 Quirin 2/2, 2 Bo 1/2")

		confirm(teacher, page+"/delete").Location()
		pupil.Get(evening).WantStatus(http.StatusNotFound)
		pupil.Get("/history").WantCount("[data-result]", 2).WantText("main", "deleted player")
		files, err := filepath.Glob(filepath.Join(s.Dir, store.FileName+"*"))
		s.Must(err)
		s.Stop()
		for _, file := range files {
			data, _ := os.ReadFile(file) // the log goes when the database is closed
			left := regexp.MustCompile(`(?i)Quirin|Zwiebel|Xaver|Vossens`).Find(data)
			if left != nil {
				t.Errorf("%s still has %s", file, left)
			}
		}
		s.Start()
	})
}
