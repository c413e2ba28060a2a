package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"slapjack/game/checkers/engine"
	"slapjack/game/queue"
	"slapjack/game/table"
	"slapjack/handlers"
)

type serveCommand struct {
	Addr           string   `default:"127.0.0.1:8080" help:"Address to listen on. Use :8080 to let other devices in."`
	BaseURL        string   `name:"base-url" placeholder:"URL" help:"Where people reach the site through a proxy, such as https://example.org/games."`
	TrustedProxies []string `placeholder:"CIDR" help:"Addresses or networks of proxies whose X-Forwarded-For is believed."`
	TLSCert        string   `name:"tls-cert" placeholder:"FILE" and:"tls" xor:"certificate" help:"PEM certificate chain, to serve HTTPS."`
	TLSKey         string   `name:"tls-key" placeholder:"FILE" and:"tls" help:"PEM private key of the certificate."`
	TLSSelfSigned  bool     `name:"tls-self-signed" xor:"certificate" help:"Serve HTTPS with a certificate that is made for this machine and kept in the data directory."`
	TimeZone       string   `placeholder:"NAME" help:"The time zone in which days begin and end, such as Europe/Berlin. By default it is TZ, or else this computer's."`
	DailyBackups   int      `default:"7" help:"How many daily backups to keep in the data directory. 0 makes none."`
	Signups        string   `default:"open" enum:"open,closed" help:"open or closed. When closed, make accounts with slapjack user add."`
	Access         string   `default:"open" enum:"open,members" help:"open or members. With members, everything needs an account, which only a host or an invitation makes."`
	Video          string   `default:"on" enum:"on,off" help:"on or off. Off removes the sharing of video and voice between players."`
	ICEServers     []string `name:"ice-servers" placeholder:"URL" help:"STUN or TURN servers for video across the internet, such as stun:example.org or turn:USER:PASSWORD@example.org."`
	RateLimit      string   `default:"on" enum:"on,off" help:"on or off. Off lifts every per-browser and per-address limit, for load tests."`
	MaxTables      int      `default:"${maxTables}" help:"Most live tables at once."`
	MetricsAddr    string   `placeholder:"ADDR" help:"Address on which to serve Prometheus metrics at /metrics."`
	LogFormat      string   `default:"text" enum:"text,json" help:"text or json. Logs go to standard error."`
}

const maxHeaderBytes = 32 << 10

func (c *serveCommand) Run(ctx context.Context, t terminal) (err error) {
	config, err := c.siteConfig(t)
	if err != nil {
		return err
	}
	if err := setTimeZone(c.TimeZone); err != nil {
		return err
	}
	listener, err := listen(c.Addr, "--addr")
	if err != nil {
		return err
	}
	defer listener.Close()
	config.NetworkHosts = networkHosts(listener.Addr().(*net.TCPAddr))

	unlock, err := lockData(t.data)
	if err != nil {
		return err
	}
	defer unlock()
	secured, err := c.secure(listener, t.data, config)
	if err != nil {
		return err
	}
	config.Store, err = openStore(ctx, t.data)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, config.Store.Close()) }()

	config.Cores = queue.NewCores()
	tables := table.Config{Cores: config.Cores, Games: handlers.Games(), Formats: handlers.Formats, Store: config.Store, Log: config.Log, MaxTables: c.MaxTables}
	if config.RateLimits {
		tables.MaxOwned = handlers.MaxTablesPerSession
	}
	config.Lobby, err = table.Open(ctx, tables)
	if err != nil {
		return explainStore(t.data, err)
	}
	saving, giveUp := withGrace(ctx, savingTime)
	defer giveUp()
	defer func() { err = errors.Join(err, config.Lobby.Close(saving)) }()

	return c.serve(ctx, t, config, secured)
}

func (c *serveCommand) serve(ctx context.Context, t terminal, config handlers.Config, listener net.Listener) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	engine.EnableEndings(ctx, func(stage func()) { config.Cores.Later(ctx, stage) })
	site := handlers.New(config)
	defer site.EndStreams()
	start := func(l net.Listener, h http.Handler) {
		server := &http.Server{
			Handler: h, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: maxHeaderBytes,
			DisableGeneralOptionsHandler: true, // it would wait for a body without a time limit
			ErrorLog:                     slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
		}
		running.Go(func() { stop(serveError{server.Serve(l)}) })
		running.Go(func() {
			<-ctx.Done()
			site.EndStreams()
			drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
			defer cancel()
			if server.Shutdown(drain) != nil {
				_ = server.Close() // cuts off whoever is left
			}
		})
	}
	if c.MetricsAddr != "" {
		metrics, err := listen(c.MetricsAddr, "--metrics-addr")
		if err != nil {
			return err
		}
		start(metrics, site.Metrics())
		t.printf("Metrics are at http://%s/metrics\n", metrics.Addr())
	}
	start(listener, site)
	running.Go(func() { sweep(ctx, config.Store, config.Log) })
	running.Go(func() { scrub(ctx, config.Store, config.Lobby, config.Log) })
	running.Go(func() { mend(ctx, config.Store, config.Log) })
	running.Go(func() { backUpDaily(ctx, config.Store.DailyBackups(), c.DailyBackups, config.Log) })
	running.Go(func() { returnMemory(ctx, config.Lobby) })
	announce(t, config, listener.Addr().(*net.TCPAddr))
	if c.TLSSelfSigned {
		t.printf("Each browser will warn once that the connection is not private, since nobody vouches for this certificate.\n" +
			"It is still encrypted. Choose Advanced or Show details, and go on to the site.\n")
	}
	if hosted, err := config.Store.HasHost(ctx); err == nil && !hosted {
		t.printf("This site has no host yet. To become it, open this link, which works once:\n%s\n", claimURL(config, listener.Addr().(*net.TCPAddr), site.ClaimPath()))
	}

	<-ctx.Done()
	if failure, ok := errors.AsType[serveError](context.Cause(ctx)); ok {
		return failure
	}
	return nil
}

// serveError tells a listener that failed from a signal to stop.
type serveError struct{ error }

// secure adds HTTPS, if it was asked for.
func (c *serveCommand) secure(listener net.Listener, dir string, config handlers.Config) (net.Listener, error) {
	switch {
	case c.TLSSelfSigned:
		file, err := selfSigned(dir, ownNames(config.NetworkHosts))
		if err != nil {
			return nil, fmt.Errorf("no certificate could be made: %w", err)
		}
		return withHTTPS(listener, file, file, config.Log)
	case c.TLSCert != "":
		signal.Ignore(syscall.SIGHUP) // renewal hooks send it, and the files are read again by themselves
		return withHTTPS(listener, c.TLSCert, c.TLSKey, config.Log)
	default:
		return listener, nil
	}
}

func listen(addr, flag string) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another with %s, such as %[2]s 127.0.0.1:8081", err, flag)
	}
	return listener, nil
}
