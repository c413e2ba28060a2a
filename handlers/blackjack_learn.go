package handlers

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game"
	"slapjack/game/blackjack"
	"slapjack/game/blackjack/lessons"
	"slapjack/game/blackjack/solver"
	"slapjack/store"
	"slapjack/views"
)

// Each answer is posted, stored, and then shown by a redirect that names it, so reloading a
// page never counts it twice.
const blackjackNote store.Note[lessons.Progress] = "blackjack"

func (s *Server) blackjackProgress(c echo.Context) (lessons.Progress, error) {
	chairs, err := s.chairs(c)
	if err != nil || chairs[0].ID == 0 {
		return lessons.Progress{}, err
	}
	return blackjackNote.Load(c.Request().Context(), s.store, chairs[0].ID)
}

func (s *Server) blackjackRecord(c echo.Context, thenPath string, change func(*lessons.Progress)) error {
	me, err := s.profile(c)
	if err != nil {
		return err
	}
	if _, err := blackjackNote.Update(c.Request().Context(), s.store, me.ID, change); err != nil {
		return err
	}
	return s.redirect(c, thenPath)
}

func (s *Server) blackjackCharts(c echo.Context) error {
	rules, err := solver.ParseRules(c.QueryParams())
	if err != nil {
		return badRequest(err.Error() + ".")
	}
	progress, err := s.blackjackProgress(c)
	if err != nil {
		return err
	}
	return s.page(c, http.StatusOK, views.BlackjackCharts(rules, progress))
}

func blackjackFindLesson(c echo.Context) (lessons.Lesson, error) {
	lesson, ok := lessons.Find(cmp.Or(lessons.ID(c.Param("lesson")), lessons.Rules))
	if !ok {
		return lesson, notFound("There is no such lesson", "The lessons are: rules, strategy, advanced.")
	}
	return lesson, nil
}

func (s *Server) blackjackLesson(c echo.Context) error {
	lesson, err := blackjackFindLesson(c)
	if err != nil {
		return err
	}
	answers, mark := lessons.Answers(word(c, "answers")), lessons.Mark{}
	if answers != "" {
		if mark, err = lesson.Quiz().Mark(answers); err != nil {
			return badRequest(err.Error() + ".")
		}
	}
	progress, err := s.blackjackProgress(c)
	if err != nil {
		return err
	}
	return s.page(c, http.StatusOK, views.BlackjackLesson(lesson, progress, answers, mark))
}

func (s *Server) blackjackMarkQuiz(c echo.Context) error {
	lesson, err := blackjackFindLesson(c)
	if err != nil {
		return err
	}
	var answers lessons.Answers
	for i := range lesson.Quiz() {
		answers += lessons.Answers(cmp.Or(word(c, fmt.Sprint("q", i+1)), lessons.Skipped))
	}
	mark, err := lesson.Quiz().Mark(answers)
	if err != nil {
		return badRequest(err.Error() + ".")
	}
	then := views.BlackjackLessonPath(lesson.ID) + "?answers=" + string(answers) + "#quiz"
	return s.blackjackRecord(c, then, func(p *lessons.Progress) { p.TookQuiz(lesson.ID, mark) })
}

// blackjackReadDrill reads the drill's table, and the hand that was answered if there is a play.
func blackjackReadDrill(c echo.Context) (views.BlackjackDrilling, error) {
	d := views.BlackjackDrilling{Played: solver.Play(word(c, "play"))}
	var ok bool
	if d.Table, ok = blackjack.FindTable(cmp.Or(game.Level(word(c, "table")), game.Medium)); !ok {
		return d, badRequest("table must be one of: easy, medium, hard.")
	}
	if d.Played == "" && c.Request().Method == http.MethodGet {
		return d, nil
	}
	q, err := solver.ParseQuery(url.Values{"hand": {c.FormValue("hand")}, "up": {c.FormValue("up")}})
	if err != nil {
		return d, badRequest(err.Error() + ".")
	}
	analysis, err := d.Table.Analyse(q.Situation)
	switch {
	case err != nil:
		return d, badRequest(err.Error() + ".")
	case len(q.Hand) != 2:
		return d, badRequest("The drill's hands have two cards.")
	case !slices.Contains(d.Table.Plays(q.Situation), d.Played):
		return d, badRequest("That play is not open to this hand.")
	}
	d.Last = &analysis
	return d, nil
}

func (s *Server) blackjackDrill(c echo.Context) error {
	d, err := blackjackReadDrill(c)
	if err != nil {
		return err
	}
	progress, err := s.blackjackProgress(c)
	if err != nil {
		return err
	}
	d.Next, d.Missed = progress.NextDrill(d.Table, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	return s.page(c, http.StatusOK, views.BlackjackDrill(d, progress))
}

func (s *Server) blackjackAnswerDrill(c echo.Context) error {
	d, err := blackjackReadDrill(c)
	if err != nil {
		return err
	}
	then := fmt.Sprintf("%s?table=%s&hand=%s&up=%s&play=%s#drill", views.BlackjackDrillPath, d.Table.Level, d.Last.Hand, d.Last.Up, d.Played)
	return s.blackjackRecord(c, then, func(p *lessons.Progress) {
		p.Drilled(lessons.NewDrill(d.Table.Level, d.Last.Situation), d.Played == d.Last.Options.Best())
	})
}

// blackjackReadCount reads the deal, which by default starts a new shoe, and any answer.
func blackjackReadCount(c echo.Context) (views.BlackjackCounting, error) {
	count := views.BlackjackCounting{Deal: lessons.Deal{Shoe: rand.Uint32(), Size: 10}}
	deal := &count.Deal
	if echo.QueryParamsBinder(c).Uint32("shoe", &deal.Shoe).Int("from", &deal.From).Int("size", &deal.Size).BindError() != nil {
		return count, badRequest("shoe, from and size must be whole numbers.")
	}
	if err := deal.Check(); err != nil {
		return count, badRequest(err.Error() + ".")
	}
	if count.Typed = blackjackEcho(c, "said"); count.Typed != "" || c.Request().Method == http.MethodPost {
		var err error
		if count.Said, err = lessons.ParseCount(count.Typed); err != nil {
			count.Problem = err.Error()
		}
		count.Answered = count.Problem == ""
	}
	return count, nil
}

func (s *Server) blackjackCounting(c echo.Context) error {
	count, err := blackjackReadCount(c)
	if err != nil {
		return err
	}
	progress, err := s.blackjackProgress(c)
	if err != nil {
		return err
	}
	status := http.StatusOK
	if count.Problem != "" {
		status = http.StatusBadRequest
	}
	return s.page(c, status, views.BlackjackCountingDrill(count, progress))
}

func (s *Server) blackjackAnswerCount(c echo.Context) error {
	count, err := blackjackReadCount(c)
	if err != nil {
		return err
	}
	if !count.Answered {
		return s.blackjackCounting(c)
	}
	_, _, after := count.Deal.Cards()
	then := views.BlackjackDealPath(count.Deal) + "&said=" + strconv.Itoa(count.Said)
	return s.blackjackRecord(c, then, func(p *lessons.Progress) { p.Counting.Add(count.Said == after.Running) })
}
