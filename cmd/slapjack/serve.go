package main

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"

	"slapjack/game/table"
	"slapjack/handlers"
	"slapjack/store"
)

type serveCommand struct {
	Addr      string `default:"127.0.0.1:8080"`
	RateLimit string `default:"on" enum:"on,off"`
}

func (c *serveCommand) Run(ctx context.Context, t terminal) error {
	log := slog.New(slog.NewTextHandler(t.errors, nil))
	listener, err := net.Listen("tcp", c.Addr)
	if err != nil {
		return err
	}
	db, err := store.Open(ctx, t.data)
	if err != nil {
		return err
	}
	lobby, err := table.Open(ctx, table.Config{Games: handlers.Games(), Store: db, Log: log})
	if err != nil {
		return err
	}
	site := handlers.New(handlers.Config{Store: db, Lobby: lobby, Log: log, RateLimits: c.RateLimit == "on", Signups: true})
	server := &http.Server{Handler: site}
	t.printf("SlapJack is ready at http://%s\n", listener.Addr())
	go func() { _ = server.Serve(listener) }()
	<-ctx.Done()
	return errors.Join(server.Close(), lobby.Close(context.Background()), db.Close())
}
