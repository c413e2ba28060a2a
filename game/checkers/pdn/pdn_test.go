package pdn

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"slapjack/game/checkers/board"
)

const (
	tidyTags  = "[Event \"Club night\"]\n[Black \"José\"]\n[White \"Zoë\"]\n[Result \"0-1\"]\n"
	tidyMoves = "1. 9-13 24-19 2. 11-16 22-18 3. 8-11 18-14 4. 10x17 21x14 5. 6-9 26-22 6. 9x18 22x15x8"
	tidy      = tidyTags + "\n" + tidyMoves + " 0-1\n"
	tidyEnd   = "B:W8,19,23,25,27,28,29,30,31,32:B1,2,3,4,5,7,12,13,16"
)

func read(t *testing.T, file string) []Game {
	t.Helper()
	games, err := Read(Decode([]byte(file)))
	if err != nil {
		t.Fatalf("%v in:\n%.500s", err, file)
	}
	return games
}

func moveText(g Game) string { return strings.Join(board.Notation(g.Moves), " ") }

func TestUntidyFilesReadLikeTidyOnes(t *testing.T) {
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(tidy) }
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tidy)
	if err != nil {
		t.Fatal(err)
	}
	for habit, file := range map[string]string{
		"none":                     tidy,
		"plain moves with x":       with("9-13", "9x13", "26-22", "26X22"),
		"captures with a dash":     with("10x17", "10-17", "22x15x8", "22-15-8"),
		"captures by their ends":   with("22x15x8", "22x8"),
		"no move numbers":          with("1. ", "", "2. ", "", "3. ", "", "4. ", "", "5. ", "", "6. ", ""),
		"numbers without a space":  with(". ", "."),
		"numbers without a dot":    with(". ", " "),
		"a break after a number":   with("6. ", "6.\n"),
		"a break inside a move":    with("22x15x8", "22x15x\n8"),
		"spaces inside moves":      with("-", " - "),
		"numbered replies":         with("24-19", "1... 24-19", "22-18", "2. … 22-18"),
		"typeset dashes and marks": with("-", "–", "x", "×", "\"", "”", " \"", " “", " 2.", "\u00a02."),
		"comments":                 with("24-19", "24-19 {or 22-18 (1-0) [sic]\n} ; 5-9\n", "[Event", "% export\n{ 1. 5-9 }\n[Event"),
		"variations":               with("24-19", "24-19 (1... 22-18 {a ) smile} (21-17 0-1) 2. 1-5)"),
		"annotations":              with("9-13", "9-13!", "24-19", "24-19?! $4", "8-11", "8-11*", "6-9", "6-9 *", "21x14", "21x14(!)*"),
		"commas":                   with("9-13", "9-13,", "24-19", "24-19,"),
		"CRLF":                     with("\n", "\r\n"),
		"CR":                       with("\n", "\r", "24-19", "24-19 ; hm\r"),
		"a byte-order mark":        "\ufeff" + tidy,
		"UTF-16":                   utf16,
		"UTF-8 with a stray byte":  with("Club", "Club\x92s"),
		"the same after a mark":    "\ufeff" + with("ë", "\xeb"),
		"semicolons":               with("24-19", "24-19;", "22-18", "22-18 ;"),
		"Latin-1":                  with("é", "\xe9", "ë", "\xeb"),
		"DOS's end of file":        tidy + "\x1a",
		"tags on one line":         with("]\n", "]"),
		"loose tags":               with(`[Black "José"]`, `[ black  José ]`, `[White "Zoë"]`, `[WHITE"Zoë" ]`),
		"a title and a footer":     "Games of 1946-1950\n=====\n" + tidy + "That is all.\n",
		"no result at the end":     with(" 0-1\n", ""),
		"a star at the end":        with(" 0-1\n", " *"),
		"the usual start as a FEN": with("[Result", "[SetUp \"1\"][GameType \"21,B,8,8,N1,0\"][FEN \"B:W21-32:B1-12\"][Result"),
	} {
		t.Run(habit, func(t *testing.T) {
			games := read(t, file)
			if g := games[0]; len(games) != 1 || len(g.Moves) != 12 || g.End().FEN() != tidyEnd ||
				g.Tag("Black") != "José" || g.Tag("White") != "Zoë" || g.Result != WhiteWon {
				t.Fatalf("%+v", games)
			}
		})
	}
}

func TestWhereOneGameEndsAndTheNextBegins(t *testing.T) {
	for file, want := range map[string]string{
		"1. 9-13 1-0 1. 11-15 ½-½ 10-14 2-0":                                     "9-13 1-0|11-15 1/2-1/2|10-14 1-0",
		"1. 9-13 * 1. 11-15 *":                                                   "9-13 *|11-15 *",
		"9-13 * 9-13 22-18 *":                                                    "9-13 *|9-13 22-18 *",
		"1. 9-13 22-18\n\n1. 11-15":                                              "9-13 22-18 *|11-15 *",
		"1. 9-13 * 1... 22-18 2. 10-15":                                          "9-13 22-18 10-15 *",
		"[Event \"a\"] 9-13\n\ufeff[Event \"b\"] 11-15":                          "9-13 *|11-15 *",
		"[Event \"a\"] * [Event \"a\"][A \"\"] [Event \"b\"] 9-13":               " *|9-13 *",
		`[Event "A"] [FEN "B:W21,22:B9,10"] [Event "B"] 1. 10-14 22-18 *`:        "10-14 22-18 *",
		`[Event "A"][Result "1-0"] [Event "B"] 1. 11-15 *`:                       "11-15 *",
		"11-15 23-19 * 9-14 22-18 *":                                             "11-15 23-19 *|9-14 22-18 *",
		"11-15 23-19\n*\n\n9-14\n*":                                              "11-15 23-19 *|9-14 *",
		"11-15 23-19 * 9-14 22-17 8-11 *":                                        "11-15 23-19 9-14 22-17 8-11 *",
		"11-15 23-19; 8-11 22-17":                                                "11-15 23-19 8-11 22-17 *",
		"11-15 ; 23-19;8-11;\n22-17; 1-0":                                        "11-15 23-19 8-11 22-17 1-0",
		"1. 11-15 23-19; 2. 8-11 22-17\n3. 4-8; a note":                          "11-15 23-19 8-11 22-17 4-8 *",
		"11-15 23-19 ; 8-11 22-17 is usual\n9-14 ; 22-18 is bad":                 "11-15 23-19 9-14 *",
		"; 1. 9-13 22-18\n11-15":                                                 "11-15 *",
		`/FEN "B:W21,22:B9,11"/ 1. 9-13 * /FEN "W:W18:B14"/ 18x9 /FEN "B:W9:B"/`: "9-13 *|18x9 *",
		`[FEN "B:W14,15,22,23:B10"] 1. 10x26 15-11 *`:                            "10x17x26 15-11 *",
		`[FEN "B:W14,15,22,23,32:B10,1"] 1. 10x26 32-28 {!} 2. 1-5 14-10 *`:      "10x19x26 32-28 1-5 14-10 *",
		"[FEN \"W:W18:B14\"] 1... 18x9 0-1 1. 9-13 1-0 1-0":                      "18x9 0-1|9-13 1-0",
		"[FEN \"W:W22:B1\"] 1. 22-18 1-6 2. 18-14 [A \"\"] 9-13":                 "22-18 1-6 18-14 *|9-13 *",
	} {
		var got []string
		for _, g := range read(t, file) {
			got = append(got, moveText(g)+" "+string(g.Result))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q is read as %q", file, got)
		}
	}
}

func TestTagValuesKeepTheirPunctuation(t *testing.T) {
	for tag, want := range map[string]string{
		`[Event "Open [round 2]"]`:   `Open [round 2]`,
		`[Event "The \"Cup\" \\ 2"]`: `The "Cup" \ 2`,
		`[Event "The "Cup" final"]`:  `The "Cup" final`,
		`[Event "12" board"]`:        `12" board`,
		`[Event "a; b {c} (d"]`:      `a; b {c} (d`,
	} {
		if got := read(t, tag+"\n9-13")[0].Tag("event"); got != want {
			t.Errorf("%s is read as %s", tag, got)
		}
	}
}

func TestFaultsSayWhereTheyAre(t *testing.T) {
	for _, c := range []struct{ file, want string }{
		{tidy + tidyTags + "1. 9-13 24-19\n2. 11-16 22-15", "Game 2, move 2 (line 12): 22-15 is illegal: the piece on 22 cannot go to 15 that way"},
		{"11-15 22-18 9-13", "Game 1, move 2 (line 1): 9-13 is illegal: Black must capture: 15x22"},
		{"1. 11-15 23-19 2. 8-11* 9-13 1-0", "Game 1, move 2 (line 1): 9-13 is illegal"},
		{"1. 11-15* good 23–19", `"good" is not a move`},
		{`[FEN "B:W14,15,22,23:B10"] 31. 10x26`, "Game 1, move 31 (line 1): 10x26 is ambiguous: it can be played in more than one way: 10x17x26 or 10x19x26"},
		{tidy + `[FEN "B:W21:B21"]`, "Game 2, tags (line 7): the FEN is impossible: square 21 has two pieces on it"},
		{`[GameType "20"] 1. 32-28`, "GameType 20 is another kind of draughts"},
		{"1. 32-45", `"45" is not a square from 1 to 32`},
		{"1. c3-d4", `"c3-d4" is not a move`},
		{"1. 11 15", `"11" is not a move`},
		{"Opening: 11-15 23-19\n" + tidy, `"Opening:" is not a move`},
		{"1. 9-13 {oh", "a comment opens with { and never closes"},
		{"1. 9-13 (11-15", "a variation opens with ( and never closes"},
		{"[Event \"a\"\n[Black \"b\"]", "a tag opens with [ and does not close on its line"},
		{"11-15 23-19; 8-11 22-19", "22-19 is illegal"},
		{"11-15 23-19; 8-11 22-17 and so on", `"and" is not a move`},
		{"B:W21,22:B9,11\n9-13", `"B:W21,22:B9,11" is not a move`},
		{`9-13 /FEN "B:W21:B1"/ 1-5`, "a set-up changes the position"},
		{"Dear diary", "There is no game"},
		{`[a ""]` + strings.Repeat(`[b ""]`, maxTags), "at most 100 tags"},
		{strings.Repeat("9-13 1-0 ", MaxGames+1), "at most 50,000 games"},
		{`[FEN "B:WK32:BK1"]` + strings.Repeat("1-5 32-28 5-1 28-32 ", MaxPlies/4+1), "at most 10,000 moves"},
	} {
		if _, err := Read(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: %v", c.file, err)
		}
	}
}

func TestASetUpIsWhereTheGameStarts(t *testing.T) {
	for file, want := range map[string]string{
		`/FEN "B:W21,22:B9,11"/` + "\n1. 9-13":                                  " B:W21,22:B9,11",
		`[Event "A"] [FEN "B:W21,22:B9,10"] [Event "B"] 1. 10-14 22-18 *`:       "B B:W21,22:B9,10",
		`[Event "A"][FEN "B:W21:B1"][Site "x"] [Event "B"][FEN "B:W22:B2"] 2-6`: "A B:W21:B1|B B:W22:B2",
	} {
		var got []string
		for _, g := range read(t, file) {
			got = append(got, g.Tag("Event")+" "+g.Start.FEN())
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q is read as %q", file, got)
		}
	}
}

func TestACommentAfterTheResultStaysWithItsGame(t *testing.T) {
	for _, file := range []string{"9-13 {a} 1-0 {b}", "9-13 {a} * {b}", "9-13 1-0 {a b} 1. 11-15", "9-13 {a} 1-0\n\n{b}\n" + tidy, "9-13 1-0 {a}\n{b}\n"} {
		if games := read(t, file); games[0].Comments[1] != "a b" || len(games) > 1 && games[1].Comments != nil {
			t.Errorf("%q is read as %+v", file, games)
		}
	}
}

func TestABadGameCostsOnlyItself(t *testing.T) {
	const annotated = tidyTags + "\n9-13 {a} (b) 24-19 0-1\n"
	for bad, cause := range map[string]string{
		tidyTags + "1. 9-13 9-13 2. 11-15 23-19 1-0":   "illegal",
		tidyTags + "1. 9-13 oops 2. 11-15":             "not a move",
		tidyTags + "1. 9-13 {oops 22-18 1-0":           "never closes",
		tidyTags + "1. 9-13 (oops 22-18 1-0":           "never closes",
		`[FEN "B:W1:B1"][Event "x"] 1. 9-13 22-18 1-0`: "impossible",
		"[Event \"x\"\n[Black \"y\"]\n1. 9-13 *":       "does not close",
		`[GameType "20"] 1. 32-28 19-23 2-0`:           "another kind",
		"1. 22-18 9-13 *":                              "illegal",
	} {
		file, err := Salvage(tidy + bad + "\n\n" + annotated + bad)
		if err != nil || len(file.Games) != 2 || len(file.Skipped) != 2 || len(file.Games[0].Moves) != 12 || len(file.Games[1].Moves) != 2 {
			t.Fatalf("%q: %+v, %v", bad, file, err)
		}
		for i, fault := range file.Skipped {
			if fault.Game != 2+2*i || !strings.Contains(fault.Error(), cause) {
				t.Errorf("%q: %v", bad, fault)
			}
		}
	}
	if file, err := Salvage("9-13 9-13 * 11-15 * 1. 9-1 1. 10-14"); err != nil || len(file.Games) != 2 || len(file.Skipped) != 2 {
		t.Errorf("without tags: %+v, %v", file, err)
	}
	if _, err := Salvage(tidy + strings.Repeat("9-1 1-0 ", maxFaults+1)); err == nil || !strings.Contains(err.Error(), "More than 1,000") {
		t.Error(err)
	}
}

func TestWriting(t *testing.T) {
	for _, file := range []string{
		"[Black \"A \\\"B\\\" \\\\\"]\n[Result \"1-0\"]\n[FEN \"W:W22:B1\"]\n\n{White starts.} 1... 22-18 2. 1-6 {Why?} 18-14 1-0\n",
		tidyTags + "\n1. 9-13 24-19 2. 11-16 22-18 3. 8-11 18-14 4. 10x17 21x14 5. 6-9 26-22 6. 9x18\n22x15x8 0-1\n",
	} {
		if got := read(t, file)[0].String(); got != file {
			t.Errorf("got\n%swant\n%s", got, file)
		}
	}
}

func TestTinsleysGames(t *testing.T) {
	file, err := os.ReadFile("../../../../shared/reference/checkers-games.pdn")
	if err != nil {
		t.Skip("no reference data: ", err)
	}
	games, plies := read(t, string(file)), 0
	for _, g := range games {
		plies += len(g.Moves)
		if !strings.Contains(g.Tag("Black")+g.Tag("White"), "Tinsley") || string(g.Result) != g.Tag("Result") {
			t.Errorf("%v ends %s", g.Tags, g.Result)
		}
		checkReadsBack(t, g)
	}
	if len(games) != 40 || plies != 2066 {
		t.Errorf("%d games of %d plies", len(games), plies)
	}
}

func checkReadsBack(t *testing.T, g Game) {
	t.Helper()
	again, err := Read(g.String())
	if err != nil || len(again) != 1 || again[0].Start != g.Start || !slices.Equal(again[0].Moves, g.Moves) ||
		again[0].Result != g.Result || !maps.Equal(again[0].Comments, g.Comments) {
		t.Fatalf("%+v is written as\n%s\nand read as %+v, %v", g, g.String(), again, err)
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range []string{tidy, "\xff\xfe1\x00", `[FEN "W:WK23:B10,11,18,19,27"] 1... 23x32! {a} (b (c)) $1 *`, "Title\n9-13 * 9 - 13 ½"} {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		games, err := Read(Decode(file))
		if (err == nil) == (len(games) == 0) {
			t.Fatalf("%d games, and error %v", len(games), err)
		}
		for _, g := range games {
			g.Tags = nil // they are not all written as they were read
			checkReadsBack(t, g)
		}
	})
}

// BenchmarkRead takes a file of the largest size, and others built to make a reader go back over its text.
func BenchmarkRead(b *testing.B) {
	for _, c := range []struct{ name, unit string }{
		{"games", tidy}, {"comments", "{a}"}, {"tags", `[a "1"][a "2"]9-13 `}, {"prose", "a\n"}, {"nesting", "("}, {"long move", "1-"},
		{"semicolons", ";"}, {"stars", "* 9-1 "}, {"remarks", "1-0{a}"}, {"open comments", "{\n[a \"\"]"},
	} {
		b.Run(c.name, func(b *testing.B) {
			file := []byte(strings.Repeat(c.unit, MaxSize/len(c.unit)))
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				if _, err := Read(Decode(file)); (err == nil) != (c.unit == tidy) {
					b.Fatal(err)
				}
			}
		})
	}
}
