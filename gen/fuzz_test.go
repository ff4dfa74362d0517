package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/devglobe-mcp/devglobe/gen/internal/generate"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

func withServer() fstest.MapFS {
	return fstest.MapFS{"schemas/server.yaml": {Data: []byte(plainServer)}}
}

// seeds returns the files under testdata, those inside archives included.
func seeds(f *testing.F) []txtar.File {
	var files []txtar.File
	for _, file := range (module{f, "testdata"}).files() {
		if path.Ext(file.Name) == ".txtar" {
			files = append(files, txtar.Parse(file.Data).Files...)
		} else {
			files = append(files, txtar.File{Name: strings.TrimPrefix(file.Name, "features/"), Data: file.Data})
		}
	}
	return files
}

// Fuzz with -fuzzminimizetime 1x: by default nearly all the time goes into shrinking each new input.

// Any definition gives either problems with a place, or Go whose types hold together.
func FuzzLoad(f *testing.F) {
	places := []string{"tools/x.yaml", "tools/x.json", "types/x.yaml", "prompts/x.yaml", "resources/x.yaml", "skills/x.md", "errors.yaml", "server.yaml"}
	for _, seed := range seeds(f) {
		for i, place := range places {
			if path.Dir(seed.Name) == path.Dir("schemas/"+place) && path.Ext(seed.Name) == path.Ext(place) {
				f.Add(uint8(i), seed.Data)
			}
		}
	}
	f.Fuzz(func(t *testing.T, place uint8, content []byte) {
		root := withServer()
		root["schemas/"+places[int(place)%len(places)]] = &fstest.MapFile{Data: content}
		_, files, err := generate.Generate(root, "example.com/library")
		problems, isProblems := errors.AsType[source.Problems](err)
		if err != nil && !isProblems {
			t.Fatalf("an error without a place: %v", err)
		}
		for _, problem := range problems {
			if root[problem.Pos.File] == nil || problem.Pos.Line < 1 || problem.Pos.Col < 1 {
				t.Errorf("a problem without a place: %s", problem)
			}
		}
		checkTypes(t, files)
	})
}

// Whatever import accepts must generate.
func FuzzImport(f *testing.F) {
	for _, seed := range seeds(f) {
		if seed.Name == "tools.json" {
			f.Add(seed.Data)
		}
	}
	f.Fuzz(func(t *testing.T, content []byte) { importAndGenerate(t, content) })
}

// checkTypes type-checks the generated packages without their other imports, which is far quicker than compiling them.
func checkTypes(t *testing.T, files generate.Files) {
	t.Helper()
	positions, checked := token.NewFileSet(), checkedPackages{}
	config := types.Config{Importer: checked, Error: func(err error) {
		if !strings.Contains(err.Error(), "could not import") {
			t.Error(err)
		}
	}}
	for _, dir := range []string{"generated/types", "generated"} {
		var parsed []*ast.File
		for name, content := range files {
			if path.Dir(name) == dir && path.Ext(name) == ".go" {
				file, err := parser.ParseFile(positions, name, content, 0)
				if err != nil {
					t.Fatal(err)
				}
				parsed = append(parsed, file)
			}
		}
		checked["example.com/library/"+dir], _ = config.Check(dir, positions, parsed, nil)
	}
}

type checkedPackages map[string]*types.Package

func (c checkedPackages) Import(path string) (*types.Package, error) {
	if c[path] == nil {
		return nil, errors.ErrUnsupported
	}
	return c[path], nil
}
