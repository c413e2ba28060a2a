package main

import (
	"bytes"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"slapjack/store"
)

// command runs the program in this process, and returns its status and all that it printed.
func command(t *testing.T, stdin string, args ...string) (int, string) {
	var out bytes.Buffer
	status := run(t.Context(), args, terminal{in: strings.NewReader(stdin), out: &out, errors: &out})
	return status, out.String()
}

func succeeds(t *testing.T, args ...string) string {
	t.Helper()
	status, out := command(t, "", args...)
	if status != 0 {
		t.Fatalf("%v: %s", args, out)
	}
	return out
}

func TestEachFailureIsOneLineThatNamesTheFix(t *testing.T) {
	running := startProcess(t)
	file, damaged := filepath.Join(t.TempDir(), "file"), t.TempDir()
	must(t, os.WriteFile(file, []byte("not a database"), 0o600))
	must(t, os.WriteFile(filepath.Join(damaged, store.FileName), bytes.Repeat([]byte("junk"), 999), 0o600))
	t.Setenv("SLAPJACK_ADDR", "127.0.0.1:0")
	t.Setenv("SLAPJACK_DATA", t.TempDir())

	for _, c := range []struct{ args, says string }{
		{"--addr " + strings.TrimPrefix(running.url, "http://"), "choose another with --addr"},
		{"--addr 8080", "such as --addr"},
		{"--data " + filepath.Join(file, "data"), "choose another with --data"},
		{"--data " + running.data, "another slapjack server"},
		{"--data " + damaged, "slapjack restore FILE"},
		{"--base-url example.org", "must look like https://"},
		{"--trusted-proxies nginx", "an address or a network"},
		{"--domain https://example.org", "a name alone"},
		{"--domain example.org --tls-self-signed", "can't be used together"},
		{"--port 8081", "not both"},
		{"--ice-servers turn:example.org", "--turn-secret"},
		{"--access friends", `"open","members"`},
		{"--tls-cert " + file, "must be used together"},
		{"--tls-cert " + file + " --tls-key " + file, "PEM certificate"},
		{"--rate-limit maybe", `"on","off"`},
		{"--time-zone Europe/Berln", "such as Europe/Berlin"},
		{"--frobnicate", "--help"},
		{"user list --data " + filepath.Join(damaged, "typo"), "no database"},
		{"user reset-password Nobody --data " + running.data, "user list"},
		{"backup " + file + " --data " + running.data, "exists already"},
		{"restore " + file, "not a slapjack database"},
		{"restore " + damaged, "is a directory; name the backup file"},
		{"restore " + filepath.Join(damaged, "missing.db"), "there is no such file"},
		{"backup " + damaged + " --data " + running.data, "is a directory; name a new file"},
		{"backup " + filepath.Join(damaged, "typo", "a.db") + " --data " + running.data, "its directory does not exist"},
		{"restore " + file + " --data " + running.data, "stop it first"},
	} {
		if status, out := command(t, "", strings.Fields(c.args)...); status == 0 || strings.Count(out, "\n") != 1 || !strings.Contains(out, c.says) {
			t.Errorf("%s: status %d, %q", c.args, status, out)
		}
	}
}

func TestHelpAndTheManualNameEverySetting(t *testing.T) {
	t.Parallel()
	help := succeeds(t, "--help")
	manual, err := os.ReadFile("../../docs/hosting.md")
	must(t, err)
	flags := 0
	for _, word := range strings.FieldsFunc(help, func(r rune) bool { return strings.ContainsRune(" =\n\"", r) }) {
		if strings.HasPrefix(word, "--") && word != "--help" {
			flags++
			variable := "SLAPJACK_" + strings.ToUpper(strings.ReplaceAll(word[2:], "-", "_"))
			if !strings.Contains(help, variable) || !bytes.Contains(manual, []byte("`"+word+"`")) {
				t.Errorf("%s or %s is not described", word, variable)
			}
		}
	}
	if flags < 11 || !strings.HasPrefix(succeeds(t, "version"), "slapjack commit ") {
		t.Errorf("%d flags", flags)
	}
}

func TestUserCommandsWhileServing(t *testing.T) {
	ok := answered(t)
	p := startProcess(t, "--signups", "closed")
	t.Setenv("SLAPJACK_DATA", p.data)
	lastWord := func(out string) string { return out[strings.LastIndex(out, " ")+1 : len(out)-1] }
	v := newPlayer(p.url)
	signIn := func(password string) int { return ok(v.post("/signin", "name", "zoë", "password", password)).status }

	password := lastWord(succeeds(t, "user", "add", "Zoë"))
	if signIn(password) != http.StatusOK || ok(v.get("/account")).path != "/account" {
		t.Fatal("the new account cannot sign in")
	}
	if status, out := command(t, "", "user", "add", "ZOË"); status == 0 || !strings.Contains(out, "taken") {
		t.Error(out)
	}
	if list := succeeds(t, "user", "list"); !strings.Contains(list, "Zoë   account  0") {
		t.Error(list)
	}
	if status, out := command(t, "from a script\r\n", "user", "reset-password", "zoë", "--password-stdin"); status != 0 {
		t.Fatal(out)
	}
	if ok(v.get("/account")).path != "/signin" || signIn(password) == http.StatusOK || signIn("from a script") != http.StatusOK {
		t.Error("the reset did not take effect")
	}
	p.terminate()
	site, _ := url.Parse(p.url)
	if log := p.log.String(); strings.Contains(log, password) || strings.Contains(log, v.client.Jar.Cookies(site)[0].Value) {
		t.Errorf("a secret is in the log: %s", log)
	}
}

func TestBackupAndRestore(t *testing.T) {
	ok := answered(t)
	p := startProcess(t)
	t.Setenv("SLAPJACK_DATA", p.data)
	v := newPlayer(p.url)
	win := func() { ok(v.post(ok(v.post("/tables")).path+"/moves", "move", "1 play", "move", "2 resign")) }
	wantWins := func(want int) {
		t.Helper()
		if got := strings.Count(ok(v.get("/history")).body, `data-result="win"`); got != want {
			t.Errorf("%d wins, want %d", got, want)
		}
	}
	backup := filepath.Join(t.TempDir(), "backup.db")
	win()
	succeeds(t, "backup", backup)
	win()
	p.kill()

	out := succeeds(t, "restore", backup)
	p.start()
	wantWins(1)
	p.terminate()

	// What a restore replaced can be brought back, with what was only in its write-ahead log.
	_, replaced, _ := strings.Cut(strings.TrimSpace(out), "is now ")
	succeeds(t, "restore", replaced)
	p.start()
	wantWins(2)
}

func TestABackupGoesWhereItIsToldToWhateverItsName(t *testing.T) {
	p := startProcess(t)
	t.Chdir(t.TempDir())
	for _, name := range []string{"file:y.db", ":memory:", "a?b#c%41.db"} {
		succeeds(t, "backup", name, "--data", p.data)
		succeeds(t, "restore", name, "--data", t.TempDir())
	}
	if entries, err := os.ReadDir("."); err != nil || len(entries) != 3 {
		t.Errorf("the folder holds %v, %v", entries, err)
	}
}

func TestTLSAndMetrics(t *testing.T) {
	t.Parallel()
	ok := answered(t)
	metrics := freeAddr(t)
	_, v := startWithTLS(t, "--metrics-addr", metrics)
	var cookie string
	v.client.CheckRedirect = func(r *http.Request, _ []*http.Request) error {
		cookie = r.Response.Header.Get("Set-Cookie")
		return nil
	}
	table := ok(v.post("/tables")).path
	stream, err := v.client.Get(v.site + table + "/events")
	must(t, err)
	defer stream.Body.Close()
	first := make([]byte, len("data: <div"))
	_, err = stream.Body.Read(first)
	must(t, err)
	if stream.ProtoMajor != 2 || string(first) != "data: <div" || !strings.Contains(cookie, "; Secure") {
		t.Errorf("HTTP/%d, stream %q, cookie %q", stream.ProtoMajor, first, cookie)
	}
	if page := ok(newPlayer("http://" + metrics).get("/metrics")).body; !strings.Contains(page, "slapjack_streams 1\n") {
		t.Error(page)
	}
}
