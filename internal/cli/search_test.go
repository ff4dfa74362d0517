package cli

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/devglobe-mcp/devglobe/generated"
)

func TestSearchHasAFlagForEveryArgument(t *testing.T) {
	names := func(arguments reflect.Type) (all []string) {
		for field := range arguments.Fields() {
			all = append(all, field.Tag.Get("json"))
		}
		return all
	}
	if diff := cmp.Diff(names(reflect.TypeFor[generated.SearchDevelopersInput]()), names(reflect.TypeFor[searchArguments]())); diff != "" {
		t.Errorf("-schema +flags:\n%s", diff)
	}
}

func TestSearchCommandTakesCriteria(t *testing.T) {
	db := filepath.Join(t.TempDir(), "store.db")
	wantRun(t, 0, "", "", "import", "--db", db, profilesFile(t, `
		{"login": "ada", "location": "Boston", "languages": [{"name": "Go", "percent": 50}, {"name": "Rust", "percent": 50}]}
		{"login": "bob", "location": "Toronto", "languages": [{"name": "Go", "percent": 100}]}
		{"login": "cyd", "location": "Paris", "languages": [{"name": "Go", "percent": 100}]}`))
	printed := wantRun(t, 0, "", "", "search", "--db", db,
		"--must", "golang,Rust or Zig", "--utc-offset-min", "-5", "--utc-offset-max=-4.5", "--group-by", "city", "--detail", "brief")
	for _, want := range []string{"1 of 1 matches for Go, Rust or Zig in UTC-5 to UTC-4.5.", "Near misses:", "[lacks Rust or Zig]", "Boston, Massachusetts"} {
		if !strings.Contains(printed, want) || strings.Contains(printed, "cyd") {
			t.Errorf("want %q, and nobody in Paris, in:\n%s", want, printed)
		}
	}
	wantRun(t, 1, "withinKm", "", "search", "--db", db, "--location", "Boston", "--within-km", "0")
}
