package sitetest

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"slapjack/store"
	"slapjack/store/identity"
)

// Face is a line of GET /who, or of a room's faces.
type Face struct {
	ID, Name string
	Seat     int
}

// Faces lists whom a visitor may pick at a path: /who, or a room's.
func (v *Visitor) Faces(path string) []Face {
	v.Helper()
	return JSON[struct{ Faces []Face }](v.Get(path, "Accept", "application/json").WantStatus(http.StatusOK)).Faces
}

// FaceID is the id of one of them.
func (v *Visitor) FaceID(path, name string) string {
	v.Helper()
	for _, f := range v.Faces(path) {
		if f.Name == name {
			return f.ID
		}
	}
	v.Fatalf("%s offers no %s", path, name)
	return ""
}

// WantFaces checks them all, written as "Ben, Mia 1" where Mia has the first seat.
func (v *Visitor) WantFaces(path, want string) {
	v.Helper()
	var got []string
	for _, f := range v.Faces(path) {
		got = append(got, strings.TrimSuffix(fmt.Sprint(f.Name, " ", f.Seat), " 0"))
	}
	if strings.Join(got, ", ") != want {
		v.Fatalf("the faces at %s are %q, want %q", path, got, want)
	}
}

// Pick puts one of the visitor's faces in a seat.
func (v *Visitor) Pick(name string, seat int) {
	v.Helper()
	v.Post("/who", "player", v.FaceID("/who", name), "seat", fmt.Sprint(seat)).Location()
}

// Group stores a family or a class that has no device yet.
func (s *Site) Group(kind store.GroupKind, organiser string, names ...string) store.Group {
	s.Helper()
	n := store.NewGroup{Kind: kind, Name: "Owls", Organiser: s.Player(organiser).ID, Browser: "elsewhere"}
	for _, typed := range names {
		name, err := identity.ParseName(typed)
		s.Must(err)
		n.Members = append(n.Members, store.NewMember{Name: name, FullName: typed})
	}
	g, err := s.Store.MakeGroup(context.Background(), n)
	s.Must(err)
	return g
}
