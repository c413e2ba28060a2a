package host_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"slapjack/handlers"
	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

const wifi = "http://192.168.1.20:8080"

func origin(name, ip string) handlers.Origin {
	return handlers.Origin{Interface: name, URL: url.URL{Scheme: "http", Host: ip + ":8080"}}
}

func set(host *sitetest.Visitor, pairs ...string) {
	host.Helper()
	host.Post("/host/settings", pairs...).WantStatus(http.StatusSeeOther)
}

// seenAt is a page as a stranger gets it at some address.
func seenAt(s *sitetest.Site, address string, edit ...func(*http.Request)) sitetest.Answer {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, address, nil)
	for _, e := range edit {
		e(r)
	}
	s.ServeHTTP(w, r)
	return s.Parse(w.Body.String())
}

func TestSettingsHoldAtOnceAndAfterARestart(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, guest := s.Host("Ada"), s.Visitor()
		table := guest.Pair(s.Visitor())
		set(host, "name", "  Casa <b>Ruiz ", "signups", "CLOSED", "video", "off", "games", "memory, Checkers")
		for range 2 {
			guest.Get("/").WantText(".brand", "Casa <b>Ruiz").WantText("title", "Casa <b>Ruiz").WantCount(".games li", 2).WantText("h1", "Checkers").WantCount("#quick", 0)
			guest.Post("/signup", "name", "Bo", "password", sitetest.Password).WantStatus(http.StatusForbidden)
			guest.Get(table).WantCount("#share-video", 0).WantCount("#pile", 1)
			guest.Post(table + "/video").WantStatus(http.StatusNotFound)
			s.Restart()
		}
		host.Get("/host/settings").WantCount("[name=games][checked]", 2).WantAttr("#name", "value", "Casa <b>Ruiz")
		set(host, "video", "on")
		guest.Get("/").WantText(".brand", "Casa <b>Ruiz").WantCount(".games li", 2)
		host.Get("/host/log").WantText("#log", "Ada saved the site’s settings")
	})
}

func TestAnOlderSettingsPageUndoesNothing(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		older, setUp := host.Get("/host/settings"), host.Get("/host/setup")
		set(host, "access", "members", "video", "off", "games", "memory", "zone", "UTC")
		untouched := []string{"access", "open", "video", "on", "signups", "open", "zone", "", "name", "Ours"}
		form := url.Values{"was": {older.AttrOf("[name=was]", "value")}}
		for i := 0; i < len(untouched); i += 2 {
			form.Set(untouched[i], untouched[i+1])
		}
		for _, box := range older.Find("[name=games]").EachIter() {
			form.Add("games", box.AttrOr("value", ""))
		}
		host.Request(http.MethodPost, "/host/settings", form.Encode()).WantStatus(http.StatusSeeOther)
		host.Submit(setUp, "#set-up", "access", "open").Location()
		if now := s.Store.Site(); now.Name != "Ours" || !now.MembersOnly() || now.Video != store.Off || now.Offers("slapjack") || now.TimeZone != "UTC" {
			t.Errorf("%+v", now)
		}
	})
}

func TestAGameThatIsNotOnOfferCannotBeStartedAnywhere(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, bo := s.Host("Ada"), s.Member("Bo")
		challenge := host.Post("/challenges", "name", "Bo", "game", "checkers").Location()
		room := host.Post("/rooms", "name", "Ada").Location()
		bo.Post(room + "/join").Location()
		set(host, "games", "memory")
		for _, path := range []string{"/tables", "/daily", "/challenges", room + "/play"} {
			host.Post(path, "game", "slapjack", "name", "Bo").WantStatus(http.StatusForbidden)
		}
		bo.Post(challenge, "answer", "accept").WantStatus(http.StatusForbidden)
		for _, path := range []string{"/rules/lucky7", "/trainer", "/checkers/puzzles", "/blackjack", "/blackjack/solver"} {
			bo.Get(path).WantStatus(http.StatusForbidden)
		}
		for _, path := range []string{"/", "/practice", "/rooms", "/challenges", room, room + "/screen"} {
			host.Get(path).WantNoText("main", "Checkers puzzle", "Blackjack", "Lucky 7")
		}
		bo.Get(bo.Post("/tables").Location()).WantText("title", "Memory")
	})
}

func TestClosingTheSiteEndsAStrangersStream(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, guest := s.Host("Ada"), s.Visitor()
		table := guest.Sit()
		guest.Watch(table)
		sitetest.Wait(time.Second)
		before := s.Metric("slapjack_streams")
		set(host, "access", "members")
		guest.Get("/").WantStatus(http.StatusSeeOther)
		sitetest.Wait(16 * time.Second)
		if after := s.Metric("slapjack_streams"); before != 1 || after != 0 {
			t.Errorf("%d streams, then %d", before, after)
		}
		set(host, "access", "open")
		guest.Get("/").WantStatus(http.StatusOK)
	})
}

func TestAFlagWinsAndThePageSaysSo(t *testing.T) {
	t.Parallel()
	flag := store.Members
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		set(host, "access", "open", "name", "Ours")
		s.Visitor().Get("/").WantStatus(http.StatusSeeOther)
		host.Get("/host/settings").WantText("#access[disabled] .fixed", "--access").WantCount(".fixed", 1)
		set(host, "access", "members")
		flag = ""
		s.Restart()
		s.Visitor().Get("/").WantText(".brand", "Ours")
	}, func(c *handlers.Config) { c.Store.Fix(store.SiteSettings{Access: flag}) })
}

func TestAMistakeInTheSettingsChangesNothing(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		for _, c := range [][3]string{
			{"reach", "world", "computer, network"}, {"games", "", "at least one"}, {"games", "poker", "slapjack"}, {"zone", "Europe/Berln", "no time zone"},
			{"address", "example.org", "looks like"}, {"address", "https://example.org/games", "nothing after"}, {"address", "javascript://x", "looks like"},
			{"address", "https://example.org:99999", "looks like"}, {"address", "192.168.1.20:0", "looks like"}, {"address", "http://localhost.", "the phone itself"},
			{"address", "http://localhost:8080", "the phone itself"}, {"proxies", "nginx", "addresses or networks"}, {"name", strings.Repeat("é", 41), "40 characters"},
		} {
			host.Post("/host/settings", c[0], c[1], "video", "off").WantStatus(http.StatusUnprocessableEntity).WantText(".error", c[2]).WantCount("[name=video][value=off][checked]", 1)
		}
		host.Post("/host/settings", "video", "off", "password", "not the password").WantCount("#site-settings", 0)
		s.Member("Bo").Post("/host/settings", "video", "off", "password", sitetest.Password).WantStatus(http.StatusForbidden)
		sitetest.Wait(16 * time.Minute)
		host.Post("/host/settings", "video", "off").WantStatus(http.StatusForbidden)
		if s.Store.Site().Video != store.On {
			t.Error("video is off")
		}
		set(host, "video", "off", "password", sitetest.Password)
	})
}

func TestWhereAnInvitationLeads(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		table := s.Visitor().Sit("opponent", "online")
		leadsTo := func(from, want string) {
			t.Helper()
			seenAt(s, from+table).WantAttr("#invite-url", "value", want+table).WantCount("#invite .qr", 1).WantCount(".unreachable", 0)
		}
		const here = "http://localhost:8080"
		seenAt(s, here+table).WantText(".unreachable", "whoever started").WantCount(".qr, .unreachable a", 0)
		host := s.Host("Ada")
		seenAt(s, here+table).WantText(".unreachable", "Ask the host", "Ada").WantCount(".unreachable a", 0)

		s.Machine.Addresses = []handlers.Origin{origin("wlan0", "192.168.1.20"), origin("eth0", "10.0.0.7")}
		set(host, "reach", "network")
		leadsTo(here, wifi)
		leadsTo("http://laptop.local:8080", "http://laptop.local:8080")
		set(host, "interface", "eth0")
		s.Machine.Addresses[1] = origin("eth0", "10.0.0.99")
		leadsTo(here, "http://10.0.0.99:8080")
		s.Machine.Addresses = s.Machine.Addresses[:1]
		leadsTo(here, wifi)

		set(host, "address", " HTTPS://Games.example.org/ ")
		leadsTo(wifi, "https://games.example.org")
		set(host, "address", "192.168.1.30:81")
		leadsTo(here, "http://192.168.1.30:81")
	})
}

func TestAContainerGoesByTheAddressThatAHostCameBy(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Machine.Addresses, s.Machine.Container = []handlers.Origin{origin("eth0", "172.18.0.2")}, true
		s.Must(s.Machine.Follow(&store.SiteSettings{Reach: store.Network}, ""))
		table := s.Visitor().Sit("opponent", "online")
		seenAt(s, "http://strangers.example"+table)
		seenAt(s, "http://localhost:8080"+table).WantCount(".unreachable", 1)
		s.Host("Ada").Get("/host")
		s.Restart()
		seenAt(s, "http://localhost:8080"+table).WantAttr("#invite-url", "value", sitetest.Origin+table)
	})
}

func TestOnlyABrowserThatOpenedTheLinkIsOfferedTheSetUp(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		first, other := s.Visitor(), s.Visitor()
		other.Get("/claim/WRONG")
		first.Get(s.ClaimPath()).WantText("#new-data", s.Dir)
		const link = `[href^="/claim/"]`
		other.Get("/").WantCount(link, 0)
		page := first.Get(first.Get("/").AttrOf(link, "href"))
		page = first.Follow(first.Submit(page, "form:has(#name)", "name", "Ada", "password", sitetest.Password)).WantText("[aria-current=step]", "Who may come")
		page = first.Follow(first.Submit(page, "#set-up")).WantText("[aria-current=step]", "Your family or class")
		first.Follow(first.Submit(page, "#new-group", "name", "Ours", "names", "Mia\nLeo")).WantText("h1", "Ours").WantCount(link, 0)
		if s.Store.Site().Reach != store.ThisComputer {
			t.Error("going through the steps has let the network in")
		}
	})
}

func TestHealthNoticesAProxyAndOffersToTrustIt(t *testing.T) {
	t.Parallel()
	for _, header := range []string{"X-Forwarded-For", "X-Real-IP"} {
		t.Run(header, func(t *testing.T) { noticesAProxy(t, header) })
	}
}

func noticesAProxy(t *testing.T, header string) {
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Host("Ada")
		table := host.Sit("opponent", "online")
		through := func(proxy, visitor string) func(*http.Request) {
			return func(r *http.Request) {
				r.RemoteAddr = proxy + ":5000"
				r.Header.Set(header, visitor)
				r.Header.Set("X-Forwarded-Proto", "https")
			}
		}
		guessThenLook := func() sitetest.Answer {
			for range 130 {
				seenAt(s, "/t/WRONG1", through("127.0.0.1", "203.0.113.5"))
			}
			return seenAt(s, "http://home.example"+table, through("127.0.0.1", "203.0.113.6"))
		}
		seenAt(s, "/", through("203.0.113.9", "10.0.0.1"))
		host.Get("/host").WantText("#verdict", "All is well")
		guessThenLook().WantText("h1", "Slow down")
		if strings.Count(s.Log.String(), "proxy that is not trusted") != 1 {
			t.Error(s.Log.String())
		}
		health := host.Get("/host").WantText("#stray-proxy", "127.0.0.1")
		host.Follow(host.Submit(health, "#stray-proxy", "proxies", health.AttrOf("#stray-proxy button", "value"))).WantText("#verdict", "All is well")
		guessThenLook().WantAttr("#invite-url", "value", "https://home.example"+table)
	}, sitetest.WithLimits)
}
