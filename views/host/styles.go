// Package host is the pages from which a site is run. It is not for use outside this module.
package host

import (
	_ "embed"

	"slapjack/public"
)

//go:embed host.css
var css []byte

var styles = public.Styles("host", css)
