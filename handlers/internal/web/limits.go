package web

import (
	"math"
	"net/http"
	"net/netip"
	"strconv"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"

	"slapjack/game/phrase"
)

// Limit is a rate: a burst at once, refilled each minute. Limits by address leave room for a
// class of 40 behind one router, all acting at once.
type Limit struct {
	What             phrase.Key
	Burst, PerMinute int
}

type bucketKey struct {
	limit Limit
	who   string
}

// Limiter keeps everyone's allowances.
type Limiter struct {
	on      bool
	buckets *lru.Cache[bucketKey, *rate.Limiter]
}

func newLimiter(on bool) *Limiter {
	buckets, _ := lru.New[bucketKey, *rate.Limiter](50_000) // fails only for a size below 1
	return &Limiter{on: on, buckets: buckets}
}

func (l *Limiter) bucket(lim Limit, who string) *rate.Limiter {
	key := bucketKey{lim, who}
	b, ok := l.buckets.Get(key)
	if !ok {
		b = rate.NewLimiter(rate.Limit(lim.PerMinute)/60, lim.Burst)
		raced, lost, _ := l.buckets.PeekOrAdd(key, b)
		if lost {
			b = raced
		}
	}
	return b
}

// Take uses up one of who's allowance, or refuses.
func (l *Limiter) Take(c echo.Context, lim Limit, who string) error { return l.TakeN(c, lim, who, 1) }

// TakeN is Take for several at once.
func (l *Limiter) TakeN(c echo.Context, lim Limit, who string, n int) error {
	if !l.on || l.bucket(lim, who).AllowN(time.Now(), n) {
		return nil
	}
	return lim.refusal(c)
}

// Check refuses if who has no allowance left, and uses none.
func (l *Limiter) Check(c echo.Context, lim Limit, who string) error {
	if !l.on || l.bucket(lim, who).Tokens() >= 1 {
		return nil
	}
	return lim.refusal(c)
}

// Forgive gives who a full allowance again.
func (l *Limiter) Forgive(lim Limit, who string) { l.buckets.Remove(bucketKey{lim, who}) }

func (lim Limit) refusal(c echo.Context) error {
	c.Response().Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(60/float64(lim.PerMinute)))))
	return Refuse(http.StatusTooManyRequests, "Slow down a little",
		phrase.Of("Too many {What}: the limit is {Burst} at once, then {PerMinute} a minute. Wait a moment and try again.", lim.What, lim.Burst, lim.PerMinute))
}

// Address is the client for rate limits. One IPv6 subscriber has a whole /64.
func Address(c echo.Context) string {
	ip := c.RealIP()
	addr, err := netip.ParseAddr(ip)
	if err == nil && addr.Is6() && !addr.Is4In6() {
		return netip.PrefixFrom(addr.WithZone(""), 64).Masked().String()
	}
	return ip
}
