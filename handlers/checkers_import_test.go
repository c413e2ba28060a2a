package handlers

import (
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"

	"slapjack/game/checkers/pdn"
)

const checkersSamplePDN = `[Event "Club night"]
[Black "José <b>{1}</b>"]
[White "Zoë"]
1. 11-15 22-18 {The Single Corner.} 2. 15x22 25x18 1/2-1/2

[FEN "B:W15,24:B10"]
1. 10x28 1-0
`

// checkersSend posts the import form as a browser does, with both its fields.
func (v *visitor) checkersSend(pasted, file string, headers ...string) answer {
	v.Helper()
	var body strings.Builder
	w := multipart.NewWriter(&body)
	v.must(w.WriteField("pdn", pasted))
	name := "games.pdn"
	if file == "" {
		name = ""
	}
	part, err := w.CreateFormFile("pdn", name)
	v.must(err)
	_, err = part.Write([]byte(file))
	v.must(err)
	v.must(w.Close())
	return v.request(http.MethodPost, "/checkers/import", body.String(), append(headers, "Content-Type", w.FormDataContentType())...)
}

func TestCheckersImportAsJSON(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		latin1 := strings.NewReplacer("é", "\xe9", "ë", "\xeb", "\n", "\r\n").Replace(checkersSamplePDN)
		for _, a := range []answer{
			v.request(http.MethodPost, "/checkers/import", form("pdn", checkersSamplePDN), "Accept", "application/json"),
			v.checkersSend(checkersSamplePDN, "", "Accept", "application/json"),
			v.checkersSend("left over from before", latin1, "Accept", "application/json"),
		} {
			games := checkersJSON[map[string][]checkersImportedGame](a.wantStatus(http.StatusOK))["games"]
			if len(games) != 2 || len(games[0].Moves) != 4 || games[0].Tags["White"] != "Zoë" || games[0].Result != pdn.Drawn ||
				!slices.Equal(games[1].Moves, []string{"10x19x28"}) || games[1].FEN != "W:W:B28" {
				t.Fatal(a.body)
			}
		}
		fault := v.checkersSend("", checkersSamplePDN+"1. 9-13 2. 9-13", "Accept", "application/json").wantStatus(http.StatusBadRequest)
		if !strings.Contains(checkersJSON[map[string]string](fault)["error"], "Game 3, move 2 (line 8): 9-13 is illegal") {
			t.Fatal(fault.body)
		}
	})
}

func TestCheckersImportStepsThroughGames(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		first := v.checkersSend(strings.Repeat(checkersSamplePDN, 30), "").location()
		page := v.get(first+"?step=2").wantText("h1", "José <b>{1}</b> v Zoë").wantText(`[data-seat="1"] b`, "José <b>{1}</b>").
			wantText("#message", "White moved 22 to 18.").wantText("#ck-comment", "The Single Corner.").wantCount("#ck-games tbody tr", 50)
		v.get(page.attr("#next", "href"), "HX-Request", "true").wantText("#ck-moves", "15x22").wantCount("h1", 0)
		v.get(first+"?step=99").wantText("#message", "Drawn.").wantAttr("#slider", "value", "4")
		v.get(page.attr("[rel=next]", "href")).wantText(".replay > p", "Game 51 of 60").wantCount("#ck-games tbody tr", 10)
		v.get(first + "00").wantStatus(http.StatusNotFound)
		v.get(first + "?step=x").wantStatus(http.StatusBadRequest)

		s.restart()
		v.get(first).wantStatus(http.StatusNotFound).wantText(".error", "import them again")
	})
}

func TestCheckersImportKeepsFaultyText(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		const pasted = "\n1. 9-13 </textarea>\n"
		if kept := v.checkersSend(pasted, "").wantStatus(http.StatusBadRequest).wantText(".error", "line 2").Find("textarea").Text(); kept != pasted {
			t.Fatalf("the form holds %q", kept)
		}
		v.checkersSend("", "").wantStatus(http.StatusBadRequest).wantText(".error", "Paste some PDN")
	})
}

func TestCheckersImportTakesTwoMegabytesAndNoMore(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		// Each line break is three bytes in a plain form.
		full := "9-13" + strings.Repeat("\n", pdn.MaxSize-4)
		v.post("/checkers/import", "pdn", full).location()
		v.checkersSend("", full+" ").wantStatus(http.StatusRequestEntityTooLarge).wantText(".error", "2 MB")
	})
}

func TestCheckersShelfDropsWhatWasUsedLongestAgo(t *testing.T) {
	shelf, games := newCheckersShelf(), make([]pdn.Game, 1)
	used, unused := shelf.put(games, checkersShelfBytes/2), shelf.put(games, checkersShelfBytes/2)
	shelf.get(used)
	latest := shelf.put(games, 1)
	if shelf.get(unused) != nil || shelf.get(used) == nil || shelf.get(latest) == nil {
		t.Fatal("the wrong import was dropped")
	}
}
