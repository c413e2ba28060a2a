// Package browsertest drives headless Chromium, and for a few tests Firefox.
//
// SLAPJACK_CHROMIUM and SLAPJACK_FIREFOX name a browser that is not on PATH.
// SLAPJACK_AXE names axe-core's
// axe.min.js for accessibility checks. SLAPJACK_SHOTS names a folder for screenshots.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// Missing skips a test for want of a program, or fails it under CI, which must have them all.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI needs %s", what)
	}
	t.Skipf("skipped: needs %s", what)
}

func findBrowser(t testing.TB, variable string, names ...string) string {
	t.Helper()
	for _, name := range append([]string{os.Getenv(variable)}, names...) {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, names[0]+", on PATH or in "+variable)
	return ""
}

// LANHost is a host name that the browser maps to loopback. Unlike localhost, it is not a
// secure context, so it behaves as a server on a home network does.
const LANHost = "cardroom.test"

// Page is one tab.
type Page struct {
	t   testing.TB
	ctx context.Context //nolint:containedctx // chromedp's handle on the tab

	mu         sync.Mutex
	complaints []string
	tolerated  []string
}

// Open opens a window with cookies and storage of its own, at 1280 by 800. The test fails if the
// page logs an error or a warning.
func Open(t testing.TB) *Page {
	t.Helper()
	return newPage(sharedBrowser(t), t, chromedp.WithNewBrowserContext())
}

// NewTab opens another tab of the same profile.
func (p *Page) NewTab() *Page { return newPage(p.ctx, p.t) }

func newPage(parent context.Context, t testing.TB, options ...chromedp.ContextOption) *Page {
	t.Helper()
	ctx, cancel := chromedp.NewContext(parent, options...)
	// On a busy machine a page gives up on a request, and makes it again.
	p := &Page{t: t, ctx: ctx, tolerated: []string{"htmx:error: timeout"}}
	if err := chromedp.Do(ctx); err != nil {
		cancel()
		t.Fatalf("opening a window: %v", err)
	}
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			// Once a test is over, its server may close before its pages do.
			serverGone := t.Context().Err() != nil && (strings.Contains(m.String(), "net::ERR_") || strings.Contains(m.String(), "htmx:error"))
			if !serverGone && (m.IsException() || m.Type == chromedp.ConsoleError || m.Type == chromedp.ConsoleWarning) {
				p.mu.Lock()
				p.complaints = append(p.complaints, m.String()+" "+m.URL)
				p.mu.Unlock()
			}
		}
	})
	t.Cleanup(func() {
		cancel()
		listening.Wait()
		p.checkConsole()
	})
	p.Resize(1280, 800)
	return p
}

// Tolerate allows console errors that contain any of the texts, for tests that cause failures.
func (p *Page) Tolerate(texts ...string) { p.tolerated = append(p.tolerated, texts...) }

func (p *Page) checkConsole() {
complaints:
	for _, complaint := range p.complaints {
		for _, text := range p.tolerated {
			if strings.Contains(complaint, text) {
				continue complaints
			}
		}
		p.t.Errorf("console: %s", complaint)
	}
}
