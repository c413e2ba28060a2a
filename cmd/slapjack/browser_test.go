package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"slapjack/handlers/browsertest"
)

func TestBrowserPicksUpAfterRestarts(t *testing.T) {
	t.Parallel()
	server := startProcess(t)
	proxy := browsertest.NewProxy(t, server.url, 0)
	p := browsertest.Open(t)
	p.Tolerate("503", "ERR_")
	p.Go(proxy.URL)
	p.Follow(".hero .primary")
	p.Run("window.samePage = true")
	p.Press("KeyQ")
	p.Wait(`#pile[data-laid="1"]`)

	server.terminate()
	p.Wait("#offline:not([hidden])")
	p.Audit("disconnected")
	p.Press("KeyP")
	server.start()
	p.Wait(`#pile[data-laid="2"]`)
	p.Wait("#offline[hidden]")

	server.awaitSaved(`CAST(state AS TEXT) ->> '$.seats[1].moved' IS TRUE FROM live_tables`)
	server.kill()
	p.Wait("#offline:not([hidden])")
	server.start()
	p.Wait("#offline[hidden]")
	// A quick slap on the card that covers a Jack is only "too late", and the real binary deals as it likes.
	for laid := 2; p.Has(`#pile > [data-card^="J"]:nth-last-child(2)`); laid++ {
		p.Press([]string{"KeyQ", "KeyP"}[laid%2])
		p.Wait(fmt.Sprintf(`#pile[data-laid="%d"]`, laid+1))
	}
	// Good or bad, a slap moves cards when its pause ends, and only a push can show that.
	held := p.Attr(`[data-seat="1"][data-cards]`, "data-cards")
	p.Press("KeyF")
	p.Wait(fmt.Sprintf(`[data-phase=playing] [data-seat="1"][data-cards]:not([data-cards=%q])`, held))
	p.Until("window.samePage")
}

// startNginx runs a location block with nginx's defaults around it.
func startNginx(t *testing.T, addr, location string) {
	nginx, err := exec.LookPath("nginx")
	if err != nil {
		browsertest.Missing(t, "nginx on PATH")
	}
	dir := t.TempDir()
	config := "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += fmt.Sprintf(" %s_temp_path %[1]s;", kind)
	}
	config += fmt.Sprintf(" server { listen %s; %s } }", addr, location)
	must(t, os.WriteFile(filepath.Join(dir, "nginx.conf"), []byte(config), 0o600))
	cmd := exec.Command(nginx, "-p", dir, "-c", "nginx.conf", "-e", "stderr")
	cmd.Stderr = t.Output()
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	eventually(t, "nginx listens", func() bool {
		conn, err := net.Dial("tcp", addr)
		return err == nil && conn.Close() == nil
	})
}

func TestBrowserPlaysThroughNginxUnderASubPath(t *testing.T) {
	t.Parallel()
	addr := freeAddr(t)
	site := "http://" + strings.Replace(addr, "127.0.0.1", browsertest.LANHost, 1) + "/games"
	server := startProcess(t, "--base-url", site, "--trusted-proxies", "127.0.0.1")
	manual, err := os.ReadFile("../../docs/internet.md")
	must(t, err)
	startNginx(t, addr, strings.Replace(string(regexp.MustCompile(`(?s)location /games/ \{.*?\}`).Find(manual)), "http://127.0.0.1:8080", server.url, 1))
	if status, out := command(t, "correct horse", "user", "add", "Ada", "--password-stdin", "--data", server.data); status != 0 {
		t.Fatal(out)
	}

	p := browsertest.Open(t)
	p.Go(site + "/")
	p.Follow(".bar .chip")
	p.Follow(`main a[href*="/signin"]`)
	p.Type("#name", "Ada")
	p.Type("#password", "correct horse")
	p.Follow("main .primary")
	p.Follow(".hero .primary")
	p.Press("KeyQ")
	p.Wait(`#pile[data-laid="1"]`)
	p.Press("KeyJ")
	p.Wait("[data-phase=paused]")
	p.Wait("[data-phase=playing]")
	p.Run("window.confirm = () => true")
	p.Click("[popovertarget=menu]")
	p.Click(`[value="2 resign"]`)
	p.WaitText("#message", "Ada wins!")

	p.Go(site + "/history")
	p.Follow("[data-result=win] a")
	p.Click("#next")
	p.Wait(`#pile[data-laid="1"]`)
}

// The inner proxy drops the header that asks for no buffering, so the outer one holds the stream back.
func TestBrowserPlaysBehindTwoDefaultProxies(t *testing.T) {
	t.Parallel()
	inner, outer := freeAddr(t), freeAddr(t)
	server := startProcess(t, "--base-url", "http://"+outer)
	startNginx(t, inner, "location / { proxy_pass "+server.url+"; }")
	startNginx(t, outer, "location / { proxy_pass http://"+inner+"; }")

	p, friend := browsertest.Open(t), newPlayer(server.url)
	p.BeforeLoad(`addEventListener("htmx:sse:after:message", () => (window.streamed = true))`)
	path := answered(t)(friend.post("/tables", "opponent", "online")).path
	p.Go("http://" + outer + path)
	p.Follow("#join-button")
	p.Until(`document.querySelector('#moves[data-mine="2"]') && !(window.streamed = false)`)
	answered(t)(friend.post(path+"/moves", "move", "1 play"))
	p.Wait(`#pile[data-laid="1"]`)
	if browsertest.Eval[bool](p, "window.streamed") || p.Has("#offline:not([hidden])") {
		t.Error("the card did not come by asking, or the page says that it is offline")
	}
}
