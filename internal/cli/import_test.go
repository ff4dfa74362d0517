package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// wantRun runs a command line with that input, and returns its standard output.
func wantRun(t *testing.T, status int, says, input string, args ...string) string {
	t.Helper()
	var out, errs strings.Builder
	got := run(t.Context(), args, console{in: strings.NewReader(input), out: &out, err: &errs})
	if got != status || !strings.Contains(out.String()+errs.String(), says) {
		t.Fatalf("%q: status %d, %.200q and %q; want %d and %q", args, got, &out, &errs, status, says)
	}
	return out.String()
}

func profilesFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "profiles.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func sameLines(a, b string) bool {
	return slices.Equal(slices.Sorted(strings.Lines(a)), slices.Sorted(strings.Lines(b)))
}

func TestImportWritesNothingUnlessEveryFileIsSound(t *testing.T) {
	const ada, bob = `{"login":"ada"}` + "\n", `{"login":"bob"}` + "\n"
	db, good := filepath.Join(t.TempDir(), "test.db"), profilesFile(t, ada)
	wantRun(t, 1, "standard input: line 2: followers:", bob+`{"login":"eve","followers":"many"}`, "import", "--db", db, good, "-")
	wantRun(t, 1, "absent.json", "", "import", "--db", db, good, "absent.json")
	wantRun(t, 1, "is a folder", "", "import", "--db", db, good, t.TempDir())
	wantRun(t, 1, "there is no store at", "", "export", "--db", db)

	wantRun(t, 0, "Imported 2 records: 2 added, 0 updated, 0 unchanged.", bob, "import", "--db", db, good, "-")
	wantRun(t, 0, ada+bob, "", "export", "--db", db)
}

// The test runs itself as the process that is killed.
func TestAKilledImportIsSafeToRepeat(t *testing.T) {
	if db := os.Getenv("DEVGLOBE_TEST_IMPORT_TO"); db != "" {
		os.Exit(run(t.Context(), []string{"import", "--db", db, "-"}, console{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
	}
	const total = 25_000 // several batches
	var profiles strings.Builder
	for i := range total {
		fmt.Fprintf(&profiles, `{"login":"dev%d","githubId":%d}`+"\n", i, i+1)
	}
	db := filepath.Join(t.TempDir(), "test.db")
	wantRun(t, 0, "standard input holds no profiles", "[]", "import", "--db", db, "-")
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env, child.Stdin = append(os.Environ(), "DEVGLOBE_TEST_IMPORT_TO="+db), strings.NewReader(profiles.String())
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); wantRun(t, 0, "", "", "export", "--db", db) == ""; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the import wrote nothing")
		}
	}
	_ = child.Process.Kill()
	_ = child.Wait()

	kept := strings.Count(wantRun(t, 0, "", "", "export", "--db", db), "\n")
	wantRun(t, 0, fmt.Sprintf("%d added, 0 updated, %d unchanged", total-kept, kept), profiles.String(), "import", "--db", db, "-")
	if !sameLines(wantRun(t, 0, "", "", "export", "--db", db), profiles.String()) {
		t.Error("the profiles differ from the file")
	}
}
