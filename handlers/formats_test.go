package handlers

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"slapjack/store"
)

// The dump was taken from a running server, with moves still in its journal. It is never edited:
// whatever a later version changes, it must open with all of this in it.
func TestADatabaseOfFormat1OpensWhole(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		s.stop()
		s.dir = s.TempDir()
		dump, err := os.ReadFile("testdata/format1.sql")
		s.must(err)
		db, err := sql.Open("sqlite", filepath.Join(s.dir, store.FileName))
		s.must(err)
		_, err = db.Exec(string(dump))
		s.must(err)
		s.must(db.Close())
		s.start()

		v := s.visitor()
		for path, message := range map[string]string{
			"/t/AD36QJDT": "Ace of diamonds. It is Zoë's turn.",
			"/t/3XNFDHPE": "Black jumped 15 to 22, taking 18. Zoë (White) must capture.",
			"/t/MCA7WYQC": "Card 6 is the 7 of hearts.",
			"/t/H3PNFKGJ": "The dealer draws a 6: hard 17. You lose 50.",
			"/t/MTFXTFA4": "10 of hearts.",
		} {
			v.get(path, "Cookie", "slapjack=09mMlxelZVGADhq_-DcvY_4AvDaorcM7sH6O9gZoxdM").wantText("#message", message).wantText(`[data-seat="1"]`, "Ada").wantCount(`#table[data-mine^="1"]`, 1)
		}

		v.signInAs("Ada").location()
		history := v.get("/history").wantAttr("html", "data-theme", "dark").wantText("#rivals", "Zoë", "Ben").wantText("#figures", "1662?")
		replays := history.wantCount("[data-result]", 6).Find("[data-result] a")
		for i, message := range []string{
			"Ada cashed out 50 chips down after 1 round.",
			"Ada wins! Zoë resigned.",
			"Ada wins! Zoë resigned.",
			"Ada wins! Zoë resigned.",
			"Ada wins! Zoë resigned.",
			"Ada wins! Ben resigned.",
		} {
			v.get(replays.Eq(i).AttrOr("href", "")+"?step=9999").wantText("#message", message)
		}
	})
}
