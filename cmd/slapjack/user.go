package main

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"slapjack/store"
	"slapjack/store/identity"
)

type userCommand struct {
	List          userList          `cmd:"" help:"List accounts and named guests."`
	Add           userAdd           `cmd:"" help:"Make an account, and print its password."`
	ResetPassword userResetPassword `cmd:"" help:"Give a player a new password, print it, and sign them out everywhere."`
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
	random := strings.ToLower(rand.Text())
	password := random[:5] + "-" + random[5:10] + "-" + random[10:15]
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
		err := db.AddAccount(ctx, name, password)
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
		p, err := db.PlayerNamed(ctx, name)
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("no player is called %s; slapjack user list shows the names", name)
		} else if err != nil {
			return err
		}
		if err := db.SetPassword(ctx, p.ID, password, ""); err != nil {
			return err
		}
		// By then a running server has taken the player's seats from every device.
		time.Sleep(store.NoticedWithin)
		return nil
	})
}
