package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"regexp"
	"strings"
)

// visitor is a browser, for loads whose own cost does not matter.
type visitor struct {
	client *http.Client
	site   string
}

func newVisitor(addr string) *visitor {
	v := &visitor{&http.Client{Transport: &http.Transport{}}, "http://" + addr}
	v.forget()
	return v
}

// forget empties the cookie jar.
func (v *visitor) forget() {
	v.client.Jar, _ = cookiejar.New(nil) // it cannot fail without options
}

// page is an answer, after any redirects.
type page struct {
	status     int
	path, body string
}

// find returns the first match of a pattern's group.
func (p page) find(pattern *regexp.Regexp) string {
	match := pattern.FindStringSubmatch(p.body)
	if match != nil {
		return match[1]
	}
	return ""
}

// open posts a form, or without one, gets.
func (v *visitor) open(ctx context.Context, path, form string) (*http.Response, error) {
	method := http.MethodPost
	if form == "" {
		method = http.MethodGet
	}
	r, err := http.NewRequestWithContext(ctx, method, v.site+path, strings.NewReader(form))
	if err != nil {
		return nil, err
	}
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if strings.HasSuffix(path, "/moves") {
		r.Header.Set("HX-Request", "true")
	}
	return v.client.Do(r)
}

// ask fails for a refusal too, and still returns its page.
func (v *visitor) ask(ctx context.Context, path, form string) (page, error) {
	response, err := v.open(ctx, path, form)
	if err != nil {
		return page{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("%s answered %s", path, response.Status)
	}
	return page{response.StatusCode, response.Request.URL.Path, string(body)}, err
}
