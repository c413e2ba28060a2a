package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"slapjack/game"
	"slapjack/store"
	"slapjack/store/identity"
)

type userCommand struct {
	List          userList          `cmd:"" help:"List accounts and named guests."`
	Add           userAdd           `cmd:"" help:"Make an account, and print its password."`
	ResetPassword userResetPassword `cmd:"" help:"Give a player a new password, print it, and sign them out everywhere."`
	Host          userHost          `cmd:"" help:"Let an account into the host's pages, at /host."`
}

func withStore(ctx context.Context, t terminal, use func(*store.Store) error) error {
	db, err := openStore(ctx, t.data)
	if err != nil {
		return err
	}
	return errors.Join(explainStore(t.data, use(db)), db.Close())
}

type userList struct{}

func (userList) Run(ctx context.Context, t terminal) error {
	if err := requireDatabase(t.data); err != nil {
		return err
	}
	return withStore(ctx, t, func(db *store.Store) error {
		players, err := db.NamedPlayers(ctx)
		if err != nil {
			return err
		}
		w := tabwriter.NewWriter(t.out, 0, 0, 2, ' ', 0)
		_, _ = fmt.Fprintln(w, "NAME\tKIND\tGAMES\tSINCE")
		for _, p := range players {
			kind := "guest"
			if p.Account {
				kind = "account"
			}
			_, _ = fmt.Fprintf(w, "%s\t%s\t%d\t%s\n", p.Name, kind, p.Games, p.Created.Format(time.DateOnly))
		}
		return w.Flush()
	})
}

// credentials is a name and where its password comes from. A password is never an argument,
// which other users of the machine could read.
type credentials struct {
	Name          string `arg:"" help:"The player's name."`
	PasswordStdin bool   `env:"-" help:"Read the password from standard input instead of making one up."`
}

// set passes the name and password to save, then reports them.
func (c *credentials) set(ctx context.Context, t terminal, save func(*store.Store, identity.Name, string) error) error {
	name, err := identity.ParseName(c.Name)
	if err != nil {
		return err
	}
	password := identity.NewPassword()
	if c.PasswordStdin {
		lines := bufio.NewScanner(t.in)
		lines.Scan()
		password = lines.Text()
	}
	if err := withStore(ctx, t, func(db *store.Store) error { return save(db, name, password) }); err != nil {
		return err
	}
	if c.PasswordStdin {
		t.printf("The password of %s is set.\n", name)
	} else {
		t.printf("The password of %s is now: %s\n", name, password)
	}
	return nil
}

type userAdd struct{ credentials }

func (c *userAdd) Run(ctx context.Context, t terminal) error {
	return c.set(ctx, t, func(db *store.Store, name identity.Name, password string) error {
		_, err := db.As(store.CommandLine).AddAccount(ctx, name, password)
		if errors.Is(err, store.ErrNameTaken) {
			return fmt.Errorf("the name %s is taken; slapjack user reset-password gives its owner a password", name)
		}
		return err
	})
}

type userResetPassword struct{ credentials }

func (c *userResetPassword) Run(ctx context.Context, t terminal) error {
	if err := requireDatabase(t.data); err != nil {
		return err
	}
	return c.set(ctx, t, func(db *store.Store, name identity.Name, password string) error {
		p, err := playerNamed(ctx, db, name)
		if err != nil {
			return err
		}
		if _, err := db.As(store.CommandLine).ResetPassword(ctx, p.ID, password, ""); err != nil {
			return err
		}
		// By then a running server has taken the player's seats from every device.
		time.Sleep(store.NoticedWithin)
		return nil
	})
}

// playerNamed finds the account with a name, or the only guest who has it. "id:" and a number finds anyone.
func playerNamed(ctx context.Context, db *store.Store, name identity.Name) (store.Player, error) {
	account, err := db.AccountNamed(ctx, name)
	if !errors.Is(err, store.ErrNotFound) {
		return account, err
	}
	var id game.PlayerID
	if _, err := fmt.Sscanf(name.String(), "id:%d", &id); err == nil {
		found, err := db.Listing(ctx, id)
		if !errors.Is(err, store.ErrNotFound) {
			return found.Player, err
		}
	}
	guests, err := db.PlayersNamed(ctx, name)
	switch {
	case err != nil:
		return store.Player{}, err
	case len(guests) == 0:
		return store.Player{}, fmt.Errorf("no player is called %s; slapjack user list shows the names", name)
	case len(guests) == 1:
		return guests[0].Player, nil
	}
	var choices []string
	for _, g := range guests {
		choices = append(choices, fmt.Sprintf("id:%d (%d games since %s)", g.ID, g.Games, g.Created.Format(time.DateOnly)))
	}
	return store.Player{}, fmt.Errorf("%d players are called %s; give one of these in place of the name: %s", len(guests), name, strings.Join(choices, ", "))
}

type userHost struct {
	Name string `arg:"" help:"The account's name."`
}

func (c *userHost) Run(ctx context.Context, t terminal) error {
	name, err := identity.ParseName(c.Name)
	err = cmp.Or(err, requireDatabase(t.data))
	if err != nil {
		return err
	}
	return withStore(ctx, t, func(db *store.Store) error {
		p, err := playerNamed(ctx, db, name)
		if err == nil && !p.Account {
			err = fmt.Errorf("%s is a guest; slapjack user reset-password makes them an account", p.Name)
		}
		// This is the way back in for a host whom another has suspended.
		if err == nil && p.Suspended {
			err = db.As(store.CommandLine).Switch(ctx, p.ID, store.Restored)
		}
		if err == nil && !p.Host {
			err = db.As(store.CommandLine).Switch(ctx, p.ID, store.MadeHost)
		}
		if err == nil {
			t.printf("%s is a host. They can sign in and open /host.\n", p.Name)
		}
		return err
	})
}
