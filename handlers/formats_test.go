package handlers_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

// The dump was taken from a running server, with moves still in its journal. It is never edited:
// whatever a later version changes, it must open with all of this in it.
func TestADatabaseOfFormat1OpensWhole(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Stop()
		s.Dir = s.TempDir()
		dump, err := os.ReadFile("testdata/format1.sql")
		s.Must(err)
		db, err := sql.Open("sqlite", filepath.Join(s.Dir, store.FileName))
		s.Must(err)
		_, err = db.Exec(string(dump))
		s.Must(err)
		s.Must(db.Close())
		s.Start()

		v := s.Visitor()
		for path, message := range map[string]string{
			"/t/AD36QJDT": "Ace of diamonds. It is Zoë's turn.",
			"/t/3XNFDHPE": "Black jumped 15 to 22, taking 18. Zoë (White) must capture.",
			"/t/MCA7WYQC": "Card 6 is the 7 of hearts.",
			"/t/H3PNFKGJ": "The dealer draws a 6: hard 17. You lose 50.",
			"/t/MTFXTFA4": "10 of hearts.",
		} {
			v.Get(path, "Cookie", "slapjack=09mMlxelZVGADhq_-DcvY_4AvDaorcM7sH6O9gZoxdM").WantText("#message", message).WantText(`[data-seat="1"]`, "Ada").WantCount(`#table[data-mine^="1"]`, 1)
		}

		v.SignInAs("Ada").Location()
		history := v.Get("/history").WantAttr("html", "data-theme", "dark").WantText("#rivals", "Zoë", "Ben").WantText("#figures", "1662?")
		replays := history.WantCount("[data-result]", 6).Find("[data-result] a")
		for i, message := range []string{
			"Ada cashed out 50 chips down after 1 round.",
			"Ada wins! Zoë resigned.",
			"Ada wins! Zoë resigned.",
			"Ada wins! Zoë resigned.",
			"Ada wins! Zoë resigned.",
			"Ada wins! Ben resigned.",
		} {
			v.Get(replays.Eq(i).AttrOr("href", "")+"?step=9999").WantText("#message", message)
		}
	}, sitetest.WithOldSentences)
}
