// Package slapjack is how SlapJack looks. It is not for use outside this module.
package slapjack

import (
	_ "embed"
	"slices"

	"slapjack/public"
)

//go:embed slapjack.css
var css []byte

//go:embed party.css
var partyCSS []byte

//go:embed slap.css
var slapCSS []byte

var styles = public.Styles("slapjack", slices.Concat(css, partyCSS, slapCSS))
