package video_test

import (
	"fmt"
	"testing"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

// waitForFeed waits for moving pictures that this page has not been checked for before.
func waitForFeed(p *browsertest.Page, seat int) {
	p.Until(fmt.Sprintf(`((v) => v && !v.checked && v.videoWidth && v.getVideoPlaybackQuality().totalVideoFrames > 3 && (v.checked = true))(
		document.querySelector('[data-seat="%d"] video[data-feed="%[1]d"]'))`, seat))
}

func pair(t *testing.T, url, game string) (a, b *browsertest.Page) {
	a, b = browsertest.OpenWithCamera(t, ""), browsertest.OpenWithCamera(t, "")
	seat(a, b, url, game)
	return a, b
}

func seat(a, b *browsertest.Page, url, game string) {
	a.Go(url + "/rules/" + game)
	a.Follow("[name=opponent][value=online]")
	b.Go(a.URL())
	b.Follow("#join-button")
}

func TestBrowsersShareVideoOnceBothHaveOptedIn(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	a, b := pair(t, s.Listen(), "slapjack")
	a.Tolerate("ERR_")
	b.Tolerate("ERR_")
	a.Click("#share-video")
	a.WaitText("#video-status", "Nobody sees you yet")
	if b.Has("video[data-feed]") || a.Has("video[data-feed]") || browsertest.Eval[int](b, "tracks.length") > 0 {
		t.Fatal("something is shared already")
	}
	b.Click("#share-video")
	waitForFeed(a, 2)
	waitForFeed(b, 1)

	a.Click("[data-does=speak]")
	b.Until(`!document.querySelector("[data-feed]").srcObject.getAudioTracks()[0].muted && !document.querySelector("[data-feed]").muted`)
	b.Click("[data-does=mute]")
	b.Click("[data-does=hide]")
	b.Until(`((v) => v.muted && !v.checkVisibility({visibilityProperty: true}))(document.querySelector("[data-feed]"))`)
	b.Click("[data-does=hide]")
	a.Click("[data-does=speak]")
	a.Until(`tracks.at(-1).kind === "audio" && tracks.at(-1).readyState === "ended"`)

	a.Run("window.confirm = () => true")
	a.Press("KeyQ")
	a.Click("[popovertarget=menu]")
	a.Click(`[value="1 resign"]`)
	a.Click("#again")
	b.Click("#again")
	b.Until(`document.querySelector("[data-phase=playing] [data-feed]")?.paused === false`)

	b.Go(b.URL())
	waitForFeed(a, 2)
	waitForFeed(b, 1)
	b.Wait("[data-does=mute][aria-pressed=true]")

	s.Restart()
	waitForFeed(a, 2)
	waitForFeed(b, 1)

	a.Click("#share-video")
	a.WaitReleased()
	b.Until(`!document.querySelector("[data-feed]")`)
}

const feedsCoverNothing = `[...document.querySelectorAll(".feed video")].every((video) => {
	const a = video.getBoundingClientRect();
	return a.width >= 60 && [...document.querySelectorAll("#live :is(.card, [data-square], [data-slot], .seat > b, .seat > strong)")].every((thing) => {
		const b = thing.getBoundingClientRect();
		return a.right <= b.left + 1 || b.right <= a.left + 1 || a.bottom <= b.top + 1 || b.bottom <= a.top + 1;
	});
})`

func TestBrowserFitsFeedsAtEveryTable(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url := s.Listen()
	a, b := browsertest.OpenWithCamera(t, ""), browsertest.OpenWithCamera(t, "")
	for _, game := range []string{"slapjack", "lucky7", "checkers", "memory"} {
		seat(a, b, url, game)
		a.Click("#share-video")
		b.Click("#share-video")
		waitForFeed(a, 2)
		s.Clock.Freeze()
		a.Press("KeyQ")
		a.Audit("video-" + game)
		for _, size := range [][2]int64{{360, 640}, {667, 320}, {1280, 800}} {
			a.Resize(size[0], size[1])
			a.Until(feedsCoverNothing)
		}
		s.Clock.Thaw()
	}
}

func TestBrowserSaysWhenVideoCannotConnect(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	a, b := pair(t, s.Listen(), "slapjack")
	// With only relays allowed, and none named, there is no way through.
	a.Run(`void (window.RTCPeerConnection = class extends RTCPeerConnection {
		constructor(config) { super({...config, iceTransportPolicy: "relay"}); }
	})`)
	a.Click("#share-video")
	b.Click("#share-video")
	a.WaitText("#video-status", "could not be connected")
	a.Press("KeyQ")
	sitetest.WaitForCard(b, 1)
}

func TestBrowserKeepsAPersonHiddenWhenSeatsMoveUp(t *testing.T) {
	t.Parallel()
	s := sitetest.New(t)
	url, first := s.Listen(), s.Visitor()
	table := first.Sit("game", "lucky7", "opponent", "online")
	defer first.Open("GET", table+"/events", "").Body.Close()
	a, b := browsertest.OpenWithCamera(t, ""), browsertest.OpenWithCamera(t, "")
	for _, p := range []*browsertest.Page{a, b} {
		p.Tolerate("ERR_")
		p.Go(url + table)
		p.Follow("#join-button")
		p.Click("#share-video")
	}
	waitForFeed(a, 3)
	a.Click("[data-does=mute]")
	a.Click("[data-does=hide]")

	first.Post(table + "/leave").Location()
	a.Wait(`#moves[data-mine="1"]`)
	a.Until(`((v) => v?.muted && !v.checkVisibility({visibilityProperty: true}))(document.querySelector('[data-feed="2"]'))`)
}
