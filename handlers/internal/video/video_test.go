package video_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"slapjack/handlers"
	"slapjack/handlers/internal/sitetest"
	"slapjack/handlers/internal/video"
	"slapjack/store"
)

type roll struct {
	ID    string
	Peers []struct {
		ID, Description string
		Seat            int
	}
	Servers []video.ICEServer
}

func checkIn(v *sitetest.Visitor, path string, pairs ...string) roll {
	v.Helper()
	return sitetest.JSON[roll](v.Post(path+"/video", pairs...).WantStatus(http.StatusOK))
}

func party(s *sitetest.Site, people int) (path string, players []*sitetest.Visitor) {
	players = append(players, s.Visitor())
	path = players[0].Sit("game", "lucky7", "opponent", "online", "seats", "8")
	for range people - 1 {
		players = append(players, s.Visitor())
		players[len(players)-1].Post(path + "/join").Location()
	}
	return path, players
}

func TestADescriptionReachesOnlyWhomItIsFor(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		path, p := party(s, 3)
		a, b, c := checkIn(p[0], path), checkIn(p[1], path), checkIn(p[2], path)
		if len(a.Peers) != 0 || len(c.Peers) != 2 || a.Servers != nil {
			t.Fatalf("%+v, %+v", a, c)
		}
		checkIn(p[0], path, "id", a.ID, "to", b.ID, "description", "offer")
		descriptions := func(r roll) string { return r.Peers[0].Description + r.Peers[1].Description }
		if got := fmt.Sprint(descriptions(checkIn(p[1], path, "id", b.ID)), "/", descriptions(checkIn(p[1], path, "id", b.ID, "have", a.ID)), "/", descriptions(checkIn(p[2], path, "id", c.ID))); got != "offer//" {
			t.Error(got)
		}
		p[2].Post(path+"/video", "id", b.ID).WantStatus(http.StatusConflict)
		p[0].Post(path+"/video", "id", a.ID, "to", b.ID, "description", strings.Repeat("a", 16<<10+1)).WantStatus(http.StatusRequestEntityTooLarge)

		watcher := s.Visitor()
		watcher.Get(path).WantCount("#share-video, .feed", 0)
		for _, table := range []string{path, "/t/ACDEFGHJ", watcher.Sit()} {
			watcher.Post(table + "/video").WantStatus(http.StatusForbidden)
		}
	})
}

func TestFourShareAndWhoeverStopsMakesRoom(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		path, p := party(s, 5)
		var ids []string
		for _, v := range p[:4] {
			ids = append(ids, checkIn(v, path).ID)
		}
		p[4].Post(path + "/video").WantStatus(http.StatusLocked)
		p[0].Post(path+"/video", "id", ids[0], "stop", "on").WantStatus(http.StatusNoContent)
		p[1].Post(path + "/leave").Location()
		last := checkIn(p[4], path)
		if len(last.Peers) != 2 || last.Peers[0].Seat != 2 {
			t.Errorf("after one has stopped and one has left: %+v", last)
		}
		sitetest.Wait(9 * time.Second)
		if again := checkIn(p[4], path, "id", last.ID); len(again.Peers) != 0 || again.ID == last.ID {
			t.Errorf("after a silence: %+v", again)
		}
	})
}

func TestVideoCanBeRemoved(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		path, p := party(s, 2)
		p[0].Get(path).WantCount("#share-video, .feed", 0).WantCount("#camera", 1)
		p[0].Post(path + "/video").WantStatus(http.StatusNotFound)
	}, func(c *handlers.Config) { c.Store.Fix(store.SiteSettings{Video: store.Off}) })
}

func TestICEServers(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"stun:example.org":  "{stun:example.org  }",
		"stun://[::1]:3478": "{stun:[::1]:3478  }",
		"turns:ada:p%2Cw@d:x@example.org:443?transport=tcp": "{turns:example.org:443?transport=tcp ada p,w@d:x}",
		"turn:example.org": "", "stun:a:b@example.org": "", "example.org": "", "stun:example.org:99999": "", "turn:a:%@example.org": "", "https://example.org": "",
	} {
		relays, err := video.ParseRelays([]string{text}, "")
		if (err != nil) != (want == "") || err == nil && fmt.Sprint(relays.For("", time.Time{})[0]) != want {
			t.Errorf("%s: %v, %v", text, relays, err)
		}
	}
	if _, err := video.ParseRelays([]string{"stun:example.org"}, "secret"); err == nil {
		t.Error("a secret that no server uses is taken")
	}
}

func withRelays(t *testing.T, secret string, servers ...string) func(*handlers.Config) {
	relays, err := video.ParseRelays(servers, secret)
	if err != nil {
		t.Fatal(err)
	}
	return func(c *handlers.Config) { c.Relays = relays }
}

func TestRelaysAreNamedOnlyToASeatWithSomeoneToCall(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		path, p := party(s, 2)
		p[0].Get(path).WantNoText("html", "example.org")
		if alone := checkIn(p[0], path); len(alone.Servers) != 0 {
			t.Errorf("alone: %v", alone.Servers)
		}
		servers := checkIn(p[1], path).Servers
		expiry := fmt.Sprint(time.Now().Add(6*time.Hour).Unix(), ":")
		if len(servers) != 2 || servers[0].Credential != "password" || !strings.HasPrefix(servers[1].Username, expiry) || strings.Contains(fmt.Sprint(servers), "shared") {
			t.Error(servers)
		}
	}, withRelays(t, "shared", "turn:a:password@example.org", "turn:example.org"))
}
