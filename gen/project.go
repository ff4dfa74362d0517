package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/devglobe-mcp/devglobe/gen/internal/definition"
)

var moduleLine = regexp.MustCompile(`(?m)^\s*module\s+"?([^\s"]+)`)

// A project is the folder that holds schemas/, generated/ and handlers/.
type project struct {
	dir        string
	files      fs.FS
	importPath string // Of dir.
	stdout     io.Writer
}

// findProject looks upwards from start for a folder with schemas/, and settles for the module's root.
func findProject(start string, stdout io.Writer) (*project, error) {
	dir, err := filepath.Abs(start)
	if err != nil {
		return nil, err
	}
	p := &project{stdout: stdout}
	for {
		goMod, err := os.ReadFile(filepath.Join(dir, "go.mod"))
		if info, _ := os.Stat(filepath.Join(dir, definition.Dir)); p.dir == "" && (err == nil || info != nil && info.IsDir()) {
			p.dir, p.files = dir, os.DirFS(dir)
		}
		if match := moduleLine.FindSubmatch(goMod); match != nil {
			p.importPath = path.Join(string(match[1]), p.importPath)
			return p, nil
		}
		if dir == filepath.Dir(dir) {
			return nil, errors.New(`there is no go.mod in this folder or above it; start a module with "go mod init"`)
		}
		if p.dir != "" {
			p.importPath = path.Join(filepath.Base(dir), p.importPath)
		}
		dir = filepath.Dir(dir)
	}
}

func (p *project) say(format string, args ...any) {
	fmt.Fprintf(p.stdout, format+"\n", args...)
}
