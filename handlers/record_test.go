package handlers_test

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

	"slapjack/handlers/internal/sitetest"
)

var released = flag.String("record", "", "a released binary, named after its commit, from which TestRecordARelease makes a fixture")

// releasedServer is a released binary, which takes the site's requests in place of this version.
type releasedServer struct {
	*sitetest.Site
	cmd  *exec.Cmd
	host string
}

func (r *releasedServer) run(dir string) {
	r.cmd = exec.Command(*released, "--addr", "127.0.0.1:0", "--data", dir)
	out, err := r.cmd.StdoutPipe()
	r.Must(err)
	r.Must(r.cmd.Start())
	line, err := bufio.NewReader(out).ReadString('\n')
	r.Must(err)
	_, r.host, _ = strings.Cut(strings.TrimSpace(line), "http://")
}

func (r *releasedServer) kill() {
	r.Must(r.cmd.Process.Kill())
	_ = r.cmd.Wait() // it reports the signal
}

func (r *releasedServer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Host, request.URL.Host = request.URL.Host, r.host
	return http.DefaultTransport.RoundTrip(request)
}

func (r *releasedServer) Visitor() *sitetest.Visitor {
	v := r.Site.Visitor()
	v.Client.Transport = r
	return v
}

// TestRecordARelease plays on a released binary, kills it, and keeps its data and its answers.
func TestRecordARelease(t *testing.T) {
	t.Parallel()
	if *released == "" {
		t.Skip("skipped: needs -record")
	}
	r, dir := &releasedServer{Site: &sitetest.Site{TB: t}}, t.TempDir()
	r.run(dir)
	tables := playEveryGame(r)
	time.Sleep(time.Second) // the most that a crash may lose
	r.kill()

	fixture := filepath.Join("testdata", filepath.Base(*released))
	file, err := os.Create(fixture + ".zip")
	r.Must(err)
	defer file.Close()
	archive := zip.NewWriter(file)
	r.Must(archive.AddFS(os.DirFS(dir)))
	r.Must(archive.Close())

	r.run(dir)
	defer r.kill()
	var sightings []sighting
	origin, _ := url.Parse(sitetest.Origin)
	see := func(v *sitetest.Visitor, path string) sitetest.Answer {
		a := v.Get(path).WantStatus(http.StatusOK)
		sightings = append(sightings, sighting{v.Client.Jar.Cookies(origin)[0].String(), path, facts(a)})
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
			last := v.Get(link.AttrOr("href", "")).Number("#slider", "max")
			for step := range last + 1 {
				see(v, fmt.Sprint(link.AttrOr("href", ""), "?step=", step))
			}
		}
	}
	var lines []string
	for _, s := range sightings {
		line, err := json.Marshal(s)
		r.Must(err)
		lines = append(lines, string(line))
	}
	r.Must(os.WriteFile(fixture+".json", []byte("[\n"+strings.Join(lines, ",\n")+"\n]\n"), 0o600))
}

// playEveryGame finishes each game in several ways, leaves others in progress, and returns
// those by who sits there.
func playEveryGame(r *releasedServer) map[*sitetest.Visitor][]string {
	ada, ben, guest := r.Visitor().SignUpAs("Ada"), r.Visitor().SignUpAs("Ben"), r.Visitor()
	ada.Post("/name", "name", "Zoë", "seat", "2").Location()
	ada.Post("/settings", "theme", "dark").Location()
	openings := map[string][]string{
		"slapjack":  {"1 play", "2 play", "1 play", "2 slap"},
		"checkers":  {"1 move 11-15", "2 move 22-18", "1 move 15x22", "1 draw"},
		"memory":    {"1 flip 0", "1 flip 5"},
		"blackjack": {"1 bet 50", "1 insure no", "1 stand", "1 bet 20", "1 insure no", "1 hit", "1 stand"},
		"lucky7":    {"1 start"},
	}
	var finishing []string
	tables := map[*sitetest.Visitor][]string{}
	for game, moves := range openings {
		guest.Play(guest.Sit("game", game), "1 resign", "1 leave")
		for i := range 2 {
			path := ada.Sit("game", game, "speed", "slow")
			ada.Play(path, moves...)
			if i == 0 {
				finishing = append(finishing, path)
			} else {
				tables[ada] = append(tables[ada], path)
			}
		}
	}
	guest.Play(guest.Sit("game", "blackjack"), "1 cashout", "1 leave")
	time.Sleep(4600 * time.Millisecond) // Lucky 7 lays two cards
	for _, path := range finishing {
		ada.Play(path, "1 slap", "1 resign", "1 leave")
	}

	rated := ada.Sit("opponent", "online")
	ben.Post(rated + "/join").Location()
	ada.Play(rated, "1 play")
	ben.Play(rated, "2 resign", "2 again")
	ada.Play(rated, "1 again", "1 play")
	four := guest.Sit("game", "lucky7", "opponent", "online")
	ada.Post(four + "/join").Location()
	ben.Post(four + "/join").Location()
	bot := guest.Sit("game", "checkers", "opponent", "bot", "level", "easy")
	guest.Play(bot, "1 move 9-13")
	time.Sleep(time.Second) // the bot answers
	tables[ada], tables[ben], tables[guest] = append(tables[ada], rated), []string{rated, four}, []string{four, bot}
	return tables
}
