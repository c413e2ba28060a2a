package handlers

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"

	"slapjack/game"
	"slapjack/game/gametest"
	"slapjack/game/slapjack"
	"slapjack/handlers/browsertest"
	"slapjack/store"
)

// madeUpGame is the nth of a varied run of results between a player and a rival or a bot.
func madeUpGame(t testing.TB, n int, me, rival game.PlayerID) game.Record {
	opponent := []string{"here", "bot", "online"}[n%3]
	result := game.Won(2, game.Seat(1+n*n%7/4), game.Resigned, "The game was resigned.")
	for i := range 9 {
		result.Scores[0].Reactions = append(result.Scores[0].Reactions, time.Duration(230+(n*131+i*i*37)%500)*time.Millisecond)
	}
	result.Scores[0].Measures = map[game.Measure]int{"piles": n % 9}
	return game.Record{
		ID: rand.Text(), Result: result, Players: []game.PlayerID{me, rival}, Length: time.Duration(60+n%200) * time.Second,
		Ended: time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC).Add(time.Duration(n) * time.Hour),
		Tape:  game.Tape{Game: slapjack.Rules.ID, Version: 1, Options: gametest.Options(t, slapjack.Rules, "opponent", opponent)},
	}
}

func playerID(t testing.TB, db *store.Store, typed string) game.PlayerID {
	name, _ := store.ParseName(typed)
	p, err := db.PlayerNamed(context.Background(), name)
	if err != nil {
		t.Fatal(err)
	}
	return p.ID
}

func fillIn(p *browsertest.Page, name, password string) {
	p.Type("#name", name)
	p.Type("#password", password)
	p.Follow("main .primary")
}

func TestBrowserSignsUpPlaysAndFindsItOnAnotherDevice(t *testing.T) {
	s := newSite(t)
	// Plain HTTP on a name other than localhost, as on a home network.
	url := strings.Replace(s.listen(), "127.0.0.1", browsertest.LANHost, 1)
	laptop := browsertest.Open(t)
	laptop.Tolerate("422", "404")
	for _, path := range []string{"/history", "/leaderboard", "/nowhere", "/name", "/rules/slapjack"} {
		laptop.Go(url + path)
		laptop.Audit("empty" + strings.ReplaceAll(path, "/", "-"))
	}
	laptop.Follow(".hero .primary")
	laptop.Click(".roomy")
	laptop.Audit("names")
	laptop.Type("#name2", "Ben")
	laptop.Follow(".seat2 form button")
	laptop.WaitText(`[data-seat="2"]`, "Ben")
	laptop.Click(".roomy")
	laptop.Follow(`.who.seat1 a[href^="/signup"]`)
	fillIn(laptop, "Zoë", "short")
	laptop.Audit("signup-error")
	fillIn(laptop, "Zoë", testPassword)
	laptop.Press("KeyQ", "KeyP", "KeyQ")
	waitForCard(laptop, 3)
	laptop.Run("window.confirm = () => true")
	laptop.Click(".roomy")
	laptop.Click(`[value="2 resign"]`)
	laptop.WaitText("#message", "Zoë wins!")

	phone := openSlapJack(t, url, "bot")
	browsertest.Call(phone, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"})
	phone.Run(`document.querySelector('[value="1 resign"]').removeAttribute("data-confirm"); document.querySelector('[value="1 resign"]').click()`)
	phone.Wait("[data-phase=over]")
	phone.Go(url + "/signin")
	phone.Audit("signin")
	fillIn(phone, "zoË", testPassword)
	phone.Audit("guest-games")
	phone.Follow("[name=guest]")
	phone.Follow(`.bar a[href="/history"]`)
	phone.Wait("[data-result=loss]")

	phone.Follow("[data-result=win] a")
	phone.Press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
	phone.Wait(`#live[data-step="2"] #pile[data-laid="2"]`)
	phone.Audit("replay")
	phone.Click("#first")
	waitForCard(phone, 0)
	phone.Click("#autoplay")
	phone.WaitText("#message", "Zoë wins!")

	s.visitor().signUpAs("Cy")
	var batch game.Batch
	for n := range 40 {
		batch.Results = append(batch.Results, madeUpGame(t, n, playerID(t, s.store, "Zoë"), playerID(t, s.store, []string{"Ben", "Cy"}[n%2])))
	}
	s.must(s.store.SaveBatch(t.Context(), batch))
	phone.Go(url + "/history")
	phone.WaitText("[data-result] time", "Jan 3, 2026, 12:00")
	phone.Audit("history")
	phone.Click("#older a")
	phone.Until(fmt.Sprint(`document.querySelectorAll("[data-result]").length === `, 42))
	for _, path := range []string{"/leaderboard", "/players/Cy", "/account"} {
		phone.Go(url + path)
		phone.Run(`document.querySelector("details")?.setAttribute("open", "")`)
		phone.Audit(strings.Split(path, "/")[1])
	}
}
