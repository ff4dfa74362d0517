package main

import (
	"bytes"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the expected output under testdata")

const plainServer = "name: com.example/library\ntitle: Library\nversion: 1.0.0\ndescription: Lends books.\n"

// A module is a scratch folder in which the generator is run.
type module struct {
	t   testing.TB
	dir string
}

func newModule(t *testing.T) module {
	t.Helper()
	m := module{t, t.TempDir()}
	m.write("go.mod", "module example.com/library\n")
	return m
}

func (m module) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m module) path(name string) string { return filepath.Join(m.dir, name) }

func (m module) write(name, content string) {
	m.t.Helper()
	m.must(os.MkdirAll(filepath.Dir(m.path(name)), 0o777))
	m.must(os.WriteFile(m.path(name), []byte(content), 0o666))
}

func (m module) read(name string) string {
	m.t.Helper()
	content, err := os.ReadFile(m.path(name))
	m.must(err)
	return string(content)
}

func (m module) addFeatures() {
	m.t.Helper()
	m.must(os.CopyFS(m.dir, os.DirFS("testdata/features")))
}

// files returns the module's files that match the patterns, in order, or all of them.
func (m module) files(patterns ...string) []txtar.File {
	m.t.Helper()
	var files []txtar.File
	m.must(fs.WalkDir(os.DirFS(m.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		wanted := len(patterns) == 0
		for _, pattern := range patterns {
			matches, _ := filepath.Match(filepath.FromSlash(pattern), filepath.FromSlash(name))
			wanted = wanted || matches
		}
		if err == nil && wanted && !entry.IsDir() {
			files = append(files, txtar.File{Name: name, Data: []byte(m.read(name))})
		}
		return err
	}))
	return files
}

// gen runs the generator, insists on its exit status, and returns what it printed.
func (m module) gen(wantStatus int, args ...string) string {
	m.t.Helper()
	var output bytes.Buffer
	if status := run(m.dir, args, &output, &output); status != wantStatus {
		m.t.Fatalf("gen %s ended with %d, want %d:\n%s", strings.Join(args, " "), status, wantStatus, &output)
	}
	return output.String()
}

func wantEqual[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func wantContains(t testing.TB, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("%q is not in:\n%s", part, text)
	}
}
