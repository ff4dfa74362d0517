package publish_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/devglobe-mcp/devglobe/gen/internal/importer"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

func TestRealToolsArePublished(t *testing.T) {
	folder := os.Getenv("DEVGLOBE_TEST_DATA")
	if folder == "" && os.Getenv("CI") != "true" {
		t.Skip("DEVGLOBE_TEST_DATA is not set")
	}
	paths, _ := filepath.Glob(filepath.Join(folder, "tool-corpus", "*", "*.json"))
	var corpus []importer.File
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		corpus = append(corpus, importer.File{Name: path, Data: data})
	}
	files := definitions(t, "minimal")
	tools, types, _ := importer.Import(files, corpus)
	if len(tools) < 100 {
		t.Fatalf("only %d tools were imported from %s", len(tools), folder)
	}
	for _, shared := range types {
		files["schemas/types/"+shared.Name+".yaml"] = &fstest.MapFile{Data: shared.Definition.YAML()}
	}
	// Each tool gets a route, so that its arguments are described as a query and as a body.
	for _, method := range []string{"GET", "POST"} {
		for _, tool := range tools {
			route := source.NewString(source.Pos{}, method+" /api/"+tool.Name)
			files["schemas/tools/"+tool.Name+".json"] = &fstest.MapFile{Data: tool.Definition.With("http", route).JSON()}
		}
		publishAndCheck(t, loadServer(t, files))
	}
}
