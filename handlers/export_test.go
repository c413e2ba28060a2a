package handlers

import "github.com/labstack/echo/v4"

// Routes is the router's own list.
func (s *Server) Routes() []*echo.Route { return s.echo.Routes() }

// Listed is the list of games.
var Listed = games
