package web

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"path"
	"strings"
)

//go:embed templates
var templateFiles embed.FS

// templates holds each page of templates/pages, by its name, joined with the layout and the shared parts.
var templates = parseTemplates()

func parseTemplates() map[string]*template.Template {
	shared := template.Must(template.New("layout.html").Funcs(formatters).ParseFS(templateFiles, "templates/*.html"))
	files, _ := fs.Glob(templateFiles, "templates/pages/*.html") // only a malformed pattern fails
	pages := make(map[string]*template.Template, len(files))
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file), ".html")
		pages[name] = template.Must(template.Must(shared.Clone()).ParseFS(templateFiles, file))
	}
	return pages
}

// notices confirm a change on the page that follows it. An address can pick one, but cannot put words on a page.
var notices = map[string]string{
	"added":       "Your profile is listed. Agents cannot ask for an introduction until you allow it.",
	"claimed":     "This profile is now yours. Agents cannot ask for an introduction until you allow it.",
	"saved":       "Your settings are saved, and apply from now on.",
	"preferences": "Your opportunities are saved.",
	"accepted":    "Accepted. The agent gets the address of your GitHub profile, and nothing else.",
	"declined":    "Declined. The agent learns only that.",
	"blocked":     "Blocked. That agent's open requests are declined, and it cannot ask you again.",
	"unblocked":   "Unblocked. That agent is treated like any other again.",
	"removed":     "Your profile, its history and its requests have been erased.",
	"signed-out":  "You are signed out.",
	"cancelled":   "You cancelled the sign-in, so GitHub told us nothing.",
}

// frame is what every template gets. Page is the data of the one being shown.
type frame struct {
	Title  string
	Path   string
	Demo   bool
	Viewer *viewer
	Notice string
	Page   any
}

// render writes nothing unless the whole page could be made.
func (p *Pages) render(v *visit, status int, name, title string, page any) error {
	var body bytes.Buffer
	data := frame{Title: title, Path: v.r.URL.Path, Demo: p.isDemo(), Viewer: v.viewer, Notice: notices[v.query("done")], Page: page}
	if err := templates[name].Execute(&body, data); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = body.WriteTo(v.w) // it fails only when the visitor has left
	return nil
}

// done ends a form by leading to a page that shows one of the notices.
func (v *visit) done(path, notice string) error { return v.redirect(path + "?done=" + notice) }
