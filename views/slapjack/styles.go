// Package slapjack is how SlapJack looks. It is not for use outside this module.
package slapjack

import (
	_ "embed"

	"slapjack/public"
)

//go:embed slapjack.css
var css []byte

var styles = public.Styles("slapjack", css)
