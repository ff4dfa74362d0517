package breaking_test

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/devglobe-mcp/devglobe/gen/internal/breaking"
	"github.com/devglobe-mcp/devglobe/gen/internal/load"
	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

var update = flag.Bool("update", false, "rewrite what the fixtures want")

const serverYAML = `name: test.example/notes
title: Notes
version: 1.0.0
description: Keeps notes.
auth:
  key: {description: A key.}
`

// version loads the files of a fixture that are under before/ or after/.
func version(t *testing.T, fixture *txtar.Archive, folder string) *model.Server {
	t.Helper()
	files := fstest.MapFS{"schemas/server.yaml": {Data: []byte(serverYAML)}}
	for _, file := range fixture.Files {
		if name, ok := strings.CutPrefix(file.Name, folder); ok {
			files["schemas/"+name] = &fstest.MapFile{Data: file.Data}
		}
	}
	server, problems := load.Load(files)
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	return server
}

func TestFixtures(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			fixture, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			before, after := version(t, fixture, "before/"), version(t, fixture, "after/")
			got := ""
			if err := breaking.Compare(before, after).Err(); err != nil {
				got = err.Error() + "\n"
			}
			want := &fixture.Files[len(fixture.Files)-1]
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(fixture), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(string(want.Data), got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
			if isSafe := strings.HasPrefix(filepath.Base(path), "safe-"); isSafe != (got == "") {
				t.Errorf("safe is %v, and yet the report is %q", isSafe, got)
			}
			if err := breaking.Compare(after, version(t, fixture, "after/")).Err(); err != nil {
				t.Errorf("a version breaks itself:\n%v", err)
			}
		})
	}
}

func TestEveryRuleHasAFixture(t *testing.T) {
	for _, rule := range breaking.Rules {
		if fixture, _ := os.ReadFile("testdata/" + rule.ID + ".txtar"); !strings.Contains(string(fixture), "["+rule.ID+"]\n") {
			t.Errorf("no fixture shows %s", rule.ID)
		}
	}
}

// repository is a git repository with a module in a sub-folder.
type repository struct {
	*testing.T
	root, module string
}

func newRepository(t *testing.T) repository {
	if _, err := exec.LookPath("git"); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	root := t.TempDir()
	r := repository{t, root, filepath.Join(root, "services", "my notes")}
	r.git("init", "--quiet")
	return r
}

func (r repository) git(args ...string) {
	r.Helper()
	command := exec.Command("git", append([]string{"-C", r.root, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	if out, err := command.CombinedOutput(); err != nil {
		r.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func (r repository) commit(tag, name, text string) {
	r.Helper()
	path := filepath.Join(r.module, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		r.Fatal(err)
	}
	r.git("add", ".")
	r.git("commit", "--quiet", "--message", tag)
	r.git("tag", tag)
}

func TestAgainstARevision(t *testing.T) {
	r := newRepository(t)
	r.commit("empty", "go.mod", "module notes\n")
	r.commit("no-tools", "schemas/server.yaml", serverYAML)
	r.commit("mistaken", "schemas/tools/find.yaml", "auth: [\n")
	r.commit("public", "schemas/tools/find.yaml", "auth: none\n")
	r.commit("protected", "schemas/tools/find.yaml", "\nauth: key\n")
	current, _ := load.Load(os.DirFS(r.module))

	for ref, want := range map[string]string{
		"HEAD":     "",
		"no-tools": "",
		"HEAD~1":   "schemas/tools/find.yaml:2:1: the auth of find was none and is now key",
		"empty":    "there is no schemas/ here at empty",
		"mistaken": "the definitions at mistaken have mistakes, so they cannot be compared:\nschemas/tools/find.yaml:",
		"nonsense": `"nonsense" is not a branch, tag or commit`,
		"--all":    `"--all" is not a branch, tag or commit`,
	} {
		err := breaking.Against(t.Context(), r.module, ref, current)
		if (err == nil) != (want == "") || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("against %s: %v, want %q", ref, err, want)
		}
		if _, isBreaking := errors.AsType[source.Problems](err); isBreaking != (ref == "HEAD~1") {
			t.Errorf("against %s: the error is a %T", ref, err)
		}
	}
}

func TestAgainstOutsideARepository(t *testing.T) {
	newRepository(t)
	dir := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	t.Setenv("LC_ALL", "C")
	if err := breaking.Against(t.Context(), dir, "main", &model.Server{}); err == nil || !strings.Contains(err.Error(), "not a git repository") {
		t.Errorf("err = %v", err)
	}
}
