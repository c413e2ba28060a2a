package web_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"testing"
	"time"

	"slapjack/handlers"
	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

// behindProxy trusts the address that every test request comes from.
func behindProxy(c *handlers.Config) {
	c.Store.Fix(store.SiteSettings{Proxies: []netip.Prefix{netip.MustParsePrefix("192.0.2.1/32")}})
}

func TestTwoChildrenMashingKeysMeetNoLimit(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		for range 300 {
			v.Play(path, "1 play", "2 play", "1 slap", "2 slap").WantStatus(http.StatusOK)
			sitetest.Wait(100 * time.Millisecond)
		}
		flood := slices.Repeat([]string{"1 play"}, 100)
		for range 300 / 100 {
			v.Play(path, flood...).WantStatus(http.StatusOK)
		}
		v.Play(path, flood...).WantStatus(http.StatusTooManyRequests).WantText("body", "moves from one browser")
	}, sitetest.WithLimits)
}

func TestAClassBehindOneAddressMeetsNoLimit(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for i := range 40 {
			v := s.Visitor()
			v.Get("/join?code=TYPO").WantStatus(http.StatusNotFound)
			name := fmt.Sprint("Kid ", i)
			v.Post("/name", "name", name).Location()
			// Each tries a name that is taken, and mistypes the password on another device.
			v.Post("/signup", "name", "Easy bot", "password", sitetest.Password).WantStatus(http.StatusUnprocessableEntity)
			v.SignUpAs(name)
			s.Visitor().Post("/signin", "name", name, "password", "a slip").WantStatus(http.StatusUnprocessableEntity)
			s.Visitor().SignInAs(name).Location()
			for range 3 {
				v.Watch(v.Sit())
			}
		}
	}, sitetest.WithLimits)
}

func TestGuessingCodesStopsPaying(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host, guesser := s.Visitor(), s.Visitor()
		path := host.Sit("opponent", "online")
		for range 120 {
			guesser.Get("/t/AAAAAAAA", "X-Forwarded-For", "198.51.100.7").WantStatus(http.StatusNotFound)
		}
		a := guesser.Get(path, "X-Forwarded-For", "203.0.113.9, 198.51.100.7").WantStatus(http.StatusTooManyRequests).WantText("#problem", "wrong table and room codes", "120")
		if a.Header.Get("Retry-After") == "" {
			t.Error("no Retry-After")
		}
		host.Get(path, "X-Forwarded-For", "198.51.100.7").WantStatus(http.StatusOK)
		guesser.Get(path, "X-Forwarded-For", "198.51.100.8").WantStatus(http.StatusOK)
	}, sitetest.WithLimits, behindProxy)
}

func TestForwardedForIsIgnoredWithoutATrustedProxy(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		for i := range 200 {
			v.Request("POST", "/tables", "", "X-Forwarded-For", fmt.Sprint("198.51.100.", i)).Location()
		}
		v.Request("POST", "/tables", "", "X-Forwarded-For", "203.0.113.9").WantStatus(http.StatusTooManyRequests).WantText("#problem", "new tables")
	}, sitetest.WithLimits)
}

func TestStreamsAndTablesOfOneBrowser(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		var streams []*sitetest.Stream
		var path string
		for i := range handlers.MaxTablesPerSession {
			path = v.Sit()
			v.Play(path, "1 play")
			if i < 16 {
				streams = append(streams, v.Watch(path))
			}
		}
		v.Post("/tables").WantStatus(http.StatusTooManyRequests).WantText("#problem", "20 live tables")
		v.Get(path+"/events").WantStatus(http.StatusTooManyRequests).WantText("#problem", "16 streams")
		streams[0].Close()
		sitetest.Wait(0)
		v.Watch(path)
	}, sitetest.WithLimits)
}

func TestAStrangersGuessesDoNotLockTheOwnerOut(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		s.Visitor().SignUpAs("Ada")
		stranger := s.Visitor()
		try := func(v *sitetest.Visitor, address, password string) sitetest.Answer {
			return v.Request("POST", "/signin", sitetest.Form("name", "ADA", "password", password), "X-Forwarded-For", address)
		}
		for range 8 {
			try(stranger, "198.51.100.7", "wrong guess").WantStatus(http.StatusUnprocessableEntity)
		}
		start := time.Now()
		try(s.Visitor(), "203.0.113.9", sitetest.Password).Location()
		if time.Since(start) != 0 {
			t.Error("the owner was slowed at another address")
		}
		try(stranger, "198.51.100.7", "wrong guess").WantStatus(http.StatusTooManyRequests).WantText(".error", "wrong passwords")
		if time.Since(start) != 2*time.Second {
			t.Error("the guess was not slowed")
		}
		try(s.Visitor(), "198.51.100.7", sitetest.Password).Location()
	}, sitetest.WithLimits, behindProxy)
}
