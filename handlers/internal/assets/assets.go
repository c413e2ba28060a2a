// Package assets serves static files and the manifest.
package assets

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"slapjack/handlers/internal/web"
	"slapjack/public"
	"slapjack/store"
)

// Add adds the routes, which need no session.
func Add(e *echo.Echo, base string, db *store.Store) {
	e.GET("/static/*", serveAsset)
	e.GET("/favicon.ico", serveFavicon)
	e.GET("/manifest.webmanifest", func(c echo.Context) error { return serveManifest(c, base, db.Site().Name) })
}

func serveAsset(c echo.Context) error {
	a, ok := public.Find(c.Request().URL.Path)
	if !ok {
		return echo.ErrNotFound
	}
	header := c.Response().Header()
	header.Set("Cache-Control", "public, max-age=31536000, immutable")
	header.Set("Vary", "Accept-Encoding")
	if a == public.HandsWorker {
		header.Set("Content-Security-Policy", "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:")
	}
	body := a.Body
	if a.Type != public.TouchIcon.Type && strings.Contains(c.Request().Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		body = a.Gzip
	}
	header.Set("Content-Type", a.Type)
	header.Set("Content-Length", strconv.Itoa(len(body())))
	// A slow line gets its time for each piece of a large file.
	for piece := range slices.Chunk(body(), 128<<10) {
		web.AllowWrite(c.Response())
		if _, err := c.Response().Write(piece); err != nil {
			return err
		}
	}
	return nil
}

func serveFavicon(c echo.Context) error {
	c.Response().Header().Set("Cache-Control", "public, max-age=86400")
	return c.Blob(http.StatusOK, public.TouchIcon.Type, public.TouchIcon.Body())
}

func serveManifest(c echo.Context, base, name string) error {
	type icon struct {
		Src   string `json:"src"`
		Sizes string `json:"sizes"`
		Type  string `json:"type"`
	}
	c.Response().Header().Set("Cache-Control", "public, max-age=86400")
	c.Response().Header().Set("Content-Type", "application/manifest+json")
	return c.JSON(http.StatusOK, struct {
		Name       string `json:"name"`
		StartURL   string `json:"start_url"`
		Display    string `json:"display"`
		Theme      string `json:"theme_color"`
		Background string `json:"background_color"`
		Icons      []icon `json:"icons"`
	}{name, base + "/", "standalone", "#0b3a2d", "#0f513e", []icon{
		{base + public.TouchIcon.Path, "180x180", public.TouchIcon.Type},
		{base + public.LargeIcon.Path, "512x512", public.LargeIcon.Type},
	}})
}
