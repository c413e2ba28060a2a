package tables_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

var tracked = flag.Int("tracked", 15, "how many of the 30 frames in a second of footage are tracked")

func swing(n int, x float64) scene {
	millis, size := []int{170, 230, 300, 370}[n%4], []float64{0.4, 0.5, 0.62}[n%3]
	up, down := placing{x, 0.25, size}, placing{x, 0.69, size}
	s := scene{slaps: 1, hand: n / 5 % 2, mirror: n%2 == 1, light: []float64{1, 1, 0.4, 1, 0.55}[n%5], from: up}
	s.name, s.moves = fmt.Sprintf("hand %d of size %.2f in %d ms and light %.2f", s.hand, size, millis, s.light), []stretch{{700, up}, {millis, down}, {500, down}}
	return s
}

func noSlap(name string, from placing, moves ...stretch) scene {
	return scene{name: name, light: 1, from: from, moves: moves}
}

// The tests on footage are not parallel, since the tracker would take a core from the others.
func TestBrowserSlapsOnFootageOfHands(t *testing.T) {
	var scenes []scene
	for n := range 20 {
		scenes = append(scenes, swing(n, 0.3+0.1*float64(n%5)))
	}
	up, middle, low := placing{0.5, 0.25, 0.5}, placing{0.5, 0.5, 0.5}, placing{0.5, 0.72, 0.5}
	far, near := placing{0.5, 0.5, 0.4}, placing{0.5, 0.5, 0.8}
	scenes = append(scenes,
		scene{name: "a thrust", slaps: 1, light: 1, from: far, moves: []stretch{{700, far}, {230, near}, {500, near}}},
		scene{name: "three swings", slaps: 3, light: 1, from: up, moves: slices.Repeat([]stretch{{500, up}, {200, up}, {230, low}, {270, low}}, 3)},
		noSlap("a drift", up, stretch{500, up}, stretch{1800, low}, stretch{1800, up}),
		noSlap("in from above", placing{0.5, -0.3, 0.5}, stretch{400, low}, stretch{700, low}),
		noSlap("slowly in from above", placing{0.5, -0.3, 0.5}, stretch{900, low}, stretch{500, low}),
		noSlap("in from below", placing{0.5, 1.3, 0.5}, stretch{400, middle}, stretch{700, middle}),
		noSlap("out below", up, stretch{700, up}, stretch{400, placing{0.5, 1.4, 0.5}}),
		noSlap("slowly out below", up, stretch{700, up}, stretch{1000, placing{0.5, 1.4, 0.5}}),
		noSlap("across", placing{-0.3, 0.4, 0.5}, stretch{400, middle}, stretch{500, middle}, stretch{400, placing{1.3, 0.6, 0.5}}),
		// It is last because cards wait their turn to be sent, and could be taken for a later scene's.
		scene{name: "fingerspelling", light: 1, frames: fingerspelling(t)},
	)
	// Nobody joins, so the table stays as it is whatever is played.
	c := openCinema(t, "online", *tracked)
	for _, s := range scenes {
		c.show(s)
		moves := browsertest.Eval[string](c.Page, "sent.splice(0).join()")
		if strings.Count(moves, "slap") != s.slaps || strings.Contains(moves, "play") != (s.frames != nil) {
			t.Errorf("%s: %q", s.name, moves)
		}
	}
}

func TestBrowserGivesEachHalfOfThePictureASeat(t *testing.T) {
	c := openCinema(t, "here", 10)
	// The camera's right is the mirror's left.
	left, right := swing(1, 0.75), swing(3, 0.25)
	c.show(left)
	c.WaitText("#camera-status", "That was a slap")
	c.Shot("camera-practice")
	c.show(right)
	c.Until(`sent.length >= 2`)
	if got := browsertest.Eval[string](c.Page, "sent.splice(0).join()"); got != "1 slap 0,2 slap 0" {
		t.Error(got)
	}

	c.Press("KeyQ")
	sitetest.WaitForCard(c.Page, 1)
	c.show(left)
	c.WaitText("#camera-status", "Open hand down")
	c.Until(`sent.some((move) => /^1 slap 1 \d+$/.test(move))`)
}

func TestBrowserSaysWhyThereIsNoCameraAndPlaysOn(t *testing.T) {
	t.Parallel()
	url := sitetest.New(t).Listen()
	p := browsertest.OpenWithCamera(t, "")
	p.Go(url)
	p.Follow(".hero .primary")
	p.Until(`!performance.getEntriesByType("resource").some(({name}) => /camera|media|hands/.test(name))`)
	p.Run(`window.real = navigator.mediaDevices.getUserMedia`)
	for fault, sentence := range map[string]string{"NotAllowedError": "was refused", "NotFoundError": "No camera was found", "NotReadableError": "other program"} {
		p.Run(fmt.Sprintf(`void (navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", %q)))`, fault))
		p.Click("#camera")
		p.WaitText("#camera-status", sentence)
		p.Wait("#camera[aria-pressed=false]")
	}
	p.Audit("camera-refused")

	p.Run(`void (navigator.mediaDevices.getUserMedia = real)`)
	p.Click("#camera")
	p.Wait("#camera[data-ready]")
	p.Until(`(({value, max}) => value > 0.95 * max)(document.getElementById("camera-progress"))`)
	p.Press("KeyQ")
	sitetest.WaitForCard(p, 1)
	p.Run(`{ const grab = createImageBitmap; window.createImageBitmap = (video) => new Promise((late) => setTimeout(late, 250)).then(() => grab(video)) }`)
	p.WaitText("#camera-status", "too slow")
	p.Audit("camera-on")
	p.Click("#camera")
	p.WaitReleased()

	p.Click("#camera")
	p.Wait("#camera[aria-pressed=true]")
	p.Go(p.URL())
	p.Wait("#camera[data-ready]")
	p.Run(`tracks[0].dispatchEvent(new Event("ended"))`)
	p.WaitText("#camera-status", "unplugged")
	p.WaitReleased()
	p.Press("KeyP")
	sitetest.WaitForCard(p, 2)

	p.Go(strings.Replace(url, "127.0.0.1", browsertest.LANHost, 1))
	p.Follow(".hero .primary")
	p.Click("#camera")
	p.WaitText("#camera-status", "only over HTTPS")
}

func TestBrowserWithoutWebGLSaysSo(t *testing.T) {
	t.Parallel()
	p := browsertest.OpenWithCamera(t, "", "disable-3d-apis")
	p.Go(sitetest.New(t).Listen())
	p.Follow(".hero .primary")
	p.Click("#camera")
	p.WaitText("#camera-status", "needs WebGL")
	p.WaitReleased()
}

// BenchmarkKeyToRequest times keys from their press to the request, with the camera off and then tracking a hand.
func BenchmarkKeyToRequest(b *testing.B) {
	atRest := filepath.Join(b.TempDir(), "hand.mjpeg")
	if err := os.WriteFile(atRest, still(b, scene{light: 1}.draw(photograph(b), placing{0.5, 0.5, 0.5})), 0o600); err != nil {
		b.Fatal(err)
	}
	p := browsertest.OpenWithCamera(b, atRest)
	p.BeforeLoad(`window.waits = [];
		const send = fetch;
		addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true);
		window.fetch = (url, request) => (request?.method === "POST" && waits.push(performance.now() - pressed), send(url, request));`)
	p.Go(sitetest.New(b).Listen() + "/rules/slapjack")
	p.Follow("[name=opponent][value=online]")
	measure := func(name string) {
		for range 200 {
			p.Press("KeyF")
			time.Sleep(37 * time.Millisecond)
		}
		waits := browsertest.Eval[[]float64](p, "waits.splice(0).sort((a, b) => a - b)")
		b.ReportMetric(waits[len(waits)/2], name+"-median-ms")
		b.ReportMetric(waits[len(waits)*99/100], name+"-p99-ms")
	}
	for b.Loop() {
		measure("off")
		p.Click("#camera")
		p.Wait("#camera[data-ready][data-rate]")
		measure("on")
		b.ReportMetric(browsertest.Eval[float64](p, `Number(document.getElementById("camera").dataset.rate)`), "frames/s")
		p.Click("#camera")
		p.Run(`document.activeElement.blur()`)
	}
}
