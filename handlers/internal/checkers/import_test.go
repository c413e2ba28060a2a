package checkers_test

import (
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"

	"slapjack/game/checkers/pdn"
	"slapjack/handlers/internal/sitetest"
)

const samplePDN = `[Event "Club derby"]
[Black "José <b>{1}</b>"]
[White "Zoë"]
1. 11-15 22-18 {The Single Corner.} 2. 15x22 25x18 1/2-1/2

[FEN "B:W15,24:B10"]
1. 10x28 1-0
`

type importedGame struct {
	Tags   map[string]string
	Moves  []string
	FEN    string
	Result pdn.Result
}

// upload posts the import form as a browser does, with both its fields.
func upload(v *sitetest.Visitor, pasted, file string, headers ...string) sitetest.Answer {
	v.Helper()
	var body strings.Builder
	w := multipart.NewWriter(&body)
	v.Must(w.WriteField("pdn", pasted))
	name := "games.pdn"
	if file == "" {
		name = ""
	}
	part, err := w.CreateFormFile("pdn", name)
	v.Must(err)
	_, err = part.Write([]byte(file))
	v.Must(err)
	v.Must(w.Close())
	return v.Request(http.MethodPost, "/checkers/import", body.String(), append(headers, "Content-Type", w.FormDataContentType())...)
}

func TestImportAsJSON(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		latin1 := strings.NewReplacer("é", "\xe9", "ë", "\xeb", "\n", "\r\n").Replace(samplePDN)
		for _, a := range []sitetest.Answer{
			v.Request(http.MethodPost, "/checkers/import", sitetest.Form("pdn", samplePDN), "Accept", "application/json"),
			upload(v, samplePDN, "", "Accept", "application/json"),
			upload(v, "left over from before", latin1, "Accept", "application/json"),
		} {
			games := sitetest.JSON[map[string][]importedGame](a.WantStatus(http.StatusOK))["games"]
			if len(games) != 2 || len(games[0].Moves) != 4 || games[0].Tags["White"] != "Zoë" || games[0].Result != pdn.Drawn ||
				!slices.Equal(games[1].Moves, []string{"10x19x28"}) || games[1].FEN != "W:W:B28" {
				t.Fatal(a.Body)
			}
		}
		fault := upload(v, "", samplePDN+"1. 9-13 2. 9-13", "Accept", "application/json").WantStatus(http.StatusBadRequest)
		if !strings.Contains(sitetest.JSON[map[string]string](fault)["error"], "Game 3, move 2 (line 8): 9-13 is illegal") {
			t.Fatal(fault.Body)
		}
	})
}

func TestImportStepsThroughGames(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		first := upload(v, strings.Repeat(samplePDN, 30), "").Location()
		page := v.Get(first+"?step=2").WantText("h1", "José <b>{1}</b> v Zoë").WantText(`[data-seat="1"] b`, "José <b>{1}</b>").
			WantText("#message", "White moved 22 to 18.").WantText("#ck-comment", "The Single Corner.").WantCount("#ck-games tbody tr", 50)
		v.Get(page.AttrOf("#next", "href"), "HX-Request", "true").WantText("#ck-moves", "15x22").WantCount("h1", 0)
		v.Get(first+"?step=99").WantText("#message", "Drawn.").WantAttr("#slider", "value", "4")
		v.Get(page.AttrOf("[rel=next]", "href")).WantText(".replay > p", "Game 51 of 60").WantCount("#ck-games tbody tr", 10)
		v.Get(first + "00").WantStatus(http.StatusNotFound)
		v.Get(first + "?step=x").WantStatus(http.StatusBadRequest)

		s.Restart()
		v.Get(first).WantStatus(http.StatusNotFound).WantText(".error", "import them again")
	})
}

func TestImportKeepsTheGoodGamesAndListsTheRest(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		const file = "1. 9-13 <b> 1-0\n" + samplePDN
		v.Get(upload(v, "", file).Location()).WantText("#ck-skipped[open]", "1 game could not be read", `Game 1, move 1 (line 1): "<b>" is not a move`).
			WantText(".replay > p", "Game 2 of 3").WantCount("#ck-games tbody tr", 2)

		type answer struct {
			Games   []importedGame
			Skipped []struct {
				Game  int
				Error string
			}
		}
		skipping := func(text string) sitetest.Answer {
			return v.Request(http.MethodPost, "/checkers/import", sitetest.Form("pdn", text, "skip", "on"), "Accept", "application/json")
		}
		if a := sitetest.JSON[answer](skipping(file).WantStatus(http.StatusOK)); len(a.Games) != 2 || len(a.Skipped) != 1 || a.Skipped[0].Game != 1 || !strings.Contains(a.Skipped[0].Error, "not a move") {
			t.Errorf("%+v", a)
		}
		skipping(samplePDN).WantText("body", `"skipped":[]`)
		skipping("9-1").WantStatus(http.StatusBadRequest).WantText("body", `{"error":"Game 1`, `"games":[],"skipped":[{"game":1`)
	})
}

func TestImportKeepsFaultyText(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		const pasted = "\n1. 9-13 </textarea>\n"
		if kept := upload(v, pasted, "").WantStatus(http.StatusBadRequest).WantText(".error", "line 2").Find("textarea").Text(); kept != pasted {
			t.Fatalf("the form holds %q", kept)
		}
		upload(v, "", "").WantStatus(http.StatusBadRequest).WantText(".error", "Paste some PDN")
	})
}

func TestImportTakesTwoMegabytesAndNoMore(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		// Each line break is three bytes in a plain form.
		full := "9-13" + strings.Repeat("\n", pdn.MaxSize-4)
		v.Post("/checkers/import", "pdn", full).Location()
		upload(v, "", full+" ").WantStatus(http.StatusRequestEntityTooLarge).WantText(".error", "2 MB")
	})
}
