package tables_test

import (
	"net/http"
	"testing"

	"slapjack/handlers/internal/sitetest"
)

func TestASlipAtATableLeavesYouAtIt(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit()
		v.Play(path, "1 play")
		v.Post(path+"/swap").WantStatus(http.StatusConflict).WantText("#notice", "before the first move").WantAttr("#pile", "data-laid", "1")

		full, late := v.Pair(s.Visitor()), s.Visitor()
		late.Get(full).WantText("#aside", "You are watching").WantNoText("#message", "Play with").WantText("#message", "play a card")
		late.Post(full+"/join").WantStatus(http.StatusConflict).WantText("#notice", "No seat is free").WantCount("#pile", 1)
		late.Request("POST", full+"/join", "", "Accept", "application/json").WantStatus(http.StatusConflict).WantText("body", `{"error":`)

		late.Get("/join?code=ac+%3Cde").WantStatus(http.StatusNotFound).WantAttr("#code", "value", "ac <de")
		late.Get("/t/ACDEFGHX").WantStatus(http.StatusNotFound).WantAttr("#code", "value", "ACDEFGHX")
	})
}

func TestALinkWorksAsPeoplePasteIt(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Visitor()
		path := v.Sit("game", "memory")
		replay, link, code := v.Play(path, "1 flip 0", "1 resign").AttrOf("#replay-link", "href"), sitetest.Origin+path, path[len("/t/"):]
		for _, pasted := range []string{link + ".", link + "?fbclid=1", link + "/", link + "#top", "(" + link + ")", "Join me: " + link + ", now!", code + ".", "“" + code + "”"} {
			if to := v.Get("/join?" + sitetest.Form("code", pasted)).Location(); to != path {
				t.Errorf("%q leads to %s", pasted, to)
			}
		}
		for opened, want := range map[string]string{
			path + ".": path, path + ").?fbclid=1": path + "?fbclid=1", path + "/": path, replay + ".": replay, "/rules/memory,": "/rules/memory",
			"//elsewhere.test/": "/elsewhere.test", `/%5Celsewhere.test.`: "/elsewhere.test",
		} {
			if to := v.Get(opened).Location(); to != want {
				t.Errorf("%s leads to %s", opened, to)
			}
		}
		v.Get(path + "?fbclid=1").WantStatus(http.StatusOK)
	})
}
