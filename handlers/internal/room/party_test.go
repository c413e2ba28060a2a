package room_test

import (
	"fmt"
	"net/http"
	"time"

	"slapjack/handlers/internal/sitetest"
)

// party is a room and its members. The first is the host.
type party struct {
	*sitetest.Site
	path   string
	people []*sitetest.Visitor
}

type described struct {
	Phase, Table, Standings string
	Members                 []struct {
		Name          string
		Points, Place int
	}
}

func nameOf(i int) string { return fmt.Sprintf("Kid %c%c", 'A'+i/26, 'a'+i%26) }

func gather(s *sitetest.Site, people int) *party {
	s.Helper()
	p := &party{Site: s, people: []*sitetest.Visitor{s.Visitor()}}
	p.path = p.people[0].Post("/rooms", "name", nameOf(0), "sit", "yes").Location()
	for range people - 1 {
		p.admit()
	}
	return p
}

func (p *party) admit() *sitetest.Visitor {
	p.Helper()
	v := p.Visitor()
	v.Post(p.path+"/join", "name", nameOf(len(p.people))).Location()
	p.people = append(p.people, v)
	return v
}

func (p *party) host(action string, pairs ...string) sitetest.Answer {
	return p.people[0].Post(p.path+"/"+action, pairs...)
}

func (p *party) seenBy(i int) described {
	p.Helper()
	return sitetest.JSON[described](p.people[i].Get(p.path, "Accept", "application/json").WantStatus(http.StatusOK))
}

// move plays for a member at their table, which it returns.
func (p *party) move(i int, move string) string {
	p.Helper()
	table := p.seenBy(i).Table
	p.people[i].Play(table, p.people[i].Get(table).AttrOf("#moves", "data-mine")+" "+move).WantStatus(http.StatusOK)
	sitetest.Wait(time.Second)
	return table
}

// stay passes time with some members' pages open.
func (p *party) stay(d time.Duration, who ...int) {
	for ; d > 0; d -= 5 * time.Second {
		for _, i := range who {
			p.seenBy(i)
		}
		sitetest.Wait(min(d, 5*time.Second))
	}
}

// want checks the phase and the standings, each as "place name points".
func (p *party) want(phase, standings string) {
	p.Helper()
	d := sitetest.JSON[described](p.Visitor().Get(p.path, "Accept", "application/json"))
	got := d.Phase
	for _, m := range d.Members {
		got += fmt.Sprint(", ", m.Place, " ", m.Name[len(m.Name)-1:], " ", m.Points)
	}
	if want := phase + ", " + standings; got != want {
		p.Fatalf("the room is %q, want %q", got, want)
	}
}
