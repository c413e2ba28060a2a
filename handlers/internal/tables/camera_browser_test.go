package tables_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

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

// watchMoves has the page note each move that it sends under the scene that the camera is showing.
const watchMoves = `
	window.sent = [], window.scenes = [], window.slowest = 30;
	const send = fetch, pen = new OffscreenCanvas(48, 8).getContext("2d", {willReadFrequently: true});
	window.fetch = (url, request) => {
		for (const move of request?.body?.getAll?.("move") ?? []) sent.push({move, at: performance.now(), turn: scenes.length - 1});
		return send(url, request);
	};
	setInterval(() => {
		if (!document.querySelector("#camera[data-ready]")) return;
		slowest = Math.min(slowest, Number(document.getElementById("camera").dataset.rate ?? slowest));
		pen.drawImage(document.getElementById("camera-preview"), 0, 0);
		const scene = [0, 1, 2, 3, 4, 5].reduce((n, bit) => n + (pen.getImageData(8 * bit + 4, 4, 1, 1).data[0] > 128) * 2 ** bit, 0);
		if (scene !== scenes.at(-1)) scenes.push(scene);
	}, 100);`

// movesByScene plays the whole film once, from the first scene that the tracker sees all of.
func movesByScene(p *browsertest.Page, scenes int) [][]string {
	p.Wait("#camera[data-ready]")
	for turn := range scenes + 2 {
		p.Run(fmt.Sprintf(`new Promise((next) => setInterval(() => scenes.length > %d && next(), 100))`, turn))
	}
	return browsertest.Eval[[][]string](p, fmt.Sprintf(`Array.from({length: %d}, (_, scene) =>
		sent.filter(({turn}) => turn === scenes.indexOf(scene, 1)).map(({move}) => move))`, scenes))
}

// skipIfStarved ends a test whose tracker was left too little of a core to see the film, which plays
// in real time. CI runs these tests alone, so there they are always judged.
func skipIfStarved(t *testing.T, p *browsertest.Page) {
	t.Helper()
	const framesNeeded = 12 // a second, to see a swing more than twice
	slowest := browsertest.Eval[float64](p, "slowest")
	if slowest < framesNeeded && os.Getenv("CI") != "true" {
		t.Skipf("skipped: the machine is too busy, and tracked only %.1f frames a second", slowest)
	}
}

func openCameraAt(t testing.TB, s *sitetest.Site, footage, game, opponent string) *browsertest.Page {
	p := browsertest.OpenWithCamera(t, footage)
	p.BeforeLoad(watchMoves)
	p.Go(s.Listen() + "/rules/" + game)
	p.Follow("[name=opponent][value=" + opponent + "]")
	p.Click("#camera")
	return p
}

// The tests on footage are not parallel, since the tracker needs a core.
func TestBrowserSlapsOnFootageOfHands(t *testing.T) {
	photo := photograph(t)
	var scenes []scene
	for n := range 20 {
		scenes = append(scenes, swing(n, 0.3+0.1*float64(n%5)))
	}
	up, middle, low := placing{0.5, 0.25, 0.5}, placing{0.5, 0.5, 0.5}, placing{0.5, 0.72, 0.5}
	far, near := placing{0.5, 0.5, 0.4}, placing{0.5, 0.5, 0.8}
	scenes = append(scenes,
		scene{name: "a thrust", slaps: 1, light: 1, from: far, moves: []stretch{{700, far}, {230, near}, {500, near}}},
		scene{name: "three swings", slaps: 3, light: 1, from: up, moves: slices.Repeat([]stretch{{500, up}, {200, up}, {230, low}, {270, low}}, 3)},
		scene{name: "fingerspelling", light: 1, frames: fingerspelling(t)},
		noSlap("a drift", up, stretch{500, up}, stretch{1800, low}, stretch{1800, up}),
		noSlap("in from above", placing{0.5, -0.3, 0.5}, stretch{400, low}, stretch{700, low}),
		noSlap("slowly in from above", placing{0.5, -0.3, 0.5}, stretch{900, low}, stretch{500, low}),
		noSlap("in from below", placing{0.5, 1.3, 0.5}, stretch{400, middle}, stretch{700, middle}),
		noSlap("out below", up, stretch{700, up}, stretch{400, placing{0.5, 1.4, 0.5}}),
		noSlap("slowly out below", up, stretch{700, up}, stretch{1000, placing{0.5, 1.4, 0.5}}),
		noSlap("across", placing{-0.3, 0.4, 0.5}, stretch{400, middle}, stretch{500, middle}, stretch{400, placing{1.3, 0.6, 0.5}}),
	)
	// Nobody joins, so the table stays as it is whatever is played.
	p := openCameraAt(t, sitetest.New(t), film(t, photo, scenes), "slapjack", "online")

	seen := movesByScene(p, len(scenes))
	skipIfStarved(t, p)
	caught := 0
	for i, moves := range seen {
		s, all := scenes[i], strings.Join(moves, ",")
		switch slaps := strings.Count(all, "slap"); {
		case i < 20 && slaps == 0:
			t.Log("missed: ", s.name)
		case slaps != s.slaps || strings.Contains(all, "play") != (s.frames != nil):
			t.Errorf("%s: %q", s.name, moves)
		case i < 20:
			caught++
		}
	}
	t.Logf("%d of 20 swings slapped once, at %s frames a second", caught, p.Attr("#camera", "data-rate"))
	if caught < 19 {
		t.Fail()
	}
}

func TestBrowserGivesEachHalfOfThePictureASeat(t *testing.T) {
	// The camera's right is the mirror's left.
	footage := film(t, photograph(t), []scene{swing(1, 0.75), swing(3, 0.25)})
	s := sitetest.New(t)
	p := openCameraAt(t, s, footage, "slapjack", "here")
	p.Wait("#camera[data-ready]")
	p.Until(`(window.praised ||= document.getElementById("camera-status").textContent.includes("That was a slap")) || scenes.length > 6`)
	p.Shot("camera-practice")
	got := fmt.Sprint(movesByScene(p, 2))
	skipIfStarved(t, p)
	if got != "[[1 slap 0] [2 slap 0]]" {
		t.Error(got)
	}
	if !browsertest.Eval[bool](p, "praised") {
		t.Error("a slap in practice was not praised")
	}
	t.Logf("%s frames a second", p.Attr("#camera", "data-rate"))

	p.Run("sent.length = 0")
	p.Press("KeyQ")
	p.WaitText("#camera-status", "Open hand down")
	p.Until(`sent.some(({move}) => /slap 1 \d+$/.test(move))`)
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
	p := browsertest.OpenWithCamera(b, film(b, photograph(b), []scene{noSlap("at rest", placing{0.5, 0.5, 0.5}, stretch{9000, placing{0.5, 0.5, 0.5}})}))
	p.BeforeLoad(`window.waits = [];
		const send = fetch;
		addEventListener("keydown", (event) => (window.pressed = event.timeStamp), true);
		window.fetch = (url, request) => (request?.method === "POST" && waits.push(performance.now() - pressed), send(url, request));`)
	p.Go(sitetest.New(b).Listen())
	p.Follow(".hero [value=online]")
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
