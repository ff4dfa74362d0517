package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/devglobe-mcp/devglobe/gen/internal/lint"
)

// wantPrefix marks the files of an archive that are expected output. The others are its input.
const wantPrefix = "want/"

// eachArchive unpacks each archive into a module, and compares what act returns with the archive's expected output.
func eachArchive(t *testing.T, pattern string, act func(m module) []txtar.File) {
	t.Helper()
	names, _ := filepath.Glob(pattern)
	if len(names) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			m := newModule(t)
			content, err := os.ReadFile(name)
			m.must(err)
			archive := txtar.Parse(content)
			archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return strings.HasPrefix(f.Name, wantPrefix) })
			m.write("schemas/server.yaml", plainServer)
			for _, file := range archive.Files {
				m.write(file.Name, string(file.Data))
			}
			for _, file := range act(m) {
				archive.Files = append(archive.Files, txtar.File{Name: wantPrefix + file.Name, Data: file.Data})
			}
			if *update {
				m.must(os.WriteFile(name, txtar.Format(archive), 0o666))
				return
			}
			wantEqual(t, string(content), string(txtar.Format(archive)))
		})
	}
}

func TestGeneratedGo(t *testing.T) {
	eachArchive(t, "testdata/features.txtar", func(m module) []txtar.File {
		m.must(os.RemoveAll(m.path("schemas")))
		m.addFeatures()
		m.gen(0)
		return m.files("generated/*.go", "generated/types/*", "generated/tools.json", "handlers/*")
	})
}

func TestProblemsAreReportedTogetherAndNothingIsWritten(t *testing.T) {
	eachArchive(t, "testdata/problems/*.txtar", func(m module) []txtar.File {
		before := m.files()
		messages := m.gen(1)
		wantEqual(m.t, before, m.files())
		return []txtar.File{{Name: "messages", Data: []byte(messages)}}
	})
}

func TestImportedDefinitions(t *testing.T) {
	eachArchive(t, "testdata/imports/*.txtar", func(m module) []txtar.File {
		args := []string{"import"}
		for _, file := range m.files("*.json") {
			args = append(args, file.Name)
		}
		var output strings.Builder
		if run(m.dir, args, &output, &output) != 0 {
			output.WriteString("(failed)\n")
		}
		m.gen(0)
		return append([]txtar.File{{Name: "output", Data: []byte(output.String())}}, m.files("schemas/tools/*", "schemas/types/*", "generated/types/*")...)
	})
}

func TestEveryRuleHasAnExpectedMessageAndIsListed(t *testing.T) {
	var messages strings.Builder
	for _, file := range (module{t, "testdata/problems"}).files() {
		messages.Write(file.Data)
	}
	list := strings.Join(strings.Fields(newModule(t).gen(0, "rules")), " ")
	for _, rule := range lint.Rules {
		if !strings.Contains(messages.String(), " ["+rule.ID+"]\n") {
			t.Errorf("no archive shows a message of %s", rule.ID)
		}
		wantContains(t, list, " "+rule.ID+" "+rule.Purpose)
	}
}

func TestPortabilityRulesCanBeWaived(t *testing.T) {
	m := newModule(t)
	m.write("schemas/server.yaml", plainServer)
	archive, err := txtar.ParseFile("testdata/problems/portability.txtar")
	m.must(err)
	var tool txtar.File
	for _, file := range archive.Files {
		if m.write(file.Name, string(file.Data)); strings.HasPrefix(file.Name, "schemas/tools/") {
			tool = file
		}
	}
	var ids []string
	for _, match := range regexp.MustCompile(`\[([a-z-]+)\]\n`).FindAllStringSubmatch(m.gen(1), -1) {
		ids = append(ids, match[1])
	}
	slices.Sort(ids)
	m.write(tool.Name, string(tool.Data)+"waive: ["+strings.Join(slices.Compact(ids), ", ")+"]\n")
	m.gen(0)
}
