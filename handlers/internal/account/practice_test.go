package account_test

import (
	"strings"
	"testing"

	"slapjack/game/blackjack/lessons"
	"slapjack/game/checkers/puzzle"
	"slapjack/handlers/internal/sitetest"
	"slapjack/store"
)

func practise(v *sitetest.Visitor, puzzleNumber int) {
	round := v.Post("/trainer", "slaps", "jack").Location()
	v.Post(round, "answers", strings.Repeat("-,", v.Get(round).Find("#deal li").Length()-1)+"-").Location()
	v.Post("/checkers/puzzles/"+puzzle.Set()[puzzleNumber].ID(), "show", "yes")
	v.Submit(v.Get("/blackjack/drills/strategy"), "#drill", "play", "stand")
}

func TestTakingPracticeAlongAddsItToTheAccounts(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		phone := s.Visitor()
		practise(s.Member("Ada"), 0)
		practise(phone, 1)
		offer := phone.Follow(phone.SignInAs("Ada")).WantText(".offer", "practice")
		if next := phone.Submit(offer, "form:has(.offer)", "guest", offer.AttrOf("[name=guest]", "value")).Location(); strings.Contains(next, "guests") {
			t.Error("the guest is offered again")
		}
		phone.Get("/trainer").WantCount("#rounds tbody tr", 2)
		phone.Post("/account/export", "password", sitetest.Password).WantText("body", puzzle.Set()[0].ID(), puzzle.Set()[1].ID(), `"rounds":2`)
		drills, err := store.Note[lessons.Progress]("blackjack").Load(s.Context(), s.Store, s.Player("Ada").ID)
		if err != nil || drills.Strategy.Asked != 2 {
			t.Errorf("the drills have %+v, %v", drills.Strategy, err)
		}
	})
}

func TestAnOlderSettingsPageChangesOnlyWhatWasChangedOnIt(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada := s.Member("Ada")
		older := ada.Get("/settings")
		ada.Post("/settings", "profile", "private", "sound", "off").Location()
		const form = `form[action="/settings"]`
		now := ada.Follow(ada.Submit(older, form, "theme", "dark", "sound", "on", "deck", "two", "profile", "public"))
		now.WantAttr("[name=theme][checked]", "value", "dark").WantAttr("[name=sound][checked]", "value", "off").WantAttr("[name=profile][checked]", "value", "private")
		ada.Follow(ada.Submit(now, form, "profile", "public")).WantAttr("[name=profile][checked]", "value", "public")
	})
}
