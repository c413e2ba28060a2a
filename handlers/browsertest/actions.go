package browsertest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience is generous: it only ever delays a test that fails.
const patience = 45 * time.Second

func run[T any](p *Page, what string, action chromedp.Action[T]) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		p.t.Fatalf("%s: %v", what, err)
	}
	return value
}

// Call sends a DevTools command.
func Call[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

// Eval returns the value of a JavaScript expression, awaiting a promise.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Run evaluates JavaScript for its effect.
func (p *Page) Run(script string) {
	p.t.Helper()
	Eval[chromedp.Void](p, script)
}

// Go loads a page.
func (p *Page) Go(url string) {
	p.t.Helper()
	run(p, "loading "+url, chromedp.Navigate(url))
}

// URL returns the page's address.
func (p *Page) URL() string { return Eval[string](p, "location.href") }

// Until waits for a JavaScript expression to be true, across page loads.
func (p *Page) Until(expression string) {
	p.t.Helper()
	test := chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(` + expression + `)`)
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		ok, err := chromedp.Run(ctx, test)
		if err == nil && ok {
			return
		}
	}
	p.t.Errorf("never true: %s", expression)
	p.t.Fatalf("on %s:\n%s", p.URL(), Eval[string](p, "document.body.innerText"))
}

func find(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// Wait waits for an element.
func (p *Page) Wait(selector string) {
	p.t.Helper()
	p.Until(find(selector))
}

// WaitPainted waits for an element, and until the page knows that it has been painted.
func (p *Page) WaitPainted(selector string) {
	p.t.Helper()
	p.Wait(selector)
	p.Run(`new Promise((resolve) => requestAnimationFrame(() => {
		const channel = new MessageChannel();
		channel.port1.onmessage = () => requestAnimationFrame(() => resolve());
		channel.port2.postMessage(null);
	}))`)
}

// WaitText waits for an element to contain a text. Spaces in a row count as one, as they show.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.Until(fmt.Sprintf(`%s?.textContent.replace(/[ \n]+/g, " ").includes(%q)`, find(selector), text))
}

// Has tells whether an element is there now.
func (p *Page) Has(selector string) bool { return Eval[bool](p, "!!"+find(selector)) }

// Text returns an element's text.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return Eval[string](p, find(selector)+".textContent.trim()")
}

// Attr returns an element's attribute, or "" if either is missing.
func (p *Page) Attr(selector, name string) string {
	return Eval[string](p, fmt.Sprintf(`%s?.getAttribute(%q) ?? ""`, find(selector), name))
}

// centreOf is an expression for an element's middle, or for null while it is hidden or covered.
func centreOf(selector string) string {
	return `((e) => {
		if (!e) return null;
		e.scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"});
		const box = e.getClientRects()[0], at = box && [box.x + box.width / 2, box.y + box.height / 2];
		return at && e.contains(document.elementFromPoint(...at)) ? at : null;
	})(` + find(selector) + `)`
}

// Centre waits for an element to be visible and uncovered, and returns its middle.
func (p *Page) Centre(selector string) (x, y float64) {
	p.t.Helper()
	centre := centreOf(selector)
	for start := time.Now(); time.Since(start) < patience; {
		p.Until(centre)
		at := Eval[[]float64](p, centre)
		if at != nil {
			return at[0], at[1]
		}
	}
	p.t.Fatalf("%s never stays still", selector)
	return 0, 0
}

// Click clicks an element as someone does who has looked first, so the page never takes it for half of a double tap.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.Wait(selector)
	p.Run(`try { sessionStorage.removeItem("tap"); } catch {}`) // a page without storage has no such guard
	p.Tap(selector)
}

// Tap clicks an element with the mouse, however soon that is after the last click.
func (p *Page) Tap(selector string) {
	p.t.Helper()
	run(p, "clicking "+selector, chromedp.MouseClickXY(p.Centre(selector)))
}

// Follow clicks something that loads a page, and waits for that page.
func (p *Page) Follow(selector string) {
	p.t.Helper()
	p.Wait(selector)
	p.Run("window.oldPage = true")
	p.Click(selector)
	p.Until("!window.oldPage")
}

// Type replaces the text of a field.
func (p *Page) Type(selector, text string) {
	p.t.Helper()
	p.Click(selector)
	p.Run(find(selector) + ".select()")
	Call(p, input.InsertText, input.InsertTextParams{Text: text})
}

var virtualKeys = map[string]int64{"Tab": 9, "Enter": 13, "Escape": 27, "Space": 32, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}

// Press presses and releases keys of a US keyboard, by their codes: "KeyQ", "Enter".
func (p *Page) Press(codes ...string) {
	p.t.Helper()
	for _, code := range codes {
		p.PressEvent(keyOf(code))
	}
}

func keyOf(code string) input.DispatchKeyEventParams {
	event := input.DispatchKeyEventParams{Code: code, Key: code, WindowsVirtualKeyCode: virtualKeys[code]}
	switch {
	case strings.HasPrefix(code, "Key"), strings.HasPrefix(code, "Digit"):
		event.Key = strings.ToLower(code[len(code)-1:])
		event.Text = event.Key
	case code == "Space":
		event.Key, event.Text = " ", " "
	case code == "Enter":
		event.Text = "\r"
	}
	return event
}

// Hold keeps a key down for a time, as a finger does.
func (p *Page) Hold(code string, d time.Duration) {
	p.t.Helper()
	p.hold(keyOf(code), d)
}

// PressEvent presses and releases a key described in full.
func (p *Page) PressEvent(event input.DispatchKeyEventParams) {
	p.t.Helper()
	p.hold(event, 0)
}

func (p *Page) hold(event input.DispatchKeyEventParams, d time.Duration) {
	p.t.Helper()
	event.Type = input.DispatchKeyEventTypeKeyDown
	Call(p, input.DispatchKeyEvent, event)
	time.Sleep(d)
	event.Type, event.Text = input.DispatchKeyEventTypeKeyUp, ""
	Call(p, input.DispatchKeyEvent, event)
}

// Resize sets the size of the window.
func (p *Page) Resize(width, height int64) {
	p.t.Helper()
	run(p, "resizing", chromedp.EmulateViewport(width, height))
}

// Prefer sets media features, as pairs: Prefer("prefers-color-scheme", "dark").
func (p *Page) Prefer(pairs ...string) {
	var params emulation.SetEmulatedMediaParams
	for i := 0; i < len(pairs); i += 2 {
		params.Features = append(params.Features, &emulation.MediaFeature{Name: pairs[i], Value: pairs[i+1]})
	}
	Call(p, emulation.SetEmulatedMedia, params)
}

// SetOffline cuts the page's network, or gives it back.
func (p *Page) SetOffline(offline bool) {
	Call(p, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Offline: offline, DownloadThroughput: -1, UploadThroughput: -1}},
	})
}

// BeforeLoad runs a script at the start of every page from now on.
func (p *Page) BeforeLoad(script string) {
	Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// DisableScript turns the page's JavaScript off. The test's own still runs.
func (p *Page) DisableScript() {
	Call(p, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
}

// Shot saves a screenshot in SLAPJACK_SHOTS, if that is set.
func (p *Page) Shot(name string) {
	p.t.Helper()
	saveShot(p.t, name, func() []byte { return run(p, "taking a screenshot", chromedp.FullScreenshot(100)) })
}

func saveShot(t testing.TB, name string, take func() []byte) {
	t.Helper()
	dir := os.Getenv("SLAPJACK_SHOTS")
	if dir != "" {
		if err := os.WriteFile(filepath.Join(dir, name+".png"), take(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// Choose puts a file in a file field.
func (p *Page) Choose(selector, file string) {
	p.t.Helper()
	run(p, "choosing a file", chromedp.SetUploadFiles(selector, []string{file}))
}
