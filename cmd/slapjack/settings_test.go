package main

import (
	"image"
	"image/color"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"slapjack/handlers/browsertest"
	"slapjack/store"
)

const hostPassword = "correct horse"

func TestAHostRestoresADailyBackupAndUndoesThat(t *testing.T) {
	t.Parallel()
	ok, p := answered(t), startProcess(t)
	backUp := func() string {
		file, err := store.Series{Dir: p.data, Name: "daily"}.Add(t.Context(), p.data, 7)
		must(t, err)
		return "/host/restore/" + filepath.Base(file)
	}
	hostless := backUp()
	host := p.becomeHost("Ada")
	win := func() { ok(host.post(ok(host.post("/tables")).path+"/moves", "move", "1 play", "move", "2 resign")) }
	wantWins := func(want int) {
		t.Helper()
		if got := strings.Count(ok(host.get("/history")).body, `data-result="win"`); got != want {
			t.Errorf("%d wins, want %d", got, want)
		}
	}
	win()
	room := ok(host.post("/rooms")).path
	table := ok(host.post(ok(host.post("/tables")).path+"/moves", "move", "1 play")).path
	p.awaitSaved(`count(*) > 0 FROM live_rooms`)
	good, damaged := backUp(), backUp()
	must(t, os.Truncate(filepath.Join(p.data, filepath.Base(damaged)), 9000))
	win()
	ok(host.post("/host/settings", "access", "members"))
	stream, err := host.client.Get(host.site + ok(host.post("/tables")).path + "/events")
	must(t, err)
	defer stream.Body.Close()

	for path, want := range map[string]int{hostless: http.StatusConflict, damaged: http.StatusConflict, "/host/restore/slapjack.db": http.StatusNotFound} {
		if r := ok(host.post(path, "sure", "yes", "password", hostPassword)); r.status != want {
			t.Errorf("%s: status %d", path, r.status)
		}
	}
	if r := ok(host.post(good, "sure", "yes")); r.status != http.StatusForbidden {
		t.Errorf("without the password: status %d", r.status)
	}
	wantWins(2)

	health := ok(host.post(good, "sure", "yes", "password", hostPassword)).body
	wantWins(1)
	if !strings.Contains(health, "The backup is restored") || !strings.Contains(ok(host.get("/host/log")).body, "restored the backup") {
		t.Error("the restore is not reported")
	}
	if ok(host.get(room)).status != http.StatusNotFound || ok(host.get(table)).status != http.StatusNotFound {
		t.Error("the backup's room or table is open again")
	}
	if ok(newPlayer(p.url).get("/")).path != "/signin" {
		t.Error("the backup has opened the site again")
	}
	ok(host.post(regexp.MustCompile(`/host/restore/slapjack-replaced[^"]+`).FindString(health), "sure", "yes", "password", hostPassword))
	wantWins(2)
	p.terminate()
}

func TestTheTimeZoneChangesWithoutARestart(t *testing.T) {
	t.Parallel()
	ok, p := answered(t), startProcess(t)
	host := p.becomeHost("Ada")
	// These two are 25 hours apart, so they never share a day.
	for _, name := range []string{"Pacific/Kiritimati", "Pacific/Pago Pago"} {
		zone, err := time.LoadLocation(strings.ReplaceAll(name, " ", "_"))
		must(t, err)
		yesterday := func() string { return "day=" + time.Now().In(zone).AddDate(0, 0, -1).Format(time.DateOnly) }
		ok(host.post("/host/settings", "zone", name))
		before := yesterday()
		page := ok(host.get("/daily")).body
		if !strings.Contains(page, before) && !strings.Contains(page, yesterday()) {
			t.Errorf("in %s, the page has no %s", name, before)
		}
	}
}

func TestTheTerminalsQRCodeIsDarkOnLightInItsQuietZone(t *testing.T) {
	t.Parallel()
	const link, scale = "https://192.168.1.20:8080", 4
	lines := regexp.MustCompile(`\x1b\[38;5;16m\x1b\[48;5;231m(.*)\x1b\[0m\n`).FindAllStringSubmatch(terminalQR(link), -1)
	picture := image.NewGray(image.Rect(0, 0, scale*len([]rune(lines[0][1])), scale*2*len(lines)))
	var dark image.Rectangle
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if strings.ContainsRune([]string{"█▀", "█▄"}[y/scale%2], []rune(lines[y/scale/2][1])[x/scale]) {
				dark = dark.Union(image.Rect(x, y, x+1, y+1))
			} else {
				picture.Set(x, y, color.White)
			}
		}
	}
	if got := browsertest.DecodeQR(t, picture); got != link || !dark.In(picture.Rect.Inset(4*scale)) {
		t.Errorf("%q, at %v of %v", got, dark, picture.Rect)
	}
}
