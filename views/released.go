package views

import (
	"context"

	"github.com/a-h/templ"

	"slapjack/game"
	"slapjack/game/blackjack/lessons"
	"slapjack/game/blackjack/solver"
	"slapjack/game/checkers/board"
	"slapjack/game/checkers/engine"
	"slapjack/game/phrase"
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
	Form              = ui.Form
	Game              = felt.Game
	History           = history.History
	KeyAction         = ui.KeyAction
	Link              = ui.Link
	Ranking           = history.Ranking
	Replay            = history.Replay
	Site              = ui.Site
	Table             = felt.Table
)

type CheckersStudy struct {
	FEN      string
	Millis   int
	Fault    string
	Position board.Position
	Analysis engine.Analysis
}

type Invitation struct {
	URL          string
	LoopbackOnly bool
}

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

func WithSite(ctx context.Context, s *Site) context.Context { return ui.WithSite(ctx, s) }
func ProfilePath(name string) string                        { return ui.ProfilePath(name) }
func Problem(status int, title, detail string) templ.Component {
	return ui.Problem(status, phrase.Literal(title), phrase.Literal(detail))
}
func SeatName(g store.Game, seat game.Seat) string { return ui.SeatName(g, seat) }
func Reason(g store.Game) string                   { return ui.Reason(g) }
func Rivals(g store.Game, me game.Seat) string     { return ui.Rivals(g, me) }
func GameName(games []*Game, id game.ID) string {
	return phrase.English.Word(felt.Games(games).Name(id))
}
func Fragment(t Table) templ.Component { return felt.Fragment(t) }
func Home(games []*Game, inProgress []Table) templ.Component {
	return home.Page(games, home.Waiting{Games: games, Tables: inProgress})
}
func RulesPage(g *Game) templ.Component { return setup.Page(g, setup.Form{}) }

func TablePage(t Table, invite Invitation) templ.Component {
	return table.Page(t, ui.Invitation{URL: invite.URL, LoopbackOnly: invite.LoopbackOnly})
}

func AccountPage(f Form, done string) templ.Component { return account.Page(f, phrase.Literal(done)) }
func NamePage(f Form) templ.Component                 { return account.NamePage(f) }
func SignInPage(f Form) templ.Component               { return account.SignInPage(f) }
func SignUpPage(f Form) templ.Component               { return account.SignUpPage(f) }
func StoredSettingsPage(saved bool) templ.Component {
	return account.SettingsPage(account.Preferences{Saved: saved})
}

func SettingsPage(s store.Settings, faults map[string]string, saved bool) templ.Component {
	return account.SettingsPage(account.Preferences{Form: Form{Errors: faults}, Typed: &s, Saved: saved})
}

func GuestGamesPage(f Form, guests []store.Listing, onward string) templ.Component {
	return account.GuestGamesPage(f, guests, nil, onward)
}

func HistoryPage(h History) templ.Component { return history.Page(h) }
func HistoryRows(h History) templ.Component { return history.Rows(h) }
func ReplayPage(r Replay) templ.Component   { return history.ReplayPage(r) }
func ReplayStep(r Replay) templ.Component   { return history.ReplayStep(r) }
func RivalFilter(p store.Player) string     { return history.RivalFilter(p) }

func LeaderboardPage(games []*Game, current *Game, rankings []Ranking) templ.Component {
	return history.LeaderboardPage(games, current, rankings)
}

func ProfilePage(p store.Player, s store.Summary, games []*Game) templ.Component {
	return history.ProfilePage(p, s, games)
}

func CheckersAnalysis(s *CheckersStudy) templ.Component {
	return checkers.AnalysisPage(&checkers.Study{FEN: s.FEN, Millis: s.Millis, Fault: phrase.Literal(s.Fault), Line: board.NewGame(s.Position), Analysis: s.Analysis})
}

func CheckersImportForm(pasted, fault string) templ.Component {
	return checkers.ImportForm(pasted, phrase.Literal(fault))
}
func CheckersImportedPage(i CheckersImported) templ.Component { return checkers.ImportedPage(i) }
func CheckersImportedStep(i CheckersImported) templ.Component { return checkers.ImportedStep(i) }

func BlackjackHome() templ.Component                     { return blackjack.HomePage() }
func BlackjackSolver(s BlackjackSolving) templ.Component { return blackjack.SolverPage(s) }
func BlackjackCharts(r solver.Rules, p lessons.Progress) templ.Component {
	return blackjack.ChartsPage(r, p)
}
func BlackjackDrill(d BlackjackDrilling, p lessons.Progress) templ.Component {
	return blackjack.DrillPage(d, p)
}
func BlackjackDealPath(d lessons.Deal) string  { return blackjack.DealPath(d) }
func BlackjackLessonPath(id lessons.ID) string { return blackjack.LessonPath(id) }

func BlackjackCountingDrill(c BlackjackCounting, p lessons.Progress) templ.Component {
	return blackjack.CountingPage(c, p)
}

func BlackjackLesson(l lessons.Lesson, p lessons.Progress, answers lessons.Answers, mark lessons.Mark) templ.Component {
	return blackjack.LessonPage(l, p, answers, mark)
}
