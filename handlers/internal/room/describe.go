package room

import (
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"slapjack/game/room"
	view "slapjack/views/room"
	"slapjack/views/ui/felt"
)

// description is a room for programs.
type description struct {
	Phase   room.Phase `json:"phase"`
	Table   string     `json:"table"`
	Members []standing `json:"members"`
	Faces   []face     `json:"faces"`
	// Standings is where history has the evening.
	Standings string `json:"standings,omitempty"`
}

type face struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type standing struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
	Place  int    `json:"place"`
}

func (r *Routes) describe(c echo.Context, s *room.Snapshot) error {
	faces, err := r.faces(c, s)
	if err != nil {
		return err
	}
	d := description{Phase: s.Phase, Members: make([]standing, len(s.Members)), Faces: make([]face, len(faces))}
	for i, p := range faces {
		d.Faces[i] = face{ID: strconv.FormatInt(int64(p.ID), 10), Name: p.Name}
	}
	if s.Table != "" {
		d.Table = r.Site.Base() + felt.TablePath(s.Table)
	}
	if s.EveningID != "" {
		d.Standings = r.Site.Base() + "/evenings/" + s.EveningID
	}
	for i, m := range s.Members {
		d.Members[i] = standing{view.NameOf(m).String(), m.Points, m.Place}
	}
	return c.JSON(http.StatusOK, d)
}
