package browsertest

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// Firefox is a headless browser, driven by WebDriver BiDi. The test fails if a page logs an error.
type Firefox struct {
	t    testing.TB
	conn *websocket.Conn
	sent int
}

// brokenOff matches what Firefox says of the requests that it ends as it leaves a page.
var brokenOff = regexp.MustCompile(`Error in input stream|NetworkError|The operation was aborted`)

type object = map[string]any

// OpenFirefox starts a browser that can look up no host name.
func OpenFirefox(t testing.TB) *Firefox {
	t.Helper()
	program, profile := findBrowser(t, "SLAPJACK_FIREFOX", "firefox-esr", "firefox"), t.TempDir()
	f := &Firefox{t: t}
	f.must(os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("network.dns.disabled", true);`), 0o600))
	cmd := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	output, err := cmd.StderrPipe()
	f.must(err)
	f.must(cmd.Start())
	kill := func() { _ = cmd.Process.Kill() } // it may have ended already
	hung := time.AfterFunc(2*patience, kill)
	t.Cleanup(func() {
		hung.Reset(patience)
		_ = cmd.Wait()
		hung.Stop()
	})
	address := ""
	for lines, found := bufio.NewScanner(output), false; !found && lines.Scan(); {
		_, address, found = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	hung.Stop()
	go func() { _, _ = io.Copy(io.Discard, output) }()
	f.conn, _, err = websocket.Dial(t.Context(), address+"/session", nil) //nolint:bodyclose // the connection is the body
	f.must(err)
	f.conn.SetReadLimit(-1)
	command[object](f, "session.new", object{"capabilities": object{}})
	t.Cleanup(func() { _, _ = f.send("browser.close", object{}) }) // it may hang up before it answers
	command[object](f, "session.subscribe", object{"events": []string{"log.entryAdded"}})
	return f
}

func (f *Firefox) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal("Firefox: ", err)
	}
}

func (f *Firefox) send(method string, params object) (json.RawMessage, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	f.sent++
	err := wsjson.Write(ctx, f.conn, object{"id": f.sent, "method": method, "params": params})
	for err == nil {
		var reply struct {
			ID             int
			Error, Message string
			Result         json.RawMessage
			Params         struct{ Level, Text string }
		}
		err = wsjson.Read(ctx, f.conn, &reply)
		switch {
		case reply.Params.Level == "error" && !brokenOff.MatchString(reply.Params.Text):
			f.t.Errorf("console: %s", reply.Params.Text)
		case reply.Error != "":
			err = fmt.Errorf("%s: %s: %s", method, reply.Error, reply.Message)
		case reply.ID == f.sent:
			return reply.Result, nil
		}
	}
	return nil, err
}

func command[R any](f *Firefox, method string, params object) (result R) {
	f.t.Helper()
	raw, err := f.send(method, params)
	f.must(err)
	f.must(json.Unmarshal(raw, &result))
	return result
}

// FirefoxPage is a window of Firefox.
type FirefoxPage struct {
	*Firefox
	id string
}

// NewProfile opens a window with cookies of its own.
func (f *Firefox) NewProfile() *FirefoxPage {
	user := command[struct{ UserContext string }](f, "browser.createUserContext", object{})
	window := command[struct{ Context string }](f, "browsingContext.create", object{"type": "window", "userContext": user.UserContext})
	return &FirefoxPage{f, window.Context}
}

// Go loads a page.
func (p *FirefoxPage) Go(url string) {
	p.t.Helper()
	command[object](p.Firefox, "browsingContext.navigate", object{"context": p.id, "url": url, "wait": "complete"})
}

// Until waits for a JavaScript expression to be true, across page loads, and returns it as text.
func (p *FirefoxPage) Until(expression string) string {
	p.t.Helper()
	params := object{"expression": `String(document.readyState === "complete" && (` + expression + `) || "")`, "target": object{"context": p.id}, "awaitPromise": false}
	for start := time.Now(); time.Since(start) < patience; time.Sleep(10 * time.Millisecond) {
		var answer struct{ Result struct{ Value string } }
		raw, err := p.send("script.evaluate", params)
		if err == nil && json.Unmarshal(raw, &answer) == nil && answer.Result.Value != "" {
			return answer.Result.Value
		}
	}
	p.t.Fatalf("never true in Firefox: %s", expression)
	return ""
}

// Wait waits for an element.
func (p *FirefoxPage) Wait(selector string) {
	p.t.Helper()
	p.Until("!!" + find(selector))
}

func (p *FirefoxPage) perform(device string, actions ...object) {
	p.t.Helper()
	command[object](p.Firefox, "input.performActions", object{"context": p.id, "actions": []object{{"type": device, "id": device, "actions": actions}}})
}

// Click clicks an element with the mouse.
func (p *FirefoxPage) Click(selector string) {
	p.t.Helper()
	var x, y float64
	_, err := fmt.Sscanf(p.Until(centreOf(selector)), "%g,%g", &x, &y)
	p.must(err)
	p.perform("pointer", object{"type": "pointerMove", "x": x, "y": y}, object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

// Press presses and releases the key of a letter.
func (p *FirefoxPage) Press(letter string) {
	p.t.Helper()
	p.perform("key", object{"type": "keyDown", "value": letter}, object{"type": "keyUp", "value": letter})
}

// Shot saves a screenshot in SLAPJACK_SHOTS, if that is set.
func (p *FirefoxPage) Shot(name string) {
	saveShot(p.t, name, func() []byte {
		return command[struct{ Data []byte }](p.Firefox, "browsingContext.captureScreenshot", object{"context": p.id}).Data
	})
}
