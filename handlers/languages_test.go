package handlers_test

import (
	"bytes"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

const accepts = "Accept-Language"

func speaker(s *sitetest.Site, code string) *sitetest.Visitor {
	v := s.Visitor()
	v.Post("/language", "language", code).Location()
	return v
}

func TestTheBrowserChoosesUntilThePlayerDoes(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	v := s.Visitor()
	v.Get("/", accepts, "es-MX,en;q=0.5").WantAttr("html", "lang", "es").WantText("main", "Elige un juego")
	v.Get("/nowhere", accepts, "de").WantStatus(http.StatusNotFound).WantText("h1", "Diese Seite gibt es nicht")

	const page = "/blackjack/solver?hand=T%2C6&up=T"
	if next := v.Submit(v.Get(page), "#language", "language", "de").Location(); next != page {
		t.Errorf("the switch leads to %s", next)
	}
	v.Get(page, accepts, "es").WantText("main", "Ziehen: harte 16 gegen eine 10", "−0,5")
	v.Post("/language", "language", "tlh").WantStatus(http.StatusBadRequest).WantText("#problem", "en, es, de")
	for _, elsewhere := range []string{"//example.org", `/\example.org`, "https://example.org", "/\t/example.org"} {
		if next := v.Post("/language", "language", "de", "next", elsewhere).Location(); next != "/" {
			t.Errorf("%q leads to %s", elsewhere, next)
		}
	}
}

func TestAChoiceFollowsTheAccountAndItsMoves(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	first := speaker(s, "es").SignUpAs("Ada")
	second := s.Visitor()
	second.SignInAs("Ada")
	table := second.Sit()
	second.Get(table, accepts, "de").WantAttr("html", "lang", "es")
	second.Play(table, "1 play").WantText("#message", "Le toca a Jugador 2.")

	second.Post("/language", "language", "en").Location()
	first.Get("/").WantAttr("html", "lang", "en")
}

func TestOneTableSpeaksToEachInTheirOwn(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, bo := speaker(s, "es").SignUpAs("Ada"), speaker(s, "de").SignUpAs("Bo")
		table := ada.Pair(bo)
		bos, spanish, english := bo.Watch(table), s.Visitor().Watch(table, accepts, "es"), s.Visitor().Watch(table)
		ada.Play(table, "1 play").WantText("#message", "Le toca a Bo.").WantText(`[data-seat="1"]`, "25 cartas")
		sitetest.Wait(time.Second)
		bos.Latest().WantText("#message", "Bo ist dran.").WantText(`[data-seat="1"]`, "25 Karten")
		spanish.Latest().WantText("#message", "Le toca a Bo.")
		english.Latest().WantText("#message", "It is Bo's turn.")

		bo.Play(table, "2 resign")
		s.Restart()
		ada.Get("/history").WantText(".history", "Ganada", "Bo abandonó.", "1 ene 2000")
		bo.Get("/history").WantText(".history", "Verloren", "Bo hat aufgegeben.", "1. Jan. 2000")
	})
}

func TestASharedScreenSpeaksTheRoomsLanguage(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, guest, television := speaker(s, "de"), speaker(s, "es"), s.Visitor()
		room := host.Post("/rooms", "sit", "yes", "name", "Ada").Location()
		guest.Post(room+"/join", "name", "Bo").Location()
		guest.Get(room).WantText("#roster", "2 jugadores")
		television.Get(room+"/screen").WantAttr("html", "lang", "de").WantText("#roster", "2 Spieler")
		television.Get("/").WantAttr("html", "lang", "en")

		guest.Post(room+"/language", "language", "es").WantStatus(http.StatusForbidden)
		host.Submit(host.Get(room+"/screen"), "#language", "language", "es").Location()
		host.Post(room+"/play", "game", "slapjack").Location()
		s.Restart()
		table := television.Get(room+"/screen").WantAttr("html", "lang", "es").AttrOf("#moves", "data-table")
		pushes := television.Subscribe(table + "/events?view=screen")
		sitetest.Wait(time.Second)
		pushes.Latest().WantText(`[data-seat="1"]`, "cartas")
		host.Get(room).WantAttr("html", "lang", "de")
	})
}

func TestWhatProgramsReadStaysTheSame(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		read := func(language, path string, headers ...string) []byte {
			answer := v.Open(http.MethodGet, path, "", append(headers, accepts, language)...)
			defer answer.Body.Close()
			var body bytes.Buffer
			_, err := body.ReadFrom(answer.Body)
			s.Must(err)
			return body.Bytes()
		}
		markup := regexp.MustCompile(`\b(data-[\w-]+|name|value|href|id)="[^"]*"`)
		forPrograms := func(page []byte) []string {
			return slices.DeleteFunc(markup.FindAllString(string(page), -1), func(a string) bool { return strings.HasPrefix(a, "data-confirm") })
		}
		for game, move := range map[string]string{"slapjack": "1 play", "lucky7": "1 start", "checkers": "1 move 11-15", "memory": "1 flip 0", "blackjack": "1 bet 10"} {
			table := v.Sit("game", game)
			v.Play(table, move)
			if english, german := forPrograms(read("en", table, "HX-Request", "true")), forPrograms(read("de", table, "HX-Request", "true")); !slices.Equal(english, german) {
				t.Errorf("%s has\n%v in English, and\n%v in German", game, english, german)
			}
			if game == "checkers" {
				v.Play(table, "2 resign")
			}
		}
		replay := v.Get("/history").AttrOf(`.history a[href^="/games/"]`, "href")
		for _, path := range []string{"/history.csv", replay + "/pdn", "/blackjack/solver?hand=T,6&up=T", "/blackjack/solver?hand=Z", "/checkers/analysis?fen=B"} {
			if english, german := read("en", path, "Accept", "application/json"), read("de", path, "Accept", "application/json"); !bytes.Equal(english, german) {
				t.Errorf("%s is\n%s in English, and\n%s in German", path, english, german)
			}
		}
	})
}

func TestBrowserFitsEachLanguage(t *testing.T) {
	t.Parallel()
	url := sitetest.New(t).Listen()
	p := browsertest.Open(t)
	for code, turn := range map[string]string{"es": "Le toca a Jugador 2.", "de": "Spieler 2 ist dran."} {
		p.Go(url)
		p.Follow(`#language [value="` + code + `"]`)
		p.Audit(code + "-home")
		p.Follow(`.hero [value="here"]`)
		p.Press("KeyQ")
		p.WaitText("#message", turn)
		p.Audit(code + "-slapjack")
		for game, opponent := range map[string]string{"lucky7": "online", "checkers": "bot", "memory": "here", "blackjack": "none"} {
			p.Go(url + "/rules/" + game)
			p.Follow(`.hero [value="` + opponent + `"]`)
			p.Audit(code + "-" + game)
		}
	}
}
