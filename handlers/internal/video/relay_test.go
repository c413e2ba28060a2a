package video_test

import (
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"testing"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

// startCoturn runs a TURN server on loopback, and returns its address.
func startCoturn(t *testing.T, secret string) string {
	turnserver, err := exec.LookPath("turnserver")
	if err != nil {
		browsertest.Missing(t, "coturn's turnserver on PATH")
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	addr, dir := free.Addr().(*net.TCPAddr), t.TempDir()
	_ = free.Close()
	server := exec.CommandContext(t.Context(), turnserver, "-n", "--listening-ip=127.0.0.1", "--relay-ip=127.0.0.1", fmt.Sprint("--listening-port=", addr.Port),
		"--use-auth-secret", "--static-auth-secret="+secret, "--realm=slapjack.test", "--allow-loopback-peers", "--no-cli", "--no-tls", "--no-dtls",
		"--log-file=stdout", "--pidfile="+filepath.Join(dir, "pid"), "--db="+filepath.Join(dir, "db"))
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	sitetest.Eventually(t, "coturn listens", func() bool {
		conn, err := net.Dial("tcp", addr.String())
		return err == nil && conn.Close() == nil
	})
	return addr.String()
}

const onlyRelays = `window.calls = [];
	void (window.RTCPeerConnection = class extends RTCPeerConnection {
		constructor(config) { super({...config, iceTransportPolicy: "relay"}); calls.push(this); }
	})`

// heardByRelay is true once sound that is not silence has come over a relayed path.
const heardByRelay = `(calls.at(-1).getStats().then((stats) => {
	const all = [...stats.values()], pair = stats.get(all.find((s) => s.type === "transport").selectedCandidatePairId);
	window.heard = stats.get(pair?.localCandidateId)?.candidateType === "relay" && all.some((s) => s.type === "inbound-rtp" && s.totalAudioEnergy > 0);
}), window.heard)`

func TestBrowsersCallThroughARelayWithASharedSecret(t *testing.T) {
	t.Parallel()
	const secret = "only the two servers know this"
	s := sitetest.New(t, withRelays(t, secret, "turn:"+startCoturn(t, secret)))
	a, b := pair(t, s.Listen(), "slapjack")
	for _, p := range []*browsertest.Page{a, b} {
		p.Run(onlyRelays)
		p.Click("#share-video")
	}
	waitForFeed(a, 2)
	waitForFeed(b, 1)
	a.Click("[data-does=speak]")
	b.Until(heardByRelay)
}
