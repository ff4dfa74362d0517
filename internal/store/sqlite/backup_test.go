package sqlite

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

func mustRead(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return content
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func wantFiles(t *testing.T, folder string, want int) {
	t.Helper()
	if files, err := os.ReadDir(folder); err != nil || len(files) != want {
		t.Errorf("the folder holds %v, %v; want %d files", files, err, want)
	}
}

// backedUpStore returns a closed store of 600 profiles, and a backup from when it had 500.
func backedUpStore(t *testing.T) (path, backup string) {
	path, backup = newPath(t), newPath(t)
	filledStore(t, path)
	_, err := Backup(t.Context(), path, backup)
	must(t, err)
	s := mustOpen(t, path)
	must(t, errors.Join(s.PutMany(t.Context(), store.Profiles, documents(600, "later")), s.Close()))
	return path, backup
}

func TestABackupOfABusyStoreShowsOneMoment(t *testing.T) {
	path, backup := newPath(t), newPath(t)
	s := mustOpen(t, path)
	writeRound := func(ctx context.Context, round int) error {
		return s.PutMany(ctx, store.Profiles, documents(300, fmt.Sprint(round, strings.Repeat("x", 1000))))
	}
	must(t, writeRound(t.Context(), 0))
	ctx, stop := context.WithCancel(t.Context())
	var writer sync.WaitGroup
	writer.Go(func() {
		for round := 1; ctx.Err() == nil; round++ {
			if err := writeRound(ctx, round); err != nil && ctx.Err() == nil {
				t.Error(err)
			}
		}
	})
	contents, err := Backup(t.Context(), path, backup)
	stop()
	writer.Wait()
	must(t, err)

	wantFiles(t, filepath.Dir(backup), 1)
	if info, _ := os.Stat(backup); runtime.GOOS != "windows" && info.Mode().Perm() != privateFile {
		t.Errorf("the backup has the mode %v", info.Mode())
	}
	bodies := make(map[string]int)
	for doc, err := range mustOpen(t, backup).Scan(t.Context(), store.Profiles) {
		must(t, err)
		bodies[string(doc.Body)]++
	}
	if len(bodies) != 1 || contents.Documents[store.Profiles] != 300 {
		t.Errorf("the backup has %d profiles, from %d rounds", contents.Documents[store.Profiles], len(bodies))
	}
}

func TestABadSourceLeavesNoBackup(t *testing.T) {
	empty, unused, other := newPath(t), newPath(t), newPath(t)
	must(t, errors.Join(os.WriteFile(empty, nil, 0o600), mustOpen(t, unused).Close()))
	execute(t, other, `CREATE TABLE profiles (name)`)
	for want, path := range map[string]string{
		"no such file": newPath(t), "is empty": empty, "holds no profiles": unused, "another program's": other,
		"file is damaged": damagedStore(t, zeroPages),
	} {
		backup, target := newPath(t), newPath(t)
		_, err := Backup(t.Context(), path, backup)
		wantError(t, err, want)
		wantFiles(t, filepath.Dir(backup), 0)
		_, err = BeginRestore(t.Context(), path, target)
		wantError(t, err, want)
		wantFiles(t, filepath.Dir(target), 0)
	}
}

func TestABackupOverwritesNothing(t *testing.T) {
	path, backup := backedUpStore(t)
	before := mustRead(t, path)
	_, err := Backup(t.Context(), backup, path)
	if wantError(t, err, "overwrites nothing"); !bytes.Equal(before, mustRead(t, path)) {
		t.Error("the store was changed")
	}
}

func TestRestore(t *testing.T) {
	for name, spoil := range map[string]func(path string){
		"sound":   nil,
		"damaged": func(path string) { must(t, os.WriteFile(path, bytes.Repeat([]byte("?"), 5000), 0o600)) },
		"deleted, but for its log": func(path string) {
			s := mustOpen(t, path)
			must(t, s.SwapMany(t.Context(), store.Owners, documents(50, "x")))
			log := mustRead(t, path+logSuffix)
			must(t, errors.Join(s.Close(), os.Remove(path), os.WriteFile(path+logSuffix, log, 0o600)))
		},
	} {
		t.Run(name, func(t *testing.T) {
			path, backup := backedUpStore(t)
			before := mustRead(t, backup)
			if spoil != nil {
				spoil(path)
			}
			r, err := BeginRestore(t.Context(), backup, path)
			must(t, err)
			if (r.Present == nil) != (spoil != nil) || (r.PresentErr == nil) != (spoil == nil) {
				t.Errorf("the present store is %v, %v", r.Present, r.PresentErr)
			}
			must(t, r.Restored.Delete(t.Context(), store.Profiles, store.Key{ID: "7"}))
			kept, err := r.Commit(false)
			must(t, errors.Join(err, r.Close()))

			if n, err := count(t, mustOpen(t, path)); n != 499 || err != nil {
				t.Errorf("the restored store has %d profiles, %v", n, err)
			}
			if _, err := os.Stat(kept); (err == nil) != (name == "damaged") {
				t.Errorf("the replaced file: %v", err)
			}
			if wantFiles(t, filepath.Dir(backup), 1); !bytes.Equal(before, mustRead(t, backup)) {
				t.Error("the backup was changed")
			}
		})
	}
}

func TestARestoreThatIsRefusedOrGivenUpChangesNothing(t *testing.T) {
	path, backup := backedUpStore(t)
	_, err := BeginRestore(t.Context(), path, path)
	wantError(t, err, "the backup itself")

	r, err := BeginRestore(t.Context(), backup, path)
	must(t, err)
	_, err = BeginRestore(t.Context(), backup, path)
	wantError(t, err, "another process has it open")
	must(t, r.Close())

	s := mustOpen(t, path)
	_, err = BeginRestore(t.Context(), backup, path)
	wantError(t, err, "stop the server")
	if n, err := count(t, s); n != 600 || err != nil {
		t.Errorf("the store has %d profiles, %v", n, err)
	}
	if partial, _ := filepath.Glob(path + ".*"); len(partial) > 0 {
		t.Errorf("%v is left over", partial)
	}
}

func TestWhatAKilledCopyLeftIsDeleted(t *testing.T) {
	path, backup := backedUpStore(t)
	leave := func(name string, age time.Duration) string {
		must(t, errors.Join(os.WriteFile(name, nil, 0o600), os.Chtimes(name, time.Time{}, time.Now().Add(-age))))
		return name
	}
	stays := map[string]bool{
		leave(path+partialInfix+"1", 0):                        false,
		leave(path+partialInfix+"1"+logSuffix, 0):              false,
		leave(backup+"-monday"+partialInfix+"2", 24*time.Hour): false,
		leave(backup+"-running"+partialInfix+"3", 0):           true,
		leave(backup+"-sunday", 48*time.Hour):                  true,
	}
	mustOpen(t, path)
	_, err := Backup(t.Context(), path, backup+"-tuesday")
	must(t, err)
	for name, want := range stays {
		if _, err := os.Stat(name); (err == nil) != want {
			t.Errorf("%s: %v", filepath.Base(name), err)
		}
	}
}
