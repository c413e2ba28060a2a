// Package home is the landing page and the rules pages. It is not for use outside this module.
package home

import (
	_ "embed"

	"slapjack/public"
)

//go:embed home.css
var css []byte

var styles = public.Styles("home", css)
