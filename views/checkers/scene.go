package checkers

import (
	"fmt"
	"slices"
	"strings"

	"slapjack/game"
	"slapjack/game/checkers"
	"slapjack/game/checkers/board"
	"slapjack/views/ui/felt"
)

// scene is a board as it is to be drawn.
type scene struct {
	position board.Position
	// bottom is the colour that sits nearest the reader.
	bottom board.Colour
	// cells is by square. Cell 0 stands for every light square.
	cells  [33]cell
	arrows []board.Path
	// slide is the path of the last move. slideID changes with each move, which starts its animation.
	slide   board.Path
	slideID string
}

// cell is what one dark square shows and does, beyond the piece on it.
type cell struct {
	// pick is the route that a press asks for, and move is the line that it posts.
	pick, move string
	// last marks where a move ends.
	last bool

	trail, picked, target, forced, jumped, focus bool
	// fallen is a piece that has just been taken from here, if one has.
	taken  bool
	fallen board.Piece
}

// dark is all that a dark square is drawn from.
type dark struct {
	cell
	square   board.Square
	occupied bool
	piece    board.Piece
	// slideID is set where the last move is animated. Where it ends, hops has the class of each hop, between commas.
	slideID, hops string
}

func (s *scene) dark(square board.Square) dark {
	d := dark{cell: s.cells[square], square: square}
	d.piece, d.occupied = s.position.On(square)
	if len(s.slide) > 0 && s.slide[len(s.slide)-1] == square {
		var classes []string
		for i, to := range s.slide[1:] {
			classes = append(classes, s.hopClass(s.slide[i], to))
		}
		d.hops = strings.Join(classes, ",")
	}
	if d.taken || d.hops != "" {
		d.slideID = s.slideID
	}
	return d
}

func newCheckersScene(p board.Position, arrows ...board.Path) *scene {
	return &scene{position: p, arrows: slices.DeleteFunc(arrows, func(a board.Path) bool { return len(a) < 2 })}
}

// picture is a scene for the rules page, from a FEN and legal moves to draw as arrows.
func picture(fen string, moves ...string) *scene {
	p, err := board.ParseFEN(fen)
	if err != nil {
		panic(err)
	}
	s := newCheckersScene(p)
	for _, text := range moves {
		m, err := p.Find(text)
		if err != nil {
			panic(err)
		}
		s.arrows = append(s.arrows, m.Path())
	}
	return s
}

// tableScene is the board of a table, with what its reader can press.
func tableScene(t felt.Table, v checkers.View) *scene {
	s := newCheckersScene(v.Position(), v.Hint)
	if t.Viewpoint() != game.Nobody {
		s.bottom = v.Colour(t.Viewpoint())
	}
	s.showLast(v.Previous, v.Moves)
	if t.Phase == game.Playing {
		s.markJumpers()
	}
	if seat, ok := t.Acting(); ok {
		picked, _ := board.ParsePath(t.Query.Get("pick")) // anything else picks nothing
		s.offerMoves(t.Path()+"?pick=", picked, func(m board.Move, end *cell) { end.move = felt.Move(seat, checkers.Play, m.String()) })
	}
	return s
}

// gameScene is the board after a game's moves so far.
func gameScene(g *board.Game, bottom board.Colour, arrows ...board.Path) *scene {
	s := newCheckersScene(g.Position(), arrows...)
	s.bottom = bottom
	s.showLast(g.Before(max(0, g.Plies()-1)), g.Moves())
	s.markJumpers()
	return s
}

func (s *scene) markJumpers() {
	for square := range s.position.Jumpers().All() {
		s.cells[square].forced = true
	}
}

// showLast shows the last of some moves, which was made in a position.
func (s *scene) showLast(before board.Position, moves []board.Move) {
	if len(moves) == 0 {
		return
	}
	m := moves[len(moves)-1]
	s.slideID = fmt.Sprint("ck-", len(moves), "-", m)
	for _, square := range m.Path() {
		s.cells[square].trail = true
	}
	for square := range m.Taken.All() {
		s.cells[square].fallen, s.cells[square].taken = before.On(square)
	}
	s.slide = m.Path()
	s.cells[m.To()].focus = true
}

// offerMoves makes the pieces that can move pickable, and marks the next hop of the picked one.
// A pick is asked for by adding it to a route, and complete says what the last hop of a move does.
func (s *scene) offerMoves(route string, picked board.Path, complete func(board.Move, *cell)) {
	pick := func(path board.Path) string { return route + path.Join("-") }
	moves := s.position.Moves()
	if len(moves) == 0 {
		return
	}
	for _, m := range moves {
		s.cells[m.From()].pick = pick(board.Path{m.From()})
	}
	if s.slideID == "" {
		s.cells[moves[0].From()].focus = true
	}
	moves = slices.DeleteFunc(moves, func(m board.Move) bool {
		return len(m.Path()) <= len(picked) || !m.Path().StartsWith(picked)
	})
	if len(picked) == 0 || len(moves) == 0 {
		return
	}
	// Pressing a square of the route so far goes back to just before it.
	for i, square := range picked {
		s.cells[square].picked, s.cells[square].pick = true, pick(picked[:i])
		if i > 0 {
			over, _ := board.At((square.Row()+picked[i-1].Row())/2, (square.Column()+picked[i-1].Column())/2)
			s.cells[over].jumped = true
		}
	}
	if len(picked) > 1 {
		s.arrows = []board.Path{picked}
	}
	for _, m := range moves {
		path := m.Path()
		next := &s.cells[path[len(picked)]]
		next.target = true
		if len(path) == len(picked)+1 {
			next.last = true
			complete(m, next)
		} else {
			next.pick = pick(path[:len(picked)+1])
		}
	}
}

// squares lists the 64 places as they are read, with 0 for a light one.
func (s *scene) squares() (squares [64]board.Square) {
	for square := board.Square(1); square <= 32; square++ {
		x, y := s.place(square)
		squares[8*y+x] = square
	}
	return squares
}

// place is a square's column and row on the screen.
func (s *scene) place(square board.Square) (x, y int) {
	if s.bottom == board.Black {
		return 7 - square.Column(), 7 - square.Row()
	}
	return square.Column(), square.Row()
}

// marks is a dark square's classes.
func (c cell) marks() string {
	classes := []string{"ck-square"}
	for _, mark := range []struct {
		on    bool
		class string
	}{{c.trail, "ck-trail"}, {c.picked, "ck-picked"}, {c.target, "ck-target"}, {c.forced, "ck-forced"}, {c.jumped, "ck-jumped"}} {
		if mark.on {
			classes = append(classes, mark.class)
		}
	}
	return strings.Join(classes, " ")
}

// hopClass says which side a hop comes from, on the screen.
func (s *scene) hopClass(from, to board.Square) string {
	x0, y0 := s.place(from)
	x1, y1 := s.place(to)
	class := "ck-hop"
	if x0 < x1 {
		class += " ck-west"
	}
	if y0 < y1 {
		class += " ck-north"
	}
	if max(x1-x0, x0-x1) == 2 {
		class += " ck-far"
	}
	return class
}

// arrow outlines a path on a board of 80 by 80, with a head at its end.
func (s *scene) arrow(path board.Path) string {
	var d strings.Builder
	var x, y, dx, dy int
	for i, square := range path {
		nextX, nextY := s.place(square)
		dx = max(-1, min(1, nextX-x))
		dy = max(-1, min(1, nextY-y))
		x = nextX
		y = nextY
		if i == 1 {
			fromX, fromY := s.place(path[0])
			fmt.Fprintf(&d, "M%d %d", 10*fromX+5+2*dx, 10*fromY+5+2*dy)
		}
		if i > 0 {
			fmt.Fprintf(&d, "L%d %d", 10*x+5, 10*y+5)
		}
	}
	fmt.Fprintf(&d, "m%d 0h%dv%d", -3*dx, 3*dx, -3*dy)
	return d.String()
}
