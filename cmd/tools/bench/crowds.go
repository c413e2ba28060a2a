package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"time"
)

// crowd is a load beside a quiet table.
type crowd struct {
	name string
	size int
	// prepare makes what the crowd needs, and returns what each member does until the context ends. quiet is the table's path.
	prepare func(ctx context.Context, v *visitor, quiet string) (member, error)
}

type member func(ctx context.Context, v *visitor, served *service) error

// A class is the crowd that the rate limits leave room for.
const class = 40

var crowds = []crowd{
	{"idle", 0, func(context.Context, *visitor, string) (member, error) { return nil, nil }},
	{"charts", class, chartReaders},
	{"replays", class, replayReaders},
	{"sign-ins", class, signingIn},
	{"imports", 200, importers},
	{"watchers", 1000, watchers},
}

// again is a member who asks once more a second after each answer, or refusal for being busy.
func again(ask func(ctx context.Context, v *visitor) (page, error)) member {
	return func(ctx context.Context, v *visitor, served *service) error {
		for {
			answer, err := ask(ctx, v)
			switch {
			case err == nil:
				served.answers.Add(1)
			case answer.status == http.StatusTooManyRequests:
				served.refusals.Add(1)
			default:
				return err
			}
			if !sleep(ctx, time.Second) {
				return ctx.Err()
			}
		}
	}
}

// chartReaders ask for more kinds of table than the solver's cache holds.
func chartReaders(context.Context, *visitor, string) (member, error) {
	either := func(a, b string) string { return []string{a, b}[rand.IntN(2)] }
	return again(func(ctx context.Context, v *visitor) (page, error) {
		return v.ask(ctx, fmt.Sprintf("/blackjack/charts?decks=%d&soft17=%s&surrender=%s&pays=%s",
			1+rand.IntN(8), either("stand", "hit"), either("no", "yes"), either("3:2", "6:5")), "")
	}), nil
}

const (
	longReplay = 10000
	fullBatch  = 100
)

var replayLink = regexp.MustCompile(`href="(/games/[^"?/]+)`)

func replayReaders(ctx context.Context, v *visitor, _ string) (member, error) {
	made, err := v.ask(ctx, "/tables", "game=blackjack")
	batches := []string{"move=1+bet+10"}
	for range longReplay / fullBatch {
		batches = append(batches, strings.Repeat("move=1+count+on&move=1+count+off&", fullBatch/2))
	}
	for _, batch := range append(batches, "move=1+leave") {
		if err == nil {
			_, err = v.ask(ctx, made.path+"/moves", batch)
		}
	}
	if err != nil {
		return nil, err
	}
	history, err := v.ask(ctx, "/history", "")
	replay := history.find(replayLink)
	if replay == "" {
		return nil, fmt.Errorf("the long game has no replay: %w", err)
	}
	return again(func(ctx context.Context, v *visitor) (page, error) {
		return v.ask(ctx, fmt.Sprint(replay, "?step=", rand.IntN(longReplay)), "")
	}), nil
}

func signingIn(ctx context.Context, v *visitor, _ string) (member, error) {
	const account = "name=Bench&password=a+long+enough+password"
	_, err := v.ask(ctx, "/signup", account)
	return again(func(ctx context.Context, v *visitor) (page, error) {
		v.forget()
		return v.ask(ctx, "/signin", account)
	}), err
}

func importers(context.Context, *visitor, string) (member, error) {
	const game = "1.+11-15+23-19+2.+8-11+22-17+3.+4-8+17-13+4.+15-18+24-20+5.+11-15+28-24+6.+8-11+26-23+1-0+"
	form := "pdn=" + strings.Repeat(game, 2_000_000/len(game))
	return again(func(ctx context.Context, v *visitor) (page, error) {
		answer, err := v.ask(ctx, "/checkers/import", form)
		if answer.status == http.StatusNotFound && answer.path != "/checkers/import" {
			// The import was read, and later ones pushed it out of memory before its page was asked for.
			return answer, nil
		}
		return answer, err
	}), nil
}

func watchers(_ context.Context, _ *visitor, quiet string) (member, error) {
	return func(ctx context.Context, v *visitor, served *service) error {
		return v.follow(ctx, quiet+"/events", func(string) bool {
			served.answers.Add(1)
			return true
		})
	}, nil
}
