package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"slapjack/handlers"
	"slapjack/store"
)

// headerTime is how long a new connection may take to say what it wants.
const headerTime = 10 * time.Second

// gate is the server's socket. It moves between loopback and the whole network, and between HTTP
// and HTTPS, without disturbing the site behind it.
type gate struct {
	// fixed is true when a flag has said where to listen.
	fixed bool
	https *https
	log   *slog.Logger

	arrivals chan net.Conn
	closed   chan struct{}
	// placed is closed once the stored settings are in force. Until then nobody knows who should speak HTTPS.
	placed chan struct{}
	// encryption is read by every request.
	encryption atomic.Value

	mu     sync.Mutex
	socket *net.TCPListener
	// remote has the connections from other devices.
	remote map[*remoteConn]bool
}

func (c *serveCommand) openGate(dir string, config handlers.Config) (*gate, error) {
	g := &gate{
		fixed: c.fixesReach(), log: config.Log, remote: map[*remoteConn]bool{},
		arrivals: make(chan net.Conn), closed: make(chan struct{}), placed: make(chan struct{}),
	}
	if err := g.listen(c.listenAddr()); err != nil {
		return nil, explainListening(err, c.Addr != "")
	}
	var err error
	g.https, err = c.newHTTPS(dir, config)
	if err != nil {
		g.shut()
		return nil, err
	}
	return g, nil
}

func explainListening(err error, byAddr bool) error {
	if byAddr {
		return fmt.Errorf("%w; choose another with --addr, such as --addr 127.0.0.1:8081", err)
	}
	return fmt.Errorf("%w; another program may be using that port, so close it, or choose another with --port, such as --port 8081", err)
}

func (g *gate) listen(addr string) error {
	socket, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	g.socket = socket.(*net.TCPListener)
	go g.accept(g.socket)
	return nil
}

func (g *gate) addr() *net.TCPAddr {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.socket.Addr().(*net.TCPAddr)
}

func (g *gate) shut() {
	g.mu.Lock()
	defer g.mu.Unlock()
	_ = g.socket.Close() // the process is ending
	close(g.closed)
}

// moveTo moves the gate to where some settings want it, or leaves it as it was.
func (g *gate) moveTo(settings *store.SiteSettings, asker string) error {
	if settings.Encryption == store.SelfSigned {
		if err := g.https.own.prepare(settings.Address); err != nil {
			return fmt.Errorf("no certificate could be made: %w", err)
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	moved, err := g.move(settings.Reach)
	if err != nil {
		return err
	}
	before := g.encryption.Swap(settings.Encryption)
	if before == nil {
		close(g.placed)
	}
	if before == settings.Encryption && !moved {
		return nil
	}
	for conn := range g.remote {
		if conn.RemoteAddr().String() != asker {
			_ = conn.TCPConn.Close() // it may have ended by itself
		}
	}
	return nil
}

// move closes the socket first, since most systems do not let one port be opened both ways.
func (g *gate) move(reach store.Reach) (moved bool, err error) {
	from := g.socket.Addr().(*net.TCPAddr)
	if g.fixed || from.IP.IsLoopback() == (reach == store.ThisComputer) {
		return false, nil
	}
	host := map[store.Reach]string{store.ThisComputer: "127.0.0.1", store.Network: ""}[reach]
	_ = g.socket.Close() // if it is still open, listening fails
	if err := g.listen(net.JoinHostPort(host, strconv.Itoa(from.Port))); err != nil {
		return false, errors.Join(explainListening(err, false), g.listen(from.String()))
	}
	return true, nil
}

func (g *gate) accept(socket *net.TCPListener) {
	select {
	case <-g.placed:
	case <-g.closed:
	}
	for {
		conn, err := socket.AcceptTCP()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			g.log.Warn("a connection could not be accepted", "error", err)
			time.Sleep(250 * time.Millisecond)
		case g.encryption.Load() == store.Plain:
			g.admit(g.track(socket, conn))
		default:
			go g.sort(g.track(socket, conn))
		}
	}
}

func (g *gate) admit(conn net.Conn) {
	select {
	case g.arrivals <- conn:
	case <-g.closed:
		_ = conn.Close() // nobody is left to tell
	}
}

// remoteConn is a connection from another device, which a change of settings may cut off.
type remoteConn struct {
	*net.TCPConn
	gate *gate
}

func (g *gate) track(socket *net.TCPListener, conn *net.TCPConn) net.Conn {
	if isLocal(conn.LocalAddr()) {
		return conn
	}
	tracked := &remoteConn{conn, g}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.remote[tracked] = true
	if socket != g.socket {
		_ = conn.Close() // it came as the gate was moving
	}
	return tracked
}

func (c *remoteConn) Close() error {
	c.gate.mu.Lock()
	delete(c.gate.remote, c)
	c.gate.mu.Unlock()
	return c.TCPConn.Close()
}

func isLocal(addr net.Addr) bool { return addr.(*net.TCPAddr).IP.IsLoopback() }

// listener hands out the gate's connections. Closing it leaves them waiting for the next.
type listener struct {
	gate   *gate
	closed chan struct{}
	once   sync.Once
}

func (g *gate) listener() net.Listener { return &listener{gate: g, closed: make(chan struct{})} }

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.gate.arrivals:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *listener) Addr() net.Addr { return l.gate.addr() }
