package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"slapjack/game/checkers/engine"
	"slapjack/game/queue"
	"slapjack/game/table"
	"slapjack/handlers"
	"slapjack/store"
)

const maxHeaderBytes = 32 << 10

// server is a running site with its sockets. It is the site's handlers.Machine.
type server struct {
	*gate
	flags  *serveCommand
	t      terminal
	config handlers.Config
	fixed  store.SiteSettings
	restorer
}

func (c *serveCommand) Run(ctx context.Context, t terminal) (err error) {
	s := &server{flags: c, t: t}
	s.config, err = c.siteConfig(t)
	if err != nil {
		return err
	}
	s.fixed, err = c.fixedSettings(s.config.BaseURL)
	if err != nil {
		return err
	}
	unlock, err := lockData(t.data)
	if errors.Is(err, errInUse) && c.opensBrowser(t) {
		return visitRunning(t, err)
	}
	if err != nil {
		return err
	}
	defer unlock()
	defer forgetAddress(t.data)
	s.gate, err = c.openGate(t.data, s.config)
	if err != nil {
		return err
	}
	defer s.shut()
	s.config.Machine, s.config.Cores = s, queue.NewCores()

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if s.https.domain != nil {
		s.https.domain.start(ctx)
	}
	engine.EnableEndings(ctx, func(stage func()) { s.config.Cores.Later(ctx, stage) })
	for {
		err := s.openSite(ctx)
		if err != nil || ctx.Err() != nil {
			return err
		}
		s.restore(ctx, t.data, s.config.Log)
	}
}

// openSite serves the database until the server is stopped, or a host restores a backup.
func (s *server) openSite(ctx context.Context) (err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	config := s.config
	config.Store, err = openStore(ctx, s.t.data)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, config.Store.Close()) }()
	config.Store.Fix(s.fixed)
	if err := s.settle(ctx, config.Store); err != nil {
		return err
	}
	if err := s.Follow(config.Store.Site(), ""); err != nil {
		return err
	}

	tables := table.Config{Cores: config.Cores, Games: handlers.Games(), Formats: handlers.Formats, Store: config.Store, Log: config.Log, MaxTables: s.flags.MaxTables}
	if config.RateLimits {
		tables.MaxOwned = handlers.MaxTablesPerSession
	}
	config.Lobby, err = table.Open(ctx, tables)
	if err != nil {
		return explainStore(s.t.data, err)
	}
	saving, giveUp := withGrace(ctx, savingTime)
	defer giveUp()
	defer func() { err = errors.Join(err, config.Lobby.Close(saving)) }()

	var running sync.WaitGroup
	defer running.Wait()
	defer stop(nil)
	if err := s.serve(ctx, stop, &running, config); err != nil {
		return err
	}
	<-ctx.Done()
	if failure, ok := errors.AsType[serveError](context.Cause(ctx)); ok {
		return failure
	}
	return nil
}

// serveError tells a listener that failed from a signal to stop.
type serveError struct{ error }

// serve starts all that runs until ctx ends.
func (s *server) serve(ctx context.Context, stop context.CancelCauseFunc, running *sync.WaitGroup, config handlers.Config) error {
	site := handlers.New(config)
	running.Go(func() {
		<-ctx.Done()
		site.EndStreams()
	})
	start := func(l net.Listener, h http.Handler) {
		running.Go(func() { stop(serveError{serveUntilDone(ctx, l, h, config.Log)}) })
	}
	if s.flags.MetricsAddr != "" {
		metrics, err := net.Listen("tcp", s.flags.MetricsAddr)
		if err != nil {
			return fmt.Errorf("%w; choose another with --metrics-addr, such as --metrics-addr 127.0.0.1:9090", err)
		}
		start(metrics, site.Metrics())
		s.t.printf("Metrics are at http://%s/metrics\n", metrics.Addr())
	}
	listener := s.listener()
	s.await(func() {
		stop(nil)
		_ = listener.Close() // it cannot fail
	})
	start(listener, s.encrypting(site))
	running.Go(func() { sweep(ctx, config.Store, config.Log) })
	running.Go(func() { scrub(ctx, config.Store, config.Lobby, config.Log) })
	running.Go(func() { mend(ctx, config.Store, config.Log) })
	running.Go(func() { backUpDaily(ctx, config.Store.DailyBackups(), config.DailyBackups, config.Log) })
	running.Go(func() { returnMemory(ctx, config.Lobby) })
	if s.last() != nil {
		return nil
	}
	return s.welcome(ctx, config.Store, site.ClaimPath())
}

// serveUntilDone returns once the requests in flight have been answered, or cut off.
func serveUntilDone(ctx context.Context, l net.Listener, h http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler: h, ReadHeaderTimeout: headerTime, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: maxHeaderBytes,
		DisableGeneralOptionsHandler: true, // it would wait for a body without a time limit
		ErrorLog:                     connectionLog(log),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l) }()
	var err error
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	if server.Shutdown(drain) != nil {
		_ = server.Close() // cuts off whoever is left
	}
	return err
}

// Follow implements handlers.Machine.
func (s *server) Follow(settings *store.SiteSettings, asker string) error {
	if err := s.moveTo(settings, asker); err != nil {
		return err
	}
	followTimeZone(settings.TimeZone, s.config.Log)
	return nil
}
