// Package room serves rooms: making and joining one, its pages and its stream, and what its host does.
package room

import (
	"cmp"
	"errors"
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"

	"slapjack/game/phrase"
	"slapjack/game/room"
	"slapjack/game/table"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/stream"
	"slapjack/handlers/internal/web"
	"slapjack/store"
	"slapjack/views/ui"
	"slapjack/views/ui/felt"
)

// Routes is what the feature needs.
type Routes struct {
	Site    *web.Site
	Store   *store.Store
	Rooms   *room.Hall
	Lobby   *table.Lobby
	Seating *seating.Seating
	Streams *stream.Hub
	Games   felt.Games

	// keeping lets a second tap find the family that the first has made.
	keeping sync.Mutex
}

// Add adds the feature's routes.
func (r *Routes) Add(g *echo.Group) {
	g.GET("/rooms", r.newRoom)
	g.POST("/rooms", r.create)
	g.GET("/r/:code", r.at(r.show))
	g.GET("/r/:code/events", r.at(r.stream))
	g.GET("/r/:code/screen", r.at(r.screen))
	g.GET("/r/:code/poster", r.at(r.poster))
	g.GET("/r/:code/member", r.at(r.member))
	g.GET("/r/:code/steer", r.at(r.steering))
	g.POST("/r/:code/steer", r.at(r.acting(r.steer)))
	for name, action := range map[string]handler{
		"join": r.join, "leave": leave, "rest": rest, "pads": usePads,
		"choose": r.choose, "play": r.play, "stop": stop, "end": end, "lock": lock(true), "unlock": lock(false),
		"remove": remove, "rename": r.rename, "headstart": giveHeadStart, "handover": handOver, "language": r.speak,
		"readmit": readmit, "free": free, "sitout": sitOut, "keep": r.keep,
	} {
		g.POST("/r/:code/"+name, r.at(r.acting(action)))
		g.GET("/r/:code/"+name, r.at(r.toRoom))
	}
}

type handler func(echo.Context, *room.Room) error

func noRoom(typed string) error {
	const (
		title  = "That room is not here"
		detail = "The code may be mistyped, or the room has closed: one does after two hours without a game. Its standings are in your history."
	)
	return &web.Problem{Status: http.StatusNotFound, Title: phrase.Of(title), Detail: phrase.Of(detail), Page: ui.NoSuchCode(title, detail, web.Clip(typed, 200))}
}

// at finds the route's room. What the room refuses a person, they are told in the room.
func (r *Routes) at(handle handler) echo.HandlerFunc {
	return func(c echo.Context) error {
		rm, found := r.Rooms.Find(table.ParseCode(c.Param("code")))
		if !found {
			return cmp.Or(r.Site.TryCode(c, false), noRoom(c.Param("code")))
		}
		if !rm.Knows(web.Browser(c)) {
			if err := r.Site.TryCode(c, true); err != nil {
				return err
			}
		}
		err := explain(c, handle(c, rm))
		p, ok := errors.AsType[*web.Problem](err)
		if ok && p.Page == nil && !web.WantsFragment(c) && !web.WantsJSON(c) {
			return explain(c, r.pageAfter(c, rm, p))
		}
		return err
	}
}

// acting leads back to the room after a post.
func (r *Routes) acting(act handler) handler {
	return func(c echo.Context, rm *room.Room) error {
		if err := act(c, rm); err != nil || c.Response().Committed {
			return err
		}
		back := web.Word(c, "back")
		if back == "steer" || back == "screen" {
			return r.Site.Redirect(c, felt.RoomPath(rm.Code())+"/"+back)
		}
		return r.toRoom(c, rm)
	}
}

func (r *Routes) toRoom(c echo.Context, rm *room.Room) error {
	return r.Site.Redirect(c, felt.RoomPath(rm.Code()))
}

var refusals = map[error]web.Problem{
	room.ErrEnded:        {Status: http.StatusConflict, Detail: phrase.Of("This room has ended. Open a new one to play on.")},
	room.ErrLocked:       {Status: http.StatusForbidden, Detail: phrase.Of("The room is locked. Ask the organiser to unlock it.")},
	room.ErrRemoved:      {Status: http.StatusForbidden, Detail: phrase.Of("The organiser has removed you from this room, for {Minutes} minutes.", phrase.Decimal("%.0f", room.BarredFor.Minutes()))},
	room.ErrFull:         {Status: http.StatusConflict, Detail: phrase.Of("The room is full: the limit is {Most} members.", room.MostMembers)},
	room.ErrNameTaken:    {Status: http.StatusUnprocessableEntity, Detail: phrase.Of("Someone in this room has that name. Add an initial, or choose another.")},
	room.ErrFaceTaken:    {Status: http.StatusConflict, Detail: phrase.Of("That player is in the room already, on another device. The organiser can free them.")},
	room.ErrDeviceFull:   {Status: http.StatusConflict, Detail: phrase.Of("At most four people can share a device.")},
	room.ErrNotMember:    {Status: http.StatusForbidden, Detail: phrase.Of("You are not in this room. Join it first.")},
	room.ErrNotHost:      {Status: http.StatusForbidden, Detail: phrase.Of("Only the room’s organiser can do that.")},
	room.ErrNoSuchMember: {Status: http.StatusNotFound, Detail: phrase.Of("Nobody in this room has that name.")},
	room.ErrRemovingSelf: {Status: http.StatusConflict, Detail: phrase.Of("You cannot remove yourself. Leave the room instead.")},
	room.ErrWrongKey:     {Status: http.StatusForbidden, Detail: phrase.Of("That link to steer the room has been used, or is mistyped. The organiser can show a new one.")},
	room.ErrTooManySteer: {Status: http.StatusConflict, Detail: phrase.Of("Only {Most} devices can steer a room without playing. Leave it on one of the others.", room.MostSteering)},
	room.ErrPlaying:      {Status: http.StatusConflict, Detail: phrase.Of("Games are being played. Wait for them, or stop them.")},
	room.ErrNoPlayers:    {Status: http.StatusConflict, Detail: phrase.Of("Nobody is ready to play yet.")},
	room.ErrTooManyRooms: {Status: http.StatusTooManyRequests, Detail: phrase.Of("This server is at its limit of {Most} open rooms. Try again later.", room.MostRooms)},
	room.ErrTooManyOwned: {Status: http.StatusTooManyRequests, Detail: phrase.Of("One browser can run {Most} open rooms. End one, from the front page.", room.MostHosted)},
	table.ErrServerFull:  {Status: http.StatusTooManyRequests, Detail: phrase.Of("This server is at its limit of live tables. Try again in a few minutes.")},
}

// explain words what a room refused.
func explain(c echo.Context, err error) error {
	if errors.Is(err, room.ErrClosed) {
		return noRoom(c.Param("code"))
	}
	for cause, p := range refusals {
		if errors.Is(err, cause) {
			return web.Refuse(p.Status, "That will not work", p.Detail)
		}
	}
	if status, mistake := web.MistakeIn(err); mistake {
		return web.Refuse(status, "That will not work", phrase.Why(err))
	}
	return err
}
