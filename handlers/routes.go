package handlers

import (
	"context"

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
)

func (s *Server) addRoutes(serving context.Context, c Config) {
	s.echo.Use(s.site.Guard())
	s.echo.GET("/healthz", s.health)
	assets.Add(s.echo, s.site.Base())

	seats := seating.Start(serving, c.Store, c.Lobby, s.rooms, c.Log)
	withSession := s.echo.Group("", s.site.LoadSession)
	if c.MembersOnly {
		withSession.Use((&door.Door{Site: s.site, Store: c.Store, Lobby: c.Lobby, Rooms: s.rooms}).Keep)
	}
	for _, feature := range []interface{ Add(*echo.Group) }{
		&home.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Rooms: s.rooms, Games: games},
		&tables.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Rooms: s.rooms, Seating: seats, Streams: s.streams, Games: games, Answered: s.metrics.moveSeconds.UpdateDuration},
		&room.Routes{Site: s.site, Store: c.Store, Rooms: s.rooms, Lobby: c.Lobby, Seating: seats, Streams: s.streams, Games: games},
		&account.Routes{Site: s.site, Store: c.Store, Seating: seats, Signups: c.Signups, ClaimKey: s.claimKey},
		&group.Routes{Site: s.site, Store: c.Store, Rooms: s.rooms, Seating: seats, Games: games, Signups: c.Signups},
		&host.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Rooms: s.rooms, Seating: seats, Version: c.Version},
		&challenge.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Seating: seats, Games: games},
		&history.Routes{Site: s.site, Store: c.Store, Games: games},
		&checkers.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Seating: seats, Serving: serving},
		&daily.Routes{Site: s.site, Store: c.Store, Lobby: c.Lobby, Seating: seats, Games: games},
		&roster.Routes{Site: s.site},
		&blackjack.Routes{Site: s.site, Store: c.Store},
		&trainer.Routes{Site: s.site, Store: c.Store},
	} {
		feature.Add(withSession)
	}
	if !c.NoVideo {
		(&video.Routes{Site: s.site, Lobby: c.Lobby, Servers: c.ICEServers}).Add(withSession)
	}
}
