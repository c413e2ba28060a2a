package tables_test

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"slapjack/handlers/internal/sitetest"
)

// between lists the games that can be played between devices, with how long each waits for someone who has gone.
var between = map[string]time.Duration{"slapjack": 30 * time.Second, "lucky7": 30 * time.Second, "checkers": 2 * time.Minute, "memory": 2 * time.Minute}

// device is a visitor with a table's page open.
type device struct {
	*sitetest.Visitor
	page *sitetest.Stream
}

func seated(s *sitetest.Site, game string, people int) (path string, devices []device) {
	for i := range people {
		v := s.Visitor()
		if i == 0 {
			path = v.Sit("game", game, "opponent", "online", "speed", "slow")
		} else {
			v.Post(path + "/join").Location()
		}
		devices = append(devices, device{v, v.Watch(path)})
	}
	return path, devices
}

// open makes the first move for whichever seat has it, and checks that a game is then under way.
func open(path, game string, seats ...*sitetest.Visitor) {
	seats[0].Helper()
	first := cmp.Or(seats[0].Get(path).AttrOf("#table", "data-turn"), "1")
	seats[first[0]-'1'].Play(path, first+sitetest.Openings[game][1:]).WantCount("#table[data-stake]", 1)
}

// closes closes the page, and waits until that has been noticed.
func (d device) closes() {
	d.page.Close()
	sitetest.Wait(0)
	sitetest.Wait(time.Second)
}

func TestARivalWhoClosesThePageInPlayIsCountedDown(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for game, patience := range between {
			path, d := seated(s, game, 2)
			d[0].Play(path, sitetest.Openings[game])
			sitetest.Wait(4 * time.Second)
			d[1].closes()
			due := time.Now().Add(patience)
			d[0].Get(path).WantAttr("[data-countdown]", "data-countdown", fmt.Sprint(patience.Milliseconds())).WantText("#leave", "Leave")
			d[0].page.Latest().WantText("#aside", "Player 2 is away. Claim the win in").WantCount("#table[data-stake]", 1)
			sitetest.Wait(time.Until(due) - time.Millisecond)
			d[0].Play(path, "1 claim").WantText("#message", fmt.Sprint("gone for ", patience.Seconds(), " seconds"))
			sitetest.Wait(time.Millisecond)
			d[0].page.Latest().WantText("#claim", "Claim the win").WantCount("#table[data-stake]", 0)

			// Leaving now is no loss, and no win for whoever went first.
			d[0].Post(path + "/leave").Location()
			d[0].Get("/history").WantCount("[data-result=win]", 1)
			d[1].Get("/history").WantCount("[data-result=loss]", 1)
		}
	})
}

func TestARivalWhoClosesThePageBeforeTheFirstMoveCostsNothing(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for game, patience := range between {
			for gone := range 2 {
				path, d := seated(s, game, 2)
				stays := d[1-gone]
				d[gone].closes()
				sitetest.Wait(patience)
				if game != "lucky7" {
					stays.page.Latest().WantText("#claim", "no winner")
					stays.Play(path, fmt.Sprint(2-gone, " claim"))
				}
				friend := s.Visitor()
				friend.Get(path).WantCount("#join-button", 1)
				friend.Post(path + "/join").Location()
				open(path, game, stays.Visitor, friend)
				d[gone].Get("/history").WantCount("[data-result]", 0)
			}
		}
	})
}

func TestAfterAResultTheSeatOfWhoeverHasGoneComesFree(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for game := range between {
			for _, asks := range []bool{true, false} {
				path, d := seated(s, game, 2)
				d[0].Play(path, sitetest.Openings[game])
				sitetest.Wait(4 * time.Second)
				d[1].Play(path, "2 resign")
				friend := s.Visitor()
				friend.Get(path).WantText("#aside", "You are watching")
				if asks {
					d[0].Play(path, "1 again").WantText("#again", "Waiting")
				}
				d[1].closes()
				sitetest.Wait(15 * time.Second)
				friend.Get(friend.Post(path+"/join").Location()).WantAttr("#table", "data-mine", "2")
				open(path, game, d[0].Visitor, friend)
			}
		}
	})
}

func TestThosePresentPlayLucky7Again(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		path, d := seated(s, "lucky7", 4)
		d[0].Play(path, "1 start")
		sitetest.Wait(4 * time.Second)
		d[1].closes()
		sitetest.Wait(30 * time.Second)
		d[2].page.Latest().WantText(".claim", "Player 2 has gone.", "Play on without them")
		sitetest.Wait(3 * time.Minute)
		for _, i := range []int{0, 2, 3} {
			d[i].Play(path, fmt.Sprint(i+1, " again"))
		}
		d[3].page.Latest().WantAttr("#table", "data-phase", "waiting").WantCount("[data-seat]", 3).WantText(`[data-seat="3"] b`, "Player 4")
		d[1].Post(path + "/join").Location()
	})
}

func TestTheNextSeatHostsWhenTheHostClosesThePage(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		path, d := seated(s, "lucky7", 3)
		d[0].closes()
		sitetest.Wait(30 * time.Second)
		d[1].Play(path, d[1].page.Latest().AttrOf("#start", "value")).WantAttr("#table", "data-phase", "playing")
	})
}

func TestAHostWhoIsAwaySendingTheInvitationKeepsTheSeat(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for game := range between {
			path, d := seated(s, game, 1)
			d[0].closes()
			sitetest.Wait(10 * time.Minute)
			friend := s.Visitor()
			friend.Post(path + "/join").Location()
			friend.Watch(path)
			sitetest.Wait(29 * time.Second)
			friend.Get(path).WantCount("#claim", 0)
			d[0].Play(path, sitetest.Openings[game]).WantCount("#table[data-stake]", 1)
		}
	})
}

func TestAHostWithBotsKeepsTheSeatWhileSendingTheInvitation(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		host := s.Visitor()
		path := host.Sit("opponent", "online", "seats", "6", "bots", "1")
		host.Post(path+"/join", "another", "on").Location()
		sitetest.Wait(5 * time.Minute)
		s.Visitor().Post(path + "/join").Location()
		sitetest.Wait(9 * time.Second)
		host.Get(path).WantAttr("#table", "data-mine", "12").WantCount("#invite [name=name]", 1)
	})
}

func TestALucky7LeaderWhoClosesThePageDoesNotWin(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		path, d := seated(s, "lucky7", 2)
		d[0].Play(path, "1 start")
		sitetest.Wait(3500 * time.Millisecond)
		d[0].Play(path, "1 slap")
		sitetest.Wait(time.Second)
		leader := 1
		if d[1].page.Latest().Number(`[data-seat="1"]`, "data-score") > 0 {
			leader = 0
		}
		d[leader].closes()
		d[1-leader].Play(path, fmt.Sprint(2-leader, " back")).WantText("#message", "not part of this game")
		sitetest.Wait(3 * time.Minute)
		d[1-leader].page.Latest().WantAttr("#table", "data-winner", fmt.Sprint(2-leader)).WantText("#message", "had gone away")
	})
}

func TestAHostWhoStopsARatedGameWhileBehindIsAskedAndLoses(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		seed := lucky7Opening(t, "2 8 K")
		ada, ben := s.Visitor(), s.Visitor().SignUpAs("Ben")
		path := ada.Pair(ben, "game", "lucky7")
		s.NextSeed(seed)
		ada.SignUpAs("Ada").Play(path, "1 start")
		sitetest.Wait(3500 * time.Millisecond)
		ada.Play(path, "1 slap")
		ben.Play(path, "2 slap")
		sitetest.Wait(1100 * time.Millisecond)
		ada.Play(path, "1 slap").WantCount("#stop[data-confirm]", 1)
		ada.Play(path, "1 stop")
		ada.Get("/history").WantText("[data-result=loss]", "while behind", "Rating -162")
	})
}

func TestOffersLapseWithTheirMaker(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben := s.Visitor().SignUpAs("Ada"), s.Visitor().SignUpAs("Ben")
		path := ada.Pair(ben, "game", "checkers")
		pushes := ada.Watch(path)
		ada.Play(path, "1 move 11-15")
		ben.Play(path, "2 draw")
		pushes.Latest().WantCount("#ck-accept", 1).WantCount("#ck-resign:not([disabled])", 1)
		sitetest.Wait(10 * time.Second)
		pushes.Latest().WantCount("#ck-accept", 0).WantText("#message", "so has the offer")

		ben.Play(path, "2 resign", "2 again")
		pushes.Latest().WantText("#again", "Accept the rematch")
		sitetest.Wait(2 * time.Minute)
		pushes.Latest().WantText("#again", "Play again")
		ada.Play(path, "1 again", "1 move 11-15", "1 claim").WantAttr("#table", "data-phase", "waiting")
		ben.Get("/history").WantCount("[data-result]", 1)
	})
}

func TestNobodyLosesAGameThatTheyNeverSaw(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		ada, ben := s.Visitor().SignUpAs("Ada"), s.Visitor().SignUpAs("Ben")
		path := ada.Pair(ben)
		pushes := ada.Watch(path)
		ada.Play(path, "1 play")
		ben.Play(path, "2 resign", "2 again")
		ada.Play(path, "1 again", "1 play")
		sitetest.Wait(time.Minute)
		pushes.Latest().WantText("#claim", "no winner")
		ada.Play(path, "1 claim").WantText("#message", "does not count").WantCount("#replay-link", 0)
		ben.Get("/history").WantCount("[data-result]", 1)
	})
}

func TestNobodyLosesAGameThatBeganAfterTheyHadGone(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		for game := range between {
			path, d := seated(s, game, 2)
			d[1].closes()
			sitetest.Wait(10 * time.Second)
			d[0].Play(path, sitetest.Openings[game])
			sitetest.Wait(3 * time.Minute)
			d[0].Play(path, "1 claim").WantText("#message", "does not count")
			d[1].Get("/history").WantCount("[data-result]", 0)
		}

		// A line that has gone dead looks like an open page until the page fails to renew its stream.
		ada, ben := s.Visitor(), s.Visitor()
		path := ada.Pair(ben)
		ada.Watch(path)
		ben.Watch(path, "Tab", "dead")
		sitetest.Wait(17 * time.Second)
		ada.Play(path, "1 play")
		sitetest.Wait(2 * time.Minute)
		ada.Play(path, "1 claim").WantText("#message", "does not count")
	})
}
