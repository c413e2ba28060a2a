// Package views holds all markup, as templ components: the frame in ui and ui/felt, and beside
// it a package for each feature, with its own stylesheet. Features import the frame and never
// each other.
package views

//go:generate go tool templ generate
