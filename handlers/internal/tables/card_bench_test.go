package tables_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"

	"slapjack/handlers"
	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
	"slapjack/public"
)

// yardstick serves a page on which a key has htmx swap one card.
func yardstick(b *testing.B) string {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><script src="/htmx.js"></script><p id="pile" data-laid="0"></p>
			<button hx-post="/card" hx-trigger="keydown from:body" hx-target="#pile" hx-swap="outerHTML">Play</button>`)
	})
	mux.HandleFunc("GET /htmx.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(public.Htmx.Gzip())
	})
	mux.HandleFunc("POST /card", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `<p id="pile" data-laid="%d">Jack of spades</p>`, time.Now().UnixNano())
	})
	server := httptest.NewServer(mux)
	b.Cleanup(server.Close)
	return server.URL
}

// stopwatch has each key press start window.timed, which gives the milliseconds until a new card is in the page, and until it is painted.
const stopwatch = `addEventListener("keydown", (key) => {
	const card = () => document.getElementById("pile").dataset.laid, before = card();
	window.timed = new Promise((resolve) => new MutationObserver((_, observer) => {
		if (card() === before) return;
		observer.disconnect();
		const inPage = performance.now() - key.timeStamp, channel = new MessageChannel();
		channel.port1.onmessage = () => resolve([inPage, performance.now() - key.timeStamp]);
		requestAnimationFrame(() => channel.port2.postMessage(null));
	}).observe(document.body, {subtree: true, childList: true, attributes: true}));
}, true)`

// timeKey slows only the page that is being timed, since slowing one takes a core.
func timeKey(p *browsertest.Page, key string) (inPage, painted float64) {
	browsertest.Call(p, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 6})
	p.Hold(key, 150*time.Millisecond)
	times := browsertest.Eval[[]float64](p, "timed")
	browsertest.Call(p, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 1})
	time.Sleep(400 * time.Millisecond) // for the card's animation and sound
	return times[0], times[1]
}

// BenchmarkKeyToCard lays cards at one keyboard, with sound on, in turn with the yardstick's.
func BenchmarkKeyToCard(b *testing.B) {
	s := sitetest.New(b, func(c *handlers.Config) { c.Proofread = nil })
	url := s.Listen()
	table, plain := browsertest.Open(b), browsertest.Open(b)
	plain.Go(yardstick(b))
	plain.Run(stopwatch)
	var inPage, painted, plainInPage []float64
	for b.Loop() {
		// A new table comes before either deck runs out.
		if len(inPage)%40 == 0 {
			table.Go(url)
			table.Follow(`.hero [value="here"]`)
			table.Run(stopwatch)
			time.Sleep(time.Second)
		}
		card, paint := timeKey(table, []string{"KeyQ", "KeyP"}[len(inPage)%2])
		inPage = append(inPage, card)
		painted = append(painted, paint)
		card, _ = timeKey(plain, "KeyQ")
		plainInPage = append(plainInPage, card)
	}
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(inPage), "ms-to-card")
	b.ReportMetric(median(painted), "ms-to-paint")
	b.ReportMetric(median(plainInPage), "ms-yardstick")
	b.ReportMetric(median(inPage)/median(plainInPage), "ratio")
}
