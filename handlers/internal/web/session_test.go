package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"slapjack/handlers"
	"slapjack/handlers/internal/sitetest"
)

func TestTheCookieLasts400DaysFromItsLastUse(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		created := v.Post("/tables")
		cookie, err := http.ParseSetCookie(created.Header.Get("Set-Cookie"))
		s.Must(err)
		if days := cookie.MaxAge / 86400; days != 400 || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure {
			t.Errorf("cookie %v", cookie)
		}
		v.Play(created.Location(), "1 play", "2 resign")
		if v.Get("/").Header.Get("Set-Cookie") != "" {
			t.Error("a fresh session was written again")
		}
		for days, rows := range []int{1, 1, 0} {
			s.Stop()
			sitetest.Wait(time.Duration(398+days*3/2) * 24 * time.Hour)
			s.Start()
			v.Get("/history").WantCount("[data-result]", rows)
		}
	})
}

func TestTwoServersOnOneHostKeepTheirOwnCookies(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		other := sitetest.New(s.TB)
		v, w := s.Visitor(), other.Visitor()
		w.Client.Jar = v.Client.Jar
		v.Finish("2")
		w.Finish("2")
		w.Finish("2")
		v.Get("/history").WantCount("[data-result]", 1)
		w.Get("/history").WantCount("[data-result]", 2)
	})
}

func TestAReleasedCookieMovesToThisServersOwn(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		first := s.Visitor()
		issued, err := http.ParseSetCookie(first.Post("/name", "name", "Ada").Header.Get("Set-Cookie"))
		s.Must(err)
		v := s.Visitor()
		v.Get("/account", "Cookie", "slapjack=another-servers; slapjack="+issued.Value).WantText("h1", "Ada")
		v.Get("/account", "Cookie", "slapjack=another-servers").WantText("h1", "Ada")
	})
}

func TestTheCookieIsSecureOnlyWhereItWouldComeBack(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		names := map[bool]string{}
		for _, c := range []struct {
			address, origin string
			secure          bool
		}{
			{"http://example.test", "https://example.test", true}, {"http://example.test", "", true}, {"http://127.0.0.1:8080", "", true},
			{"http://example.test", "http://example.test", false}, {"http://192.0.2.5:8080", "http://192.0.2.5:8080", false}, {"http://192.0.2.5:8080", "", false},
		} {
			v := s.Visitor()
			v.Origin = c.address
			made := v.Request("POST", "/tables", "", "Origin", c.origin)
			cookie, err := http.ParseSetCookie(made.Header.Get("Set-Cookie"))
			s.Must(err)
			if cookie.Secure != c.secure {
				t.Errorf("%+v gets %s", c, cookie)
			}
			if !c.secure {
				v.Get(made.Location()).WantAttr("#table", "data-mine", "12").WantCount("#notice", 0)
			}
			if c.address == "http://example.test" {
				names[c.secure] = cookie.Name
			}
		}
		if names[true] == names[false] {
			t.Error("after HTTPS, a browser would refuse the cookie of plain HTTP")
		}
		v := s.Visitor()
		v.Origin = "http://example.test"
		v.Get(v.Sit()).WantText("#notice", "did not send back", "https://example.test/")
	}, func(c *handlers.Config) { c.BaseURL = &url.URL{Scheme: "https", Host: "example.test"} })
}

func TestACookieThatDoesNotComeBackIsExplained(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Client.Jar = nil
		path := v.Sit()
		v.Get(path).WantText("#notice", "did not send back", "block cookies")
		s.Visitor().Get(path).WantCount("#notice", 0)
		v.Get(v.Post("/signup", "name", "Ada", "password", sitetest.Password).Location()).WantText("#notice", "did not send back")
		v.Get(v.Post("/blackjack/learn/rules", "q1", "0").Location()).WantText("#notice", "did not send back")
	})
}

func TestAProxyThatHidesTheAddressIsNamed(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		v.Request("POST", "/tables", "", "Origin", "http://games.test").WantStatus(http.StatusForbidden).WantText("#problem", "--base-url")
		v.Request("POST", "/tables", "", "Sec-Fetch-Site", "cross-site").WantNoText("#problem", "--base-url")
		if log := s.Log.String(); strings.Count(log, "--base-url") != 1 || !strings.Contains(log, "origin=http://games.test") {
			t.Error(log)
		}
	})
}
