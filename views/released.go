package views

import (
	"context"

	"github.com/a-h/templ"

	"slapjack/game"
	"slapjack/game/blackjack/lessons"
	"slapjack/game/blackjack/solver"
	"slapjack/store"
	"slapjack/views/account"
	"slapjack/views/blackjack"
	"slapjack/views/checkers"
	"slapjack/views/history"
	"slapjack/views/home"
	"slapjack/views/lucky7"
	"slapjack/views/memory"
	"slapjack/views/slapjack"
	"slapjack/views/table"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
	"slapjack/views/ui/setup"
)

type (
	BlackjackCounting = blackjack.Counting
	BlackjackDrilling = blackjack.Drilling
	BlackjackSolving  = blackjack.Solving
	CheckersImported  = checkers.Imported
	CheckersStudy     = checkers.Study
	Form              = ui.Form
	Game              = felt.Game
	History           = history.History
	Invitation        = table.Invitation
	KeyAction         = ui.KeyAction
	Link              = ui.Link
	Ranking           = history.Ranking
	Replay            = history.Replay
	Site              = ui.Site
	Table             = felt.Table
)

const (
	BlackjackChartsPath   = blackjack.ChartsPath
	BlackjackCountingPath = blackjack.CountingPath
	BlackjackDrillPath    = blackjack.DrillPath
	BlackjackHomePath     = blackjack.HomePath
	BlackjackLearnPath    = blackjack.LearnPath
	BlackjackSolverPath   = blackjack.SolverPath
	CheckersAnalysisPath  = checkers.AnalysisPath
	CheckersImportPath    = checkers.ImportPath
	RivalPrefix           = history.RivalPrefix
)

var (
	SlapJack, Lucky7, Checkers, Memory, Blackjack = slapjack.Game, lucky7.Game, checkers.Game, memory.Game, blackjack.Game
	ThemeChoice, SoundChoice, DeckChoice          = account.ThemeChoice, account.SoundChoice, account.DeckChoice
	BindableKeys, KeyActions, Outcomes            = account.BindableKeys, ui.KeyActions, history.Outcomes
)

type component = templ.Component

func WithSite(ctx context.Context, s *Site) context.Context { return ui.WithSite(ctx, s) }
func ProfilePath(name string) string                        { return ui.ProfilePath(name) }
func Problem(status int, title, detail string) component    { return ui.Problem(status, title, detail) }
func SeatName(g store.Game, seat game.Seat) string          { return ui.SeatName(g, seat) }
func Reason(g store.Game) string                            { return ui.Reason(g) }
func Rivals(g store.Game, me game.Seat) string              { return ui.Rivals(g, me) }
func GameName(games []*Game, id game.ID) string             { return felt.Games(games).Name(id) }
func Fragment(t Table) component                            { return felt.Fragment(t) }
func TablePage(t Table, invite Invitation) component        { return table.Page(t, invite) }
func Home(games []*Game, inProgress []Table) component      { return home.Page(games, inProgress) }
func RulesPage(g *Game) component                           { return setup.Page(g, setup.Form{}) }

func AccountPage(f Form, done string) component { return account.Page(f, done) }
func NamePage(f Form) component                 { return account.NamePage(f) }
func SignInPage(f Form) component               { return account.SignInPage(f) }
func SignUpPage(f Form) component               { return account.SignUpPage(f) }
func StoredSettingsPage(saved bool) component {
	return account.SettingsPage(account.Preferences{Saved: saved})
}

func SettingsPage(s store.Settings, faults map[string]string, saved bool) component {
	return account.SettingsPage(account.Preferences{Form: Form{Errors: faults}, Typed: &s, Saved: saved})
}

func GuestGamesPage(f Form, guests []store.Listing, onward string) component {
	return account.GuestGamesPage(f, guests, nil, onward)
}

func HistoryPage(h History) component   { return history.Page(h) }
func HistoryRows(h History) component   { return history.Rows(h) }
func ReplayPage(r Replay) component     { return history.ReplayPage(r) }
func ReplayStep(r Replay) component     { return history.ReplayStep(r) }
func RivalFilter(p store.Player) string { return history.RivalFilter(p) }

func LeaderboardPage(games []*Game, current *Game, rankings []Ranking) component {
	return history.LeaderboardPage(games, current, rankings)
}

func ProfilePage(p store.Player, s store.Summary, games []*Game) component {
	return history.ProfilePage(p, s, games)
}

func CheckersAnalysis(s *CheckersStudy) component       { return checkers.AnalysisPage(s) }
func CheckersImportForm(pasted, fault string) component { return checkers.ImportForm(pasted, fault) }
func CheckersImportedPage(i CheckersImported) component { return checkers.ImportedPage(i) }
func CheckersImportedStep(i CheckersImported) component { return checkers.ImportedStep(i) }

func BlackjackHome() component                                     { return blackjack.HomePage() }
func BlackjackSolver(s BlackjackSolving) component                 { return blackjack.SolverPage(s) }
func BlackjackCharts(r solver.Rules, p lessons.Progress) component { return blackjack.ChartsPage(r, p) }
func BlackjackDrill(d BlackjackDrilling, p lessons.Progress) component {
	return blackjack.DrillPage(d, p)
}
func BlackjackDealPath(d lessons.Deal) string  { return blackjack.DealPath(d) }
func BlackjackLessonPath(id lessons.ID) string { return blackjack.LessonPath(id) }

func BlackjackCountingDrill(c BlackjackCounting, p lessons.Progress) component {
	return blackjack.CountingPage(c, p)
}

func BlackjackLesson(l lessons.Lesson, p lessons.Progress, answers lessons.Answers, mark lessons.Mark) component {
	return blackjack.LessonPage(l, p, answers, mark)
}
