package main

import (
	"errors"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"slapjack/handlers/browsertest"
)

// inOwnNetwork runs the test again in a network namespace that has only loopback, and is true there.
func inOwnNetwork(t *testing.T) bool {
	if os.Getenv(builtVariable) != "" {
		ip(t, "link set lo up")
		return true
	}
	t.Parallel()
	if _, err := exec.LookPath("ip"); err != nil {
		browsertest.Missing(t, "iproute2's ip on PATH")
	}
	path, err := binary()
	must(t, err)
	inside := func(name string, args ...string) ([]byte, error) {
		program := exec.Command(name, args...)
		program.Env = append(os.Environ(), builtVariable+"="+path)
		program.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}, GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		return program.CombinedOutput()
	}
	if out, err := inside("ip", "link", "add", "one", "type", "veth", "peer", "name", "two"); err != nil {
		t.Skipf("skipped: this machine does not allow a network of one's own: %v %s", err, out)
	}
	if out, err := inside(os.Args[0], "-test.run=^"+t.Name()+"$"); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
	return false
}

func ip(t *testing.T, commands ...string) {
	for _, command := range commands {
		if out, err := exec.Command("ip", strings.Fields(command)...).CombinedOutput(); err != nil {
			t.Fatalf("ip %s: %v: %s", command, err, out)
		}
	}
}

// plugIn adds an interface, and waits until the system counts it as running.
func plugIn(t *testing.T, name, at string) {
	ip(t, "link add "+name+" type veth peer name "+name+"-p", "addr add "+at+"/24 dev "+name, "link set "+name+" up", "link set "+name+"-p up")
	eventually(t, name+" is up", func() bool {
		return slices.ContainsFunc(networkAddresses(), func(a address) bool { return a.interfaceName == name })
	})
}

func startWithoutFlags(t *testing.T, env ...string) *process {
	p := &process{t: t, data: t.TempDir(), url: "http://127.0.0.1:8080"}
	p.env = append([]string{"SLAPJACK_DATA=" + p.data, "KUBERNETES_SERVICE_HOST="}, env...)
	p.run()
	return p
}

func (p *player) set(t *testing.T, pairs ...string) {
	t.Helper()
	if r := answered(t)(p.post("/host/settings", pairs...)); r.status != http.StatusOK {
		t.Fatalf("%v: status %d", pairs, r.status)
	}
}

func (p *player) wantInvitations(t *testing.T, origin string) {
	t.Helper()
	if r := answered(t)(p.post("/tables", "opponent", "online")); r.attr("data-share") != origin+r.path {
		t.Errorf("an invitation leads to %s, want %s", r.attr("data-share"), origin)
	}
}

func TestAHostLetsTheNetworkInAndOutWithoutARestart(t *testing.T) {
	if !inOwnNetwork(t) {
		return
	}
	plugIn(t, "wlan0", "192.168.1.20")
	ok, p := answered(t), startWithoutFlags(t)
	host, phone := p.becomeHost("Ada"), newPlayer("http://192.168.1.20:8080")
	wantRefused := func() {
		t.Helper()
		if _, err := newPlayer(phone.site).get("/"); !errors.Is(err, syscall.ECONNREFUSED) {
			t.Errorf("from the network: %v", err)
		}
	}
	wantRefused()
	host.set(t, "reach", "network")
	table := ok(phone.post("/tables")).path
	p.terminate()
	p.start()
	p.printed("can use " + phone.site)

	host.set(t, "encryption", "self-signed")
	host.wantInvitations(t, "https://192.168.1.20:8080")
	jar := phone.client.Jar
	phone = trusting(t, phone.site, filepath.Join(p.data, selfSignedName))
	phone.client.Jar = jar
	stream, err := phone.client.Get(phone.site + table + "/events")
	must(t, err)
	defer stream.Body.Close()
	if stream.TLS == nil || ok(phone.get(table)).attr("data-mine") != "12" {
		t.Error("the phone was not sent on to HTTPS with its seats")
	}

	host.set(t, "reach", "computer")
	if _, err := io.Copy(io.Discard, stream.Body); os.IsTimeout(err) {
		t.Error("the phone's stream was left open")
	}
	wantRefused()
	if _, err := phone.get("/"); err == nil {
		t.Error("a connection that was open still works")
	}
}

func TestInvitationsFollowTheNetwork(t *testing.T) {
	if !inOwnNetwork(t) {
		return
	}
	plugIn(t, "enp0s8", "192.168.56.1")
	plugIn(t, "wlan0", "192.168.1.20")
	ip(t, "route add default via 192.168.1.1")
	p := startWithoutFlags(t)
	host := p.becomeHost("Ada")
	host.set(t, "reach", "network", "encryption", "self-signed")
	host.wantInvitations(t, "https://192.168.1.20:8080")

	ip(t, "addr flush dev wlan0", "addr add 10.1.2.3/24 dev wlan0", "route add default via 10.1.2.1")
	host.wantInvitations(t, "https://10.1.2.3:8080")
	certificate := filepath.Join(p.data, selfSignedName)
	if _, err := trusting(t, "https://10.1.2.3:8080", certificate).get("/"); err == nil {
		t.Error("the old certificate has the new address")
	}
	answered(t)(trusting(t, "https://10.1.2.3:8080", certificate).get("/"))

	host.set(t, "interface", "enp0s8")
	host.wantInvitations(t, "https://192.168.56.1:8080")
}

func TestAContainerDoesNotOfferItsOwnAddress(t *testing.T) {
	if !inOwnNetwork(t) {
		return
	}
	plugIn(t, "eth0", "172.18.0.2")
	p := startWithoutFlags(t, "container=oci", "SLAPJACK_ADDR=:8080")
	p.printed("runs in a container")
	host := p.becomeHost("Ada")
	if page := answered(t)(host.get("/host/setup")).body; !strings.Contains(page, `id="unknown-address"`) || strings.Contains(page, "172.18") {
		t.Error("the host is not asked for the address")
	}
	host.set(t, "address", "192.168.1.20", "reach", "computer")
	host.wantInvitations(t, "http://192.168.1.20:8080")
	answered(t)(newPlayer("http://172.18.0.2:8080").get("/"))
}
