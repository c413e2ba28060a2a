package browsertest

import (
	"bytes"
	"image"
	_ "image/png" // screenshots
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"
)

// DecodeQR reads the code in a picture, with a decoder that shares nothing with the site's encoder.
func DecodeQR(t testing.TB, picture image.Image) string {
	t.Helper()
	bitmap, err := gozxing.NewBinaryBitmapFromImage(picture)
	if err != nil {
		t.Fatal(err)
	}
	// Its search for a code in a photograph misses a few that are perfect, so it is told that there is nothing else.
	result, err := qrcode.NewQRCodeReader().Decode(bitmap, map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_PURE_BARCODE: true})
	if err != nil {
		t.Fatalf("the QR code cannot be read: %v", err)
	}
	return result.GetText()
}

// Scan reads a QR code as the page paints it.
func (p *Page) Scan(selector string) string {
	p.t.Helper()
	p.Wait(selector)
	// Its rounded corners are left out.
	clip := Eval[page.Viewport](p, `((qr) => {
		qr.scrollIntoView({block: "center"});
		const box = qr.getBoundingClientRect(), edge = box.width / 24;
		return {x: box.x + scrollX + edge, y: box.y + scrollY + edge, width: box.width - 2 * edge, height: box.height - 2 * edge, scale: 4};
	})(`+find(selector)+`)`)
	picture, _, err := image.Decode(bytes.NewReader(Call(p, page.CaptureScreenshot, page.CaptureScreenshotParams{Clip: &clip}).Data))
	if err != nil {
		p.t.Fatal(err)
	}
	return DecodeQR(p.t, picture)
}
