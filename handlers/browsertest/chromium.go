package browsertest

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// unusedFeatures are parts of Chromium's own window, each of which starts a process that no test needs.
const unusedFeatures = "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"

// launch starts Chromium, which can look up no host name but LANHost.
func launch(t testing.TB, more ...chromedp.ExecAllocatorOption) (browser context.Context, stop func()) {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findBrowser(t, "SLAPJACK_CHROMIUM", "chromium", "chromium-browser", "google-chrome")), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-features", unusedFeatures),
		chromedp.Flag("host-resolver-rules", "MAP "+LANHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to start as root otherwise
	}
	allocator, endProcess := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	browser, cancel := chromedp.NewContext(allocator)
	stop = func() {
		_ = chromedp.Cancel(browser) // a browser that closes in its own time removes its temporary files
		cancel()
		endProcess()
	}
	if err := chromedp.Do(browser); err != nil {
		stop()
		t.Fatalf("starting Chromium: %v", err)
	}
	return browser, stop
}

// shared is the one Chromium of all the tests that are running.
var shared struct {
	sync.Mutex
	browser context.Context //nolint:containedctx // chromedp's handle on the browser
	stop    func()
	users   int
}

// sharedBrowser starts Chromium unless another test has. The last test to end stops it.
func sharedBrowser(t testing.TB) context.Context {
	t.Helper()
	shared.Lock()
	defer shared.Unlock()
	if shared.users == 0 {
		shared.browser, shared.stop = launch(t)
	}
	shared.users++
	t.Cleanup(func() {
		shared.Lock()
		defer shared.Unlock()
		shared.users--
		if shared.users == 0 {
			shared.stop()
		}
	})
	return shared.browser
}
