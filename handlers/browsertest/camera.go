package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"
)

// OpenWithCamera starts a browser of its own, with WebGL, a microphone, and a camera that it may use
// unasked. The camera shows an MJPEG file over and over, or without one, a test card.
func OpenWithCamera(t testing.TB, footage string, switches ...string) *Page {
	t.Helper()
	flags := []chromedp.ExecAllocatorOption{
		chromedp.Flag("use-fake-device-for-media-stream", true), chromedp.Flag("use-fake-ui-for-media-stream", true),
		chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("allow-loopback-in-peer-connection", true),
		chromedp.Flag("disable-features", "WebRtcHideLocalIpsWithMdns,site-per-process,"+unusedFeatures),
	}
	for _, name := range switches {
		flags = append(flags, chromedp.Flag(name, true))
	}
	if footage != "" {
		flags = append(flags, chromedp.Flag("use-file-for-fake-video-capture", footage))
	}
	browser, stop := launch(t, flags...)
	t.Cleanup(stop)
	p := newPage(browser, t)
	p.Tolerate("GPU stall due to ReadPixels")
	p.BeforeLoad(`window.tracks = [];
		if (navigator.mediaDevices) {
			const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
			navigator.mediaDevices.getUserMedia = (wanted) => ask(wanted).then((stream) => (tracks.push(...stream.getTracks()), stream));
		}`)
	return p
}

// WaitReleased waits until a page from OpenWithCamera has let go of every camera and microphone that it had.
func (p *Page) WaitReleased() {
	p.t.Helper()
	p.Until(`tracks.length && tracks.every((track) => track.readyState === "ended")`)
}
