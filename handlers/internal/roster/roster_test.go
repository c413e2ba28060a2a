package roster_test

import (
	"bytes"
	"fmt"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"slapjack/handlers/internal/sitetest"
)

func upload(v *sitetest.Visitor, file string, headers ...string) sitetest.Answer {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("file", "class.csv")
	v.Must(err)
	_, err = part.Write([]byte(file))
	v.Must(err)
	v.Must(form.Close())
	return v.Request(http.MethodPost, "/roster", body.String(), append(headers, "Content-Type", form.FormDataContentType())...)
}

func TestAFileIsReadForAnAccountAndMakesNobody(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		upload(s.Visitor(), "Ida Voss").WantStatus(http.StatusForbidden)
		v := s.Member("Ada")
		for file, want := range map[string]string{
			"\xef\xbb\xbfVorname;Nachname\r\nJürgen;Voss": `{"names":["Jürgen Voss"],"ask":""}`,
			"\xff\xfeJ\x00\xfc\x00 \x00V\x00":             `{"names":["Jü V"],"ask":""}`,
			"Ana;Torres\nBo;Li":                           `{"names":[],"ask":"Which columns have the pupils’ names?"}`,
			"J\xfcrgen Voss":                              `{"names":["Jürgen Voss"],"ask":"This file does not say how its letters are written, and was read as Western European (Windows).`,
			"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1":            `{"error":"That workbook is an old .xls`,
			strings.Repeat("Ida Voss,", 1<<20/9+1):        `{"error":"This request may be at most 1024 KB."}`,
		} {
			if got := upload(v, file, "Accept", "application/json").Body; !strings.HasPrefix(got, want) {
				t.Errorf("%.40q gives %s", file, got)
			}
		}
		v.WantFaces("/who", "Ada 1")
	})
}

func TestThePageTakesAnotherEncodingOtherColumnsAndAnotherSheet(t *testing.T) {
	t.Parallel()
	sitetest.OnFakeClock(t, func(s *sitetest.Site) {
		v := s.Member("Ada")
		page := upload(v, "Nowak;\xa3ucja;K\nVoss;<b>Ida;K").WantCount("#pupils, [name=column][checked]", 0).WantText("#as-read", "£ucja", "<b>Ida")
		page = v.Submit(page, "#reading", "encoding", "windows-1250", "column", "1", "column", "2", "order", "last")
		page.WantText("#names", "Łucja Nowak").WantCount("#ask", 0).WantCount("[name=column][checked], [value=last][checked]", 3)

		book := excelize.NewFile()
		for i, name := range []string{"Ida Voss", "Mia Holt"} {
			class := fmt.Sprint("4", string(rune('A'+i)))
			_, err := book.NewSheet(class)
			s.Must(err)
			s.Must(book.SetCellStr(class, fmt.Sprint(class[1:], 1), name))
		}
		file, err := book.WriteToBuffer()
		s.Must(err)
		page = upload(v, file.String()).WantText("#ask", "2 sheets", "4A").WantText("#names", "Ida Voss")
		v.Submit(page, "#reading", "sheet", "4B", "column", "1").WantText("#names", "Mia Holt")
	})
}
