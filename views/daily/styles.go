// Package daily is the page of the daily challenge. It is not for use outside this module.
package daily

import (
	_ "embed"

	"slapjack/public"
)

//go:embed daily.css
var css []byte

var styles = public.Styles("daily", css)
