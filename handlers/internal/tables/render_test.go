package tables_test

import (
	"bytes"
	"context"
	"path"
	"testing"

	"slapjack/game"
	"slapjack/game/table"
	"slapjack/handlers/internal/sitetest"
	"slapjack/views/slapjack"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// BenchmarkDrawAMove draws a card of SlapJack for both players, and writes what each lacks.
func BenchmarkDrawAMove(b *testing.B) {
	s := sitetest.New(b)
	players := []*sitetest.Visitor{s.Visitor(), s.Visitor()}
	at := players[0].Pair(players[1])
	t, _ := s.Lobby.Find(table.Code(path.Base(at)))
	var moves [2]*table.Snapshot
	for i, line := range []string{"1 play", "2 play"} {
		players[i].Play(at, line)
		var err error
		moves[i], err = t.Look("")
		s.Must(err)
	}
	ctx := ui.WithSite(context.Background(), &ui.Site{})
	var drawings [2]felt.Drawing
	var html bytes.Buffer
	b.ReportAllocs()
	for version := int64(1); b.Loop(); version++ {
		snapshot := moves[version%2]
		snapshot.Version = version
		for i := range drawings {
			snapshot.Mine = append(snapshot.Mine[:0], game.Seat(i+1))
			s.Must(drawings[i].Draw(ctx, felt.Fragment(felt.Games{slapjack.Game}.Live(snapshot)), version, []*felt.Drawing{&drawings[1-i]}))
			html.Reset()
			drawings[i].Update(&html, version-1)
		}
	}
}
