package handlers

import (
	"fmt"
	"math"
	"net/http"
	"net/netip"
	"strconv"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/labstack/echo/v4"
	"golang.org/x/time/rate"
)

// Bounds on live tables, for the lobby's Config.
const (
	MaxTables           = 10_000
	MaxTablesPerSession = 20
)

// limit is a rate: a burst at once, refilled at perMinute.
type limit struct {
	what             string
	burst, perMinute int
}

// Limits by address leave room for a class of 40 behind one router, all acting at once.
var (
	movesPerSession = limit{"moves from one browser", 300, 3600}
	newTables       = limit{"new tables from one address", 200, 200}
	newVisitors     = limit{"new players from one address", 200, 60}
	wrongCodes      = limit{"wrong table codes from one address", 120, 60}
	newNames        = limit{"new names from one address", 200, 30}
	downloads       = limit{"downloads from one address", 80, 30}
	signUps         = limit{"sign-ups from one address", 80, 10}
	signIns         = limit{"sign-ins from one address", 200, 60}
	// wrongPasswords is per name and address.
	wrongPasswords = limit{"wrong passwords", 8, 2}
	// calculations is for pages that search, and solutions for those that solve, which is quicker.
	calculations = limit{"calculations from one address", 200, 600}
	solutions    = limit{"solver and lesson pages from one address", 1500, 1200}
)

type bucketKey struct {
	limit limit
	who   string
}

type limiter struct {
	on      bool
	buckets *lru.Cache[bucketKey, *rate.Limiter]
	uploads map[string]int64
}

func newLimiter(on bool) *limiter {
	buckets, _ := lru.New[bucketKey, *rate.Limiter](50_000) // fails only for a size below 1
	return &limiter{on: on, buckets: buckets, uploads: map[string]int64{}}
}

func (l *limiter) bucket(lim limit, who string) *rate.Limiter {
	key := bucketKey{lim, who}
	b, ok := l.buckets.Get(key)
	if !ok {
		b = rate.NewLimiter(rate.Limit(lim.perMinute)/60, lim.burst)
		if raced, ok, _ := l.buckets.PeekOrAdd(key, b); ok {
			b = raced
		}
	}
	return b
}

// take uses up one of who's allowance, or refuses.
func (l *limiter) take(c echo.Context, lim limit, who string) error { return l.takeN(c, lim, who, 1) }

func (l *limiter) takeN(c echo.Context, lim limit, who string, n int) error {
	if !l.on || l.bucket(lim, who).AllowN(time.Now(), n) {
		return nil
	}
	return lim.refusal(c)
}

// check refuses if who has no allowance left, and uses none.
func (l *limiter) check(c echo.Context, lim limit, who string) error {
	if !l.on || l.bucket(lim, who).Tokens() >= 1 {
		return nil
	}
	return lim.refusal(c)
}

// forgive gives who a full allowance again.
func (l *limiter) forgive(lim limit, who string) { l.buckets.Remove(bucketKey{lim, who}) }

func (lim limit) refusal(c echo.Context) error {
	c.Response().Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(60/float64(lim.perMinute)))))
	return refuse(http.StatusTooManyRequests, "Slow down a little",
		fmt.Sprintf("Too many %s: the limit is %d at once, then %d a minute. Wait a moment and try again.", lim.what, lim.burst, lim.perMinute))
}

// address is the client for rate limits. One IPv6 subscriber has a whole /64.
func address(c echo.Context) string {
	ip := c.RealIP()
	if addr, err := netip.ParseAddr(ip); err == nil && addr.Is6() && !addr.Is4In6() {
		return netip.PrefixFrom(addr.WithZone(""), 64).Masked().String()
	}
	return ip
}
