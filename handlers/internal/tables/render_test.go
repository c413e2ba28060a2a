package tables_test

import (
	"bytes"
	"context"
	"path"
	"testing"

	"slapjack/game/table"
	"slapjack/handlers/internal/sitetest"
	"slapjack/views/locale"
	"slapjack/views/slapjack"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// BenchmarkRenderAMove is a snapshot of SlapJack between two devices, and its fragment.
func BenchmarkRenderAMove(b *testing.B) {
	s := sitetest.New(b)
	v := s.Visitor()
	at := v.Pair(s.Visitor())
	v.Play(at, "1 play")
	t, _ := s.Lobby.Find(table.Code(path.Base(at)))
	for _, l := range locale.Languages {
		b.Run(l.Code, func(b *testing.B) {
			reader := &ui.Site{Language: l}
			var html bytes.Buffer
			for b.Loop() {
				html.Reset()
				snapshot, err := t.Look("")
				if err != nil {
					b.Fatal(err)
				}
				snapshot.Mine = append(snapshot.Mine, 1)
				if err := felt.Fragment(felt.Table{Snapshot: snapshot, Game: slapjack.Game}).Render(ui.WithSite(context.Background(), reader), &html); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
