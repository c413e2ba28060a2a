package blackjack

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"slapjack/game/blackjack/lessons"
	"slapjack/game/blackjack/solver"
	"slapjack/game/phrase"
	"slapjack/handlers/internal/web"
	view "slapjack/views/blackjack"
)

func (r *Routes) charts(c echo.Context) error {
	rules, err := solver.ParseRules(c.QueryParams())
	if err != nil {
		return web.Mistaken(err)
	}
	progress, err := r.progress(c)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.ChartsPage(rules, progress))
}

func findLesson(c echo.Context) (lessons.Lesson, error) {
	lesson, ok := lessons.Find(cmp.Or(lessons.ID(c.Param("lesson")), lessons.Rules))
	if !ok {
		return lesson, web.NotFound("There is no such lesson", phrase.Of("The lessons are: rules, strategy, advanced."))
	}
	return lesson, nil
}

func (r *Routes) lesson(c echo.Context) error {
	lesson, err := findLesson(c)
	if err != nil {
		return err
	}
	answers, mark := lessons.Answers(web.Word(c, "answers")), lessons.Mark{}
	if answers != "" {
		mark, err = lesson.Quiz().Mark(answers)
		if err != nil {
			return web.Mistaken(err)
		}
	}
	progress, err := r.progress(c)
	if err != nil {
		return err
	}
	return r.Site.Page(c, http.StatusOK, view.LessonPage(lesson, progress, answers, mark))
}

func (r *Routes) markQuiz(c echo.Context) error {
	lesson, err := findLesson(c)
	if err != nil {
		return err
	}
	var answers lessons.Answers
	for i := range lesson.Quiz() {
		answers += lessons.Answers(cmp.Or(web.Word(c, fmt.Sprint("q", i+1)), lessons.Skipped))
	}
	mark, err := lesson.Quiz().Mark(answers)
	if err != nil {
		return web.Mistaken(err)
	}
	then := view.LessonPath(lesson.ID) + "?answers=" + string(answers) + "#quiz"
	return r.record(c, then, func(p *lessons.Progress) { p.TookQuiz(lesson.ID, mark) })
}
