package docsite

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
)

// document is a page or a picture.
type document struct {
	source string // the path in the repository
	name   string // the path under /docs/, with its extension
	body   []byte
}

type page struct {
	Title       string `yaml:"title"`
	Description string `yaml:"description"`
	Section     string `yaml:"section"`
	Order       int    `yaml:"order"`

	source      string
	slug        string // the path under /docs/, without an extension
	frontMatter string
	text        string
}

type section struct {
	title string
	pages []page
}

// readDocuments returns the Markdown and PNG files of the folders.
func readDocuments(folders []Folder) ([]document, error) {
	var documents []document
	sources := map[string]string{}
	for _, folder := range folders {
		err := fs.WalkDir(folder.Files, ".", func(file string, _ fs.DirEntry, err error) error {
			if extension := path.Ext(file); err != nil || (extension != ".md" && extension != ".png") {
				return err
			}
			source, name := path.Join(folder.Path, file), path.Join(folder.Under, file)
			if other, taken := sources[name]; taken {
				return fmt.Errorf("%s and %s would have the same address: rename one", other, source)
			}
			sources[name] = source
			body, err := fs.ReadFile(folder.Files, file)
			documents = append(documents, document{source: source, name: name, body: body})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return documents, nil
}

// parsePage reads a page's front matter. A page that names no place in the navigation goes last.
func parsePage(doc document) (page, error) {
	p := page{Section: "More", Order: math.MaxInt, source: doc.source, slug: strings.TrimSuffix(doc.name, ".md")}
	rest, opened := strings.CutPrefix(string(doc.body), "---\n")
	var closed bool
	p.frontMatter, p.text, closed = strings.Cut(rest, "\n---\n")
	if !opened || !closed {
		return page{}, errors.New("the page must start with front matter between two lines of ---")
	}
	if err := yaml.Unmarshal([]byte(p.frontMatter), &p); err != nil {
		return page{}, err
	}
	if p.Title == "" || p.Description == "" {
		return page{}, errors.New("the front matter needs a title and a description")
	}
	return p, nil
}

func (p page) markdown() []byte {
	return []byte("---\n" + p.frontMatter + "\n---\n" + p.text)
}

// groupPages sorts pages by order and title. A section stands where its first page does.
func groupPages(pages []page) []section {
	slices.SortFunc(pages, func(a, b page) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Title, b.Title))
	})
	var sections []section
	for _, p := range pages {
		i := slices.IndexFunc(sections, func(s section) bool { return s.title == p.Section })
		if i < 0 {
			i = len(sections)
			sections = append(sections, section{title: p.Section})
		}
		sections[i].pages = append(sections[i].pages, p)
	}
	return sections
}
