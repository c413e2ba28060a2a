package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/mattn/go-isatty"
	"github.com/pkg/browser"
)

// atDesktop tells whether a person has started the program in a window. A service, a script and a test have no terminal.
func atDesktop() bool {
	graphical := runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != ""
	attended := isatty.IsTerminal(os.Stdin.Fd()) && isatty.IsTerminal(os.Stdout.Fd())
	return graphical && attended && os.Getenv("SSH_CONNECTION") == "" && !inContainer()
}

func (c *serveCommand) opensBrowser(t terminal) bool {
	return c.Open == "yes" || c.Open == "auto" && t.atDesktop
}

func openBrowser(t terminal, link string) {
	// A browser that is started by this would otherwise fill the window with its own log.
	browser.Stdout, browser.Stderr = nil, nil
	if err := browser.OpenURL(link); err != nil {
		t.printf("No browser could be opened (%v). Open %s yourself.\n", err, link)
	}
}

// addressName is the file in which a running server leaves the link that it opened. Whoever can read
// the data directory can make a host anyway.
const addressName = "slapjack.address"

func noteAddress(dir, link string) error {
	return os.WriteFile(filepath.Join(dir, addressName), []byte(link), 0o600)
}

func forgetAddress(dir string) {
	_ = os.Remove(filepath.Join(dir, addressName)) // one that is left is not read, since nothing holds the lock
}

// visitRunning opens the server that is using the data directory. Without one, it returns why the directory cannot be used.
func visitRunning(t terminal, inUse error) error {
	link, err := os.ReadFile(filepath.Join(t.data, addressName))
	if err != nil {
		return inUse
	}
	t.printf("SlapJack is already running, at %s\n", link)
	openBrowser(t, string(link))
	return nil
}

// holdWindow keeps open a window that would close with the program, before its message could be read.
func holdWindow(in io.Reader, out io.Writer) {
	_, _ = fmt.Fprintln(out, "Press Enter to close this window.")
	_, _ = bufio.NewReader(in).ReadString('\n')
}
