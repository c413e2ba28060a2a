package handlers

import (
	"context"
	"slices"

	"github.com/labstack/echo/v4"

	"slapjack/handlers/internal/account"
	"slapjack/handlers/internal/assets"
	"slapjack/handlers/internal/blackjack"
	"slapjack/handlers/internal/challenge"
	"slapjack/handlers/internal/checkers"
	"slapjack/handlers/internal/daily"
	"slapjack/handlers/internal/door"
	"slapjack/handlers/internal/group"
	"slapjack/handlers/internal/history"
	"slapjack/handlers/internal/home"
	"slapjack/handlers/internal/host"
	"slapjack/handlers/internal/room"
	"slapjack/handlers/internal/roster"
	"slapjack/handlers/internal/seating"
	"slapjack/handlers/internal/tables"
	"slapjack/handlers/internal/trainer"
	"slapjack/handlers/internal/video"
	"slapjack/handlers/internal/web"
	"slapjack/views/ui/felt"
)

func (s *Server) addRoutes(serving context.Context, c Config) {
	s.echo.Use(s.site.Guard())
	s.echo.GET("/healthz", s.health)
	assets.Add(s.echo, s.site.Base(), c.Store)

	seats := seating.Start(serving, c.Store, c.Lobby, s.rooms, c.Log)
	keeper := &door.Door{Site: s.site, Store: c.Store, Lobby: c.Lobby, Rooms: s.rooms}
	withSession := s.echo.Group("", s.site.LoadSession, keeper.Keep, s.onOffer)
	for _, feature := range []interface{ Add(*echo.Group) }{
		&home.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Rooms: s.rooms, Games: games},
		&tables.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Rooms: s.rooms, Seating: seats, Streams: s.streams, Games: games, Answered: s.metrics.moveSeconds.UpdateDuration},
		&room.Routes{Site: s.site, Store: c.Store, Rooms: s.rooms, Lobby: c.Lobby, Seating: seats, Streams: s.streams, Games: games},
		&account.Routes{Site: s.site, Store: c.Store, Seating: seats},
		&group.Routes{Site: s.site, Store: c.Store, Rooms: s.rooms, Seating: seats, Games: games},
		&host.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Rooms: s.rooms, Seating: seats, Games: games, Version: c.Version},
		&challenge.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Seating: seats, Games: games},
		&history.Routes{Site: s.site, Store: c.Store, Games: games},
		&checkers.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Seating: seats, Serving: serving},
		&daily.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Seating: seats, Games: games},
		&roster.Routes{Site: s.site},
		&blackjack.Routes{Site: s.site, Store: c.Store},
		&trainer.Routes{Site: s.site, Store: c.Store},
		&video.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Relays: c.Relays},
	} {
		feature.Add(withSession)
	}
}

// onOffer closes the pages that go with a game, such as its exercises, while the site does not offer it.
func (s *Server) onOffer(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		for _, id := range s.store.Site().Withheld {
			g, known := games.Find(id)
			if known && slices.ContainsFunc(g.Exercises, func(e felt.Exercise) bool { return firstSegment(e.Path) == firstSegment(c.Path()) }) {
				return web.NotOffered(g)
			}
		}
		return next(c)
	}
}
