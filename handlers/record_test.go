package handlers

import (
	"archive/zip"
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var released = flag.String("record", "", "a released binary, named after its commit, from which TestRecordARelease makes a fixture")

// releasedServer is a released binary, which takes the site's requests in place of this version.
type releasedServer struct {
	*testSite
	cmd  *exec.Cmd
	host string
}

func (r *releasedServer) run(dir string) {
	r.cmd = exec.Command(*released, "--addr", "127.0.0.1:0", "--data", dir)
	out, err := r.cmd.StdoutPipe()
	r.must(err)
	r.must(r.cmd.Start())
	line, err := bufio.NewReader(out).ReadString('\n')
	r.must(err)
	_, r.host, _ = strings.Cut(strings.TrimSpace(line), "http://")
}

func (r *releasedServer) kill() {
	r.must(r.cmd.Process.Kill())
	_ = r.cmd.Wait() // it reports the signal
}

func (r *releasedServer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Host, request.URL.Host = request.URL.Host, r.host
	return http.DefaultTransport.RoundTrip(request)
}

func (r *releasedServer) visitor() *visitor {
	v := r.testSite.visitor()
	v.client.Transport = r
	return v
}

// TestRecordARelease plays on a released binary, kills it, and keeps its data and its answers.
func TestRecordARelease(t *testing.T) {
	if *released == "" {
		t.Skip("skipped: needs -record")
	}
	r, dir := &releasedServer{testSite: &testSite{T: t}}, t.TempDir()
	r.run(dir)
	tables := playEveryGame(r)
	time.Sleep(time.Second) // the most that a crash may lose
	r.kill()

	fixture := filepath.Join("testdata", filepath.Base(*released))
	file, err := os.Create(fixture + ".zip")
	r.must(err)
	defer file.Close()
	archive := zip.NewWriter(file)
	r.must(archive.AddFS(os.DirFS(dir)))
	r.must(archive.Close())

	r.run(dir)
	defer r.kill()
	var sightings []sighting
	origin, _ := url.Parse(testOrigin)
	see := func(v *visitor, path string) answer {
		a := v.get(path).wantStatus(http.StatusOK)
		sightings = append(sightings, sighting{v.client.Jar.Cookies(origin)[0].String(), path, facts(a)})
		return a
	}
	for v, paths := range tables {
		for _, path := range paths {
			see(v, path)
		}
	}
	for v := range tables {
		see(v, "/history.csv")
		for _, link := range see(v, "/history").Find("[data-result] a").EachIter() {
			last := v.get(link.AttrOr("href", "")).number("#slider", "max")
			for step := range last + 1 {
				see(v, fmt.Sprint(link.AttrOr("href", ""), "?step=", step))
			}
		}
	}
	var lines []string
	for _, s := range sightings {
		line, err := json.Marshal(s)
		r.must(err)
		lines = append(lines, string(line))
	}
	r.must(os.WriteFile(fixture+".json", []byte("[\n"+strings.Join(lines, ",\n")+"\n]\n"), 0o600))
}

// playEveryGame finishes each game in several ways, leaves others in progress, and returns
// those by who sits there.
func playEveryGame(r *releasedServer) map[*visitor][]string {
	ada, ben, guest := r.visitor().signUpAs("Ada"), r.visitor().signUpAs("Ben"), r.visitor()
	ada.post("/name", "name", "Zoë", "seat", "2").location()
	ada.post("/settings", "theme", "dark").location()
	openings := map[string][]string{
		"slapjack":  {"1 play", "2 play", "1 play", "2 slap"},
		"checkers":  {"1 move 11-15", "2 move 22-18", "1 move 15x22", "1 draw"},
		"memory":    {"1 flip 0", "1 flip 5"},
		"blackjack": {"1 bet 50", "1 insure no", "1 stand", "1 bet 20", "1 insure no", "1 hit", "1 stand"},
		"lucky7":    {"1 start"},
	}
	var finishing []string
	tables := map[*visitor][]string{}
	for game, moves := range openings {
		guest.play(guest.sit("game", game), "1 resign", "1 leave")
		for i := range 2 {
			path := ada.sit("game", game, "speed", "slow")
			ada.play(path, moves...)
			if i == 0 {
				finishing = append(finishing, path)
			} else {
				tables[ada] = append(tables[ada], path)
			}
		}
	}
	guest.play(guest.sit("game", "blackjack"), "1 cashout", "1 leave")
	time.Sleep(4600 * time.Millisecond) // Lucky 7 lays two cards
	for _, path := range finishing {
		ada.play(path, "1 slap", "1 resign", "1 leave")
	}

	rated := ada.sit("opponent", "online")
	ben.post(rated + "/join").location()
	ada.play(rated, "1 play")
	ben.play(rated, "2 resign", "2 again")
	ada.play(rated, "1 again", "1 play")
	four := guest.sit("game", "lucky7", "opponent", "online")
	ada.post(four + "/join").location()
	ben.post(four + "/join").location()
	bot := guest.sit("game", "checkers", "opponent", "bot", "level", "easy")
	guest.play(bot, "1 move 9-13")
	time.Sleep(time.Second) // the bot answers
	tables[ada], tables[ben], tables[guest] = append(tables[ada], rated), []string{rated, four}, []string{four, bot}
	return tables
}
