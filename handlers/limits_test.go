package handlers

import (
	"fmt"
	"net"
	"net/http"
	"slices"
	"testing"
	"time"
)

func withLimits(c *Config) { c.RateLimits = true }

// behindProxy trusts the address that every test request comes from.
func behindProxy(c *Config) {
	c.TrustedProxies = []*net.IPNet{{IP: net.IPv4(192, 0, 2, 1), Mask: net.CIDRMask(32, 32)}}
}

func TestTwoChildrenMashingKeysMeetNoLimit(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		path := v.sit()
		for range 300 {
			v.play(path, "1 play", "2 play", "1 slap", "2 slap").wantStatus(http.StatusOK)
			wait(100 * time.Millisecond)
		}
		flood := slices.Repeat([]string{"1 play"}, maxBatch)
		for range movesPerSession.burst / maxBatch {
			v.play(path, flood...).wantStatus(http.StatusOK)
		}
		v.play(path, flood...).wantStatus(http.StatusTooManyRequests).wantText("body", "moves from one browser")
	}, withLimits)
}

func TestAClassBehindOneAddressMeetsNoLimit(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		for i := range 40 {
			v := s.visitor()
			v.get("/join?code=TYPO").wantStatus(http.StatusNotFound)
			v.post("/name", "name", fmt.Sprint("Pupil ", i)).location()
			for range 3 {
				v.watch(v.sit())
			}
		}
	}, withLimits)
	if signUps.burst < 2*40 || signIns.burst < 3*40 {
		t.Error("a class cannot sign up and sign in together")
	}
}

func TestGuessingCodesStopsPaying(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		host, guesser := s.visitor(), s.visitor()
		path := host.sit("opponent", "online")
		for range wrongCodes.burst {
			guesser.get("/t/AAAAAAAA", "X-Forwarded-For", "198.51.100.7").wantStatus(http.StatusNotFound)
		}
		a := guesser.get(path, "X-Forwarded-For", "203.0.113.9, 198.51.100.7").wantStatus(http.StatusTooManyRequests).wantText("#problem", "wrong table codes", "120")
		if a.header.Get("Retry-After") == "" {
			t.Error("no Retry-After")
		}
		host.get(path, "X-Forwarded-For", "198.51.100.7").wantStatus(http.StatusOK)
		guesser.get(path, "X-Forwarded-For", "198.51.100.8").wantStatus(http.StatusOK)
	}, withLimits, behindProxy)
}

func TestForwardedForIsIgnoredWithoutATrustedProxy(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		for i := range newTables.burst {
			v.request("POST", "/tables", "", "X-Forwarded-For", fmt.Sprint("198.51.100.", i)).location()
		}
		v.request("POST", "/tables", "", "X-Forwarded-For", "203.0.113.9").wantStatus(http.StatusTooManyRequests).wantText("#problem", "new tables")
	}, withLimits)
}

func TestStreamsAndTablesOfOneBrowser(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		v := s.visitor()
		var streams []*stream
		var path string
		for i := range MaxTablesPerSession {
			path = v.sit()
			v.play(path, "1 play")
			if i < maxStreamsPerSession {
				streams = append(streams, v.watch(path))
			}
		}
		v.post("/tables").wantStatus(http.StatusTooManyRequests).wantText("#problem", "20 live tables")
		v.get(path+"/events").wantStatus(http.StatusTooManyRequests).wantText("#problem", "16 streams")
		streams[0].close()
		wait(0)
		v.watch(path)
	}, withLimits)
}

func TestAStrangersGuessesDoNotLockTheOwnerOut(t *testing.T) {
	onFakeClock(t, func(s *testSite) {
		s.visitor().signUpAs("Ada")
		stranger := s.visitor()
		try := func(v *visitor, address, password string) answer {
			return v.request("POST", "/signin", form("name", "ADA", "password", password), "X-Forwarded-For", address)
		}
		for range wrongPasswords.burst {
			try(stranger, "198.51.100.7", "wrong guess").wantStatus(http.StatusUnprocessableEntity)
		}
		start := time.Now()
		try(s.visitor(), "203.0.113.9", testPassword).location()
		if time.Since(start) != 0 {
			t.Error("the owner was slowed at another address")
		}
		try(stranger, "198.51.100.7", "wrong guess").wantStatus(http.StatusTooManyRequests).wantText(".error", "wrong passwords")
		if time.Since(start) != guessDelay {
			t.Error("the guess was not slowed")
		}
		try(s.visitor(), "198.51.100.7", testPassword).location()
	}, withLimits, behindProxy)
}
