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
	// out has what the server prints after its first line.
	out *bufio.Reader
}

func (r *releasedServer) run(dir string) {
	r.cmd = exec.Command(*released, "--addr", "127.0.0.1:0", "--data", dir)
	out, err := r.cmd.StdoutPipe()
	r.Must(err)
	r.Must(r.cmd.Start())
	r.out = bufio.NewReader(out)
	line, err := r.out.ReadString('\n')
	r.Must(err)
	_, r.host, _ = strings.Cut(strings.TrimSpace(line), "http://")
}

// claimPath waits for the link that makes the first host.
func (r *releasedServer) claimPath() string {
	for {
		line, err := r.out.ReadString('\n')
		r.Must(err)
		if i := strings.Index(line, "/claim/"); i >= 0 {
			return strings.TrimSpace(line[i:])
		}
	}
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
	kept := useEveryFeature(r, tables)
	time.Sleep(time.Second) // the most that a crash may lose
	r.kill()

	fixture := filepath.Join("testdata", strings.TrimPrefix(filepath.Base(*released), "slapjack-"))
	file, err := os.Create(fixture + ".zip")
	r.Must(err)
	defer file.Close()
	archive := zip.NewWriter(file)
	r.Must(archive.AddFS(os.DirFS(dir)))
	r.Must(archive.Close())
	links, err := json.MarshalIndent(kept, "", "\t")
	r.Must(err)
	r.Must(os.WriteFile(fixture+"-links.json", links, 0o600))

	r.run(dir)
	defer r.kill()
	var sightings []sighting
	origin, _ := url.Parse(sitetest.Origin)
	see := func(v *sitetest.Visitor, path string) sitetest.Answer {
		a := v.Get(path, "Accept", acceptFor(path)).WantStatus(http.StatusOK)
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
			replay := v.Get(link.AttrOr("href", ""))
			if replay.Status == http.StatusForbidden {
				continue // a daily try's replay opens tomorrow
			}
			for step := range replay.Number("#slider", "max") + 1 {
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

// useEveryFeature adds a host with a class, two rooms, games by days, challenges and practice.
// It adds to pages what each visitor should see again.
func useEveryFeature(r *releasedServer, pages map[*sitetest.Visitor][]string) (kept links) {
	host, pupil := r.Visitor(), r.Visitor()
	host.Post(r.claimPath(), "name", "Ms Okafor", "password", sitetest.Password).Location()
	sheet := host.Follow(host.Post("/host/sheets", "names", "Ida Voss\nÁlvaro Rey\nGone Pupil"))
	for _, slip := range sheet.Find(".slips li").EachIter() {
		link := strings.TrimPrefix(slip.AttrOr("data-link", ""), sitetest.Origin)
		kept.Slips = append(kept.Slips, slipLinks{Name: slip.Find("b").Text(), Password: slip.Find("code").Text(), Link: link})
	}
	pupil.Post(kept.Slips[0].Link).Location()
	host.Post(host.Get("/host/players?q=gone").AttrOf("#players a", "href")+"/delete", "sure", "yes").Location()
	invitation := host.Follow(host.Post("/host/invitations", "label", "Grandparents", "days", "0")).AttrOf("[data-invitation] input", "value")
	kept.Invitation = strings.TrimPrefix(invitation, sitetest.Origin)

	mia, grandpa := r.Visitor(), r.Visitor()
	for _, ends := range []bool{true, false} {
		room := host.Post("/rooms", "name", "Ms Okafor").Location()
		pupil.Post(room+"/join", "name", "Ida").Location()
		mia.Post(room+"/join", "name", "Mia").Location()
		grandpa.Post(room+"/join", "name", "Grandpa").Location()
		host.Post(room+"/play", "game", "checkers").Location()
		for _, v := range []*sitetest.Visitor{grandpa, pupil, host, mia} {
			if table := v.Get(room).AttrOf("#to-seat", "href"); table != "" {
				seat := v.Get(table).AttrOf("#table", "data-mine")
				v.Play(table, seat+" move 11-15", seat+" resign")
			}
		}
		time.Sleep(time.Second) // the room counts the results
		evening := sitetest.JSON[struct{ Standings string }](host.Get(room, "Accept", "application/json")).Standings
		pages[host] = append(pages[host], evening+"/standings.csv")
		if ends {
			kept.Evening = evening
			host.Post(room + "/end").Location()
		} else {
			kept.Room = room
			pages[mia], pages[grandpa] = []string{room}, []string{room}
		}
	}

	cy := r.Visitor().SignUpAs("Cy")
	cy.Post("/settings", "profile", "private").Location()
	kept.ByDays = pupil.Pair(cy, "game", "checkers", "days", "3")
	pupil.Play(kept.ByDays, "1 move 11-15")
	pages[pupil], pages[cy] = []string{kept.ByDays}, []string{kept.ByDays}
	kept.Challenge = cy.Post("/challenges", "name", "Ben", "game", "checkers", "days", "7").Location()

	pairEveryCard(cy, cy.Post("/daily", "game", "memory").Location())
	begun := pupil.Post("/daily", "game", "memory").Location()
	pupil.Play(begun, "1 flip 0")
	pages[pupil] = append(pages[pupil], begun)
	cy.Post("/checkers/daily")
	cy.Post("/checkers/daily", "show", "yes")
	round := cy.Post("/trainer", "slaps", "jack").Location()
	cy.Post(round, "answers", strings.Repeat("-,", cy.Get(round).Find("#deal li").Length()-1)+"-").Location()
	return kept
}

// pairEveryCard finishes a Memory board of 24.
func pairEveryCard(v *sitetest.Visitor, table string) {
	slots := map[byte][]int{}
	for slot := range 24 {
		card := v.Play(table, fmt.Sprint("1 flip ", slot)).AttrOf(fmt.Sprintf(`[data-slot="%d"] [data-card]`, slot), "data-card")
		slots[card[0]] = append(slots[card[0]], slot)
		time.Sleep(time.Duration(slot%2) * 1100 * time.Millisecond)
	}
	for _, alike := range slots {
		for _, slot := range alike {
			v.Play(table, fmt.Sprint("1 flip ", slot))
		}
	}
	v.Get(table).WantAttr("#table", "data-phase", "over")
}
