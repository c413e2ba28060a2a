package tables_test

import (
	_ "embed"
	"fmt"
	"testing"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

//go:embed testdata/hand.js
var drawnHand string

func TestBrowserReadsGesturesFromLandmarks(t *testing.T) {
	t.Parallel()
	p := browsertest.Open(t)
	p.Go(sitetest.New(t).Listen())
	p.Run(drawnHand + "; void 0")
	const rest, down, up = `[500, {}]`, `[200, {y: 0.7}], [400, {}]`, `[300, {y: 0.25}]`
	for _, c := range []struct {
		name, hands string
		players     int
		want        string
	}{
		{"a swing", `[` + rest + `,` + down + `]`, 1, "1 slap"},
		{"a swing that is only just fast enough", `[` + rest + `, [420, {y: 0.75}], [400, {}]]`, 1, "1 slap"},
		{"a swing that is too slow", `[` + rest + `, [520, {y: 0.75}], [400, {}]]`, 1, ""},
		{"a short tap", `[` + rest + `, [100, {y: 0.5}], [400, {}]]`, 1, ""},
		{"a swing lost in a blur", `[` + rest + `, [150, {y: 0.7, shape: ""}], [400, {shape: "open"}]]`, 1, "1 slap"},
		{"two swings", `[` + rest + `,` + down + `,` + up + `,` + down + `]`, 1, "1 slap,1 slap"},
		{"on down without drawing back", `[[0, {y: 0.1}], ` + rest + `, [150, {y: 0.5}], [400, {}], [150, {y: 0.9}], [400, {}]]`, 1, "1 slap"},
		{"a fist coming down", `[[500, {shape: "fist"}],` + down + `]`, 1, ""},
		{"two thrusts", `[` + rest + `, [200, {size: 0.35}], [600, {}], [300, {size: 0.2}], [200, {size: 0.35}], [300, {}]]`, 1, "1 slap,1 slap"},
		{"leaning in", `[` + rest + `, [1500, {size: 0.4}]]`, 1, ""},
		{"coming in from above", `[[0, {y: -0.2}], [400, {y: 0.7}], [600, {}]]`, 1, ""},
		{"dropping out", `[` + rest + `, [400, {y: 1.3}]]`, 1, ""},
		{"gone, and back lower down", `[` + rest + `, [600, {y: 0.7, shape: ""}], [400, {shape: "open"}]]`, 1, ""},
		{"the other hand taking over", `[[0, {x: 0.2}], ` + rest + `, [0, {x: 0.8, y: 0.7}], ` + rest + `]`, 1, ""},
		{"both hands at once", `[[0, {x: 0.3}],` + rest + `,` + down + `], [[0, {x: 0.7}],` + rest + `,` + down + `]`, 1, "1 slap"},
		{"two players", `[[0, {x: 0.3}], [800, {}],` + down + `], [[0, {x: 0.7}],` + rest + `,` + down + `]`, 2, "2 slap,1 slap"},
		{"a fist that points", `[[500, {shape: "fist"}], [900, {shape: "point"}], [400, {shape: "fist"}], [400, {shape: "point"}]]`, 1, "1 play,1 play"},
		{"an open hand that points", `[` + rest + `, [900, {shape: "point"}]]`, 1, ""},
		{"a thumb held up", `[[2500, {shape: "thumb"}]]`, 1, "1 thumb"},
		{"a thumb flicked up", `[[400, {shape: "thumb"}], [400, {shape: "fist"}], [400, {shape: "thumb"}]]`, 1, ""},
	} {
		for _, rate := range []int{8, 15, 30, 60} {
			script := fmt.Sprintf(`act(%d, %d, %s).then((all) => all.map((a) => a.player + " " + a.kind).join())`, c.players, rate, c.hands)
			if got := browsertest.Eval[string](p, script); got != c.want {
				t.Errorf("%s, at %d frames a second: %q", c.name, rate, got)
			}
		}
	}
	// The hand has fallen a third of the picture 148 ms into the swing.
	if got := browsertest.Eval[string](p, `act(2, 50, [[0, {x: 0.75}],`+rest+`,`+down+`]).then(([a]) => [a.time, a.x.toFixed(2), a.y.toFixed(2)].join())`); got != "660,0.50,0.70" {
		t.Errorf("the slap's time and point are %s", got)
	}
}
