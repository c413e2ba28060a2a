package web

import "github.com/labstack/echo/v4"

var wrongCodes = Limit{What: "wrong table and room codes from one address", Burst: 120, PerMinute: 60}

// TryCode is for a code of a place where the browser does not belong. An address that has tried too
// many wrong ones is refused right ones too, or guessing would still pay.
func (s *Site) TryCode(c echo.Context, right bool) error {
	if right {
		return s.Limits.Check(c, wrongCodes, Address(c))
	}
	return s.Limits.Take(c, wrongCodes, Address(c))
}
