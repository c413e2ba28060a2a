// Package blackjack is how Blackjack looks. It is not for use outside this module.
package blackjack

import (
	_ "embed"

	"slapjack/public"
)

var (
	//go:embed table.css
	tableCSS []byte
	//go:embed pages.css
	pagesCSS []byte

	styles     = public.Styles("blackjack", tableCSS)
	pageStyles = []*public.Asset{styles, public.Styles("blackjack-pages", pagesCSS)}
)
