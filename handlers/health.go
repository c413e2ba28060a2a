package handlers

import (
	"context"
	"math"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/VictoriaMetrics/metrics"
	"github.com/labstack/echo/v4"
)

type serverMetrics struct {
	set         *metrics.Set
	moveSeconds *metrics.PrometheusHistogram
}

func (s *Server) newMetrics() *serverMetrics {
	set := metrics.NewSet()
	set.NewGauge("slapjack_tables", func() float64 { return float64(s.lobby.Stats().Tables) })
	set.NewGauge("slapjack_rooms", func() float64 { return float64(len(s.rooms.All())) })
	set.NewGauge("slapjack_streams", func() float64 { return float64(s.streams.Open()) })
	set.NewGauge("slapjack_moves_total", func() float64 { return float64(s.lobby.Stats().Moves) })
	set.NewGauge("slapjack_failed_saves_total", func() float64 { return float64(s.lobby.Stats().FailedSaves) })
	set.NewGauge("slapjack_unsaved_results", func() float64 { return float64(s.lobby.Stats().Unsaved) })
	set.NewGauge("slapjack_set_aside", func() float64 {
		n, err := s.store.CountSetAside(context.Background())
		if err != nil {
			return math.NaN()
		}
		return float64(n)
	})
	buckets := []float64{.0001, .00025, .0005, .001, .0025, .005, .01, .025, .05, .1, .25, 1}
	return &serverMetrics{set: set, moveSeconds: set.NewPrometheusHistogramExt("slapjack_move_seconds", buckets)}
}

// Metrics serves Prometheus metrics. It is meant for an address of its own.
func (s *Server) Metrics() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; version=0.0.4")
		s.metrics.set.WritePrometheus(w)
		metrics.WriteProcessMetrics(w)
	})
	return mux
}

func (s *Server) health(c echo.Context) error {
	if err := s.store.Ping(c.Request().Context()); err != nil {
		return c.String(http.StatusServiceUnavailable, "the database does not answer\n")
	}
	if s.lobby.Stats().Failing {
		return c.String(http.StatusServiceUnavailable, "results cannot be saved\n")
	}
	if !s.servesPages() {
		return c.String(http.StatusServiceUnavailable, "pages cannot be served\n")
	}
	return c.String(http.StatusOK, "ok\n")
}

// pagePatience is how long the front page may take on a server that is well.
const pagePatience = 2 * time.Second

// servesPages asks for the front page as a stranger would. While one try is stuck, no other is begun.
func (s *Server) servesPages() bool {
	tried := s.probing.DoChan("", func() (any, error) {
		answer := httptest.NewRecorder()
		s.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/", nil))
		return answer.Code < http.StatusInternalServerError, nil
	})
	select {
	case result := <-tried:
		return result.Val.(bool)
	case <-time.After(pagePatience):
		return false
	}
}
