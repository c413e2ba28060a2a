package tables_test

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"os"
	"os/exec"
	"testing"

	"slapjack/handlers/browsertest"
	"slapjack/handlers/internal/sitetest"
)

const (
	handsFolder                 = "../../../../shared/reference/hands/"
	pictureWidth, pictureHeight = 640, 480
	framesASecond               = 30
)

// placing is a hand in the picture: its middle and its height as shares. Without a size there is none.
type placing struct{ x, y, size float64 }

// stretch is a movement to a placing, which eases in and out as an arm does.
type stretch struct {
	millis int
	to     placing
}

// scene is one hand doing something, or some ready-made frames.
type scene struct {
	name   string
	slaps  int
	hand   int // of the photograph's two
	mirror bool
	light  float64
	from   placing
	moves  []stretch
	frames []*image.RGBA
}

func photograph(t testing.TB) image.Image {
	file, err := os.ReadFile(handsFolder + "open-hands.jpg")
	if err != nil {
		t.Skip("no reference data: ", err)
	}
	photo, err := jpeg.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return photo
}

func fingerspelling(t testing.TB) (frames []*image.RGBA) {
	ffmpeg, err := exec.LookPath("ffmpeg")
	if err != nil {
		browsertest.Missing(t, "ffmpeg on PATH")
	}
	raw, err := exec.Command(ffmpeg, "-loglevel", "error", "-i", handsFolder+"fingerspelling.mp4",
		"-vf", "fps=30,crop=620:640:0:200,scale=-2:480,pad=640:480:88:0:lightblue", "-f", "rawvideo", "-pix_fmt", "rgba", "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	for size := 4 * pictureWidth * pictureHeight; len(raw) >= size; raw = raw[size:] {
		frames = append(frames, &image.RGBA{Pix: raw[:size], Stride: 4 * pictureWidth, Rect: image.Rect(0, 0, pictureWidth, pictureHeight)})
	}
	return frames
}

// draw cuts the scene's hand out of the photograph, and shows it against a wall.
func (s scene) draw(photo image.Image, at placing) *image.RGBA {
	cut := []image.Rectangle{image.Rect(0, 0, 355, 382), image.Rect(365, 0, 720, 382)}[s.hand]
	frame, scale := image.NewRGBA(image.Rect(0, 0, pictureWidth, pictureHeight)), float64(cut.Dy())/(at.size*pictureHeight)
	for y := range pictureHeight {
		for x := range pictureWidth {
			r, g, b := 196-float64(y)/9, 200-float64(y)/9, 190-float64(x)/20
			across := (float64(x) - at.x*pictureWidth) * scale
			if s.mirror {
				across = -across
			}
			from := image.Pt(int(across)+(cut.Min.X+cut.Max.X)/2, int((float64(y)-at.y*pictureHeight)*scale)+cut.Dy()/2)
			if at.size > 0 && from.In(cut) {
				if pr, pg, pb, _ := photo.At(from.X, from.Y).RGBA(); pg < 0xd000 {
					r, g, b = float64(pr>>8), float64(pg>>8), float64(pb>>8)
				}
			}
			frame.SetRGBA(x, y, color.RGBA{uint8(r * s.light), uint8(g * s.light), uint8(b * s.light), 255})
		}
	}
	return frame
}

// placings has one for each frame. The scene opens and closes on an empty picture.
func (s scene) placings() []placing {
	all, from := make([]placing, framesASecond/6), s.from
	for _, move := range s.moves {
		frames := move.millis * framesASecond / 1000
		for i := range frames {
			share := (1 - math.Cos(math.Pi*float64(i+1)/float64(frames))) / 2
			all = append(all, placing{from.x + (move.to.x-from.x)*share, from.y + (move.to.y-from.y)*share, from.size + (move.to.size-from.size)*share})
		}
		from = move.to
	}
	return append(all, make([]placing, framesASecond/2)...)
}

func still(t testing.TB, frame *image.RGBA) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, frame, nil); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

//go:embed testdata/projector.js
var projector string

// cinema is a table whose camera is on, and sees only the scenes that it is shown.
type cinema struct {
	*browsertest.Page
	t     testing.TB
	photo image.Image
	// every is how many of the film's frames go by for each that is tracked.
	every int
}

func openCinema(t testing.TB, opponent string, trackedASecond int) cinema {
	photo := photograph(t)
	p := browsertest.OpenWithCamera(t, "")
	p.BeforeLoad(projector)
	p.Go(sitetest.New(t).Listen() + "/rules/slapjack")
	p.Follow("[name=opponent][value=" + opponent + "]")
	p.Click("#camera")
	return cinema{p, t, photo, framesASecond / trackedASecond}
}

func (c cinema) show(s scene) {
	project := func(jpeg []byte) {
		c.Run(fmt.Sprintf("project(%q, %d)", base64.StdEncoding.EncodeToString(jpeg), 1000*c.every/framesASecond))
	}
	for i := 0; i < len(s.frames); i += c.every {
		project(still(c.t, s.frames[i]))
	}
	shot := map[placing][]byte{}
	for i, all := 0, s.placings(); i < len(all); i += c.every {
		if shot[all[i]] == nil {
			shot[all[i]] = still(c.t, s.draw(c.photo, all[i]))
		}
		project(shot[all[i]])
	}
}
