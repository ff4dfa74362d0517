package sqlite

import (
	"bytes"
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

func TestAStoreWhoseFileIsGoneRefusesEverything(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows keeps an open file in place")
	}
	for name, spoil := range map[string]func(path, backup string, earlier []byte) error{
		"deleted":                 func(path, _ string, _ []byte) error { return os.Remove(path) },
		"its log deleted":         func(path, _ string, _ []byte) error { return os.Remove(path + logSuffix) },
		"its log's index deleted": func(path, _ string, _ []byte) error { return os.Remove(path + logIndexSuffix) },
		"moved over":              func(path, backup string, _ []byte) error { return os.Rename(backup, path) },
		"emptied":                 func(path, _ string, _ []byte) error { return os.Truncate(path, 0) },
		"a backup copied over": func(path, _ string, _ []byte) error {
			latest := newPath(t)
			_, err := Backup(t.Context(), path, latest)
			return errors.Join(err, os.WriteFile(path, mustRead(t, latest), 0o600))
		},
		"an earlier state copied over": func(path, _ string, earlier []byte) error { return os.WriteFile(path, earlier, 0o600) },
	} {
		path, backup := backedUpStore(t)
		s, err := Open(t.Context(), path)
		must(t, err)
		must(t, spoil(path, backup, filledStore(t, newPath(t))))
		doc := documents(1, "x")[0]
		_, readErr := s.Changes(t.Context(), store.Owners, "0")
		for _, err := range []error{readErr, s.Create(t.Context(), store.Owners, doc), s.Delete(t.Context(), store.Profiles, doc.Key)} {
			if !errors.Is(err, store.ErrReplaced) {
				t.Errorf("%s: got %v", name, err)
			}
		}
		_ = s.Close()
	}
}

func TestOpenScrubsWhatAKilledProcessErased(t *testing.T) {
	path, killed := newPath(t), newPath(t)
	s := mustOpen(t, path)
	doc := documents(1, strings.Repeat("confidential ", 100))[0]
	must(t, s.Create(t.Context(), store.Profiles, doc))
	// Not s.Delete, whose scrubbing could come first: these are the files as a kill leaves them.
	_, err := s.writer.Exec(`DELETE FROM profiles`)
	must(t, err)
	for _, suffix := range []string{"", logSuffix} {
		must(t, os.WriteFile(killed+suffix, mustRead(t, path+suffix), 0o600))
	}
	onDisk := func() bool {
		return bytes.Contains(append(mustRead(t, killed), mustRead(t, killed+logSuffix)...), []byte("confidential"))
	}
	if !onDisk() {
		t.Fatal("the text never reached the disk")
	}
	if mustOpen(t, killed); onDisk() {
		t.Error("the text is still on the disk")
	}
}

func TestEveryConnectionSyncsFully(t *testing.T) {
	s := mustOpen(t, newPath(t))
	var writer, reader bool
	must(t, errors.Join(s.writer.QueryRow(`PRAGMA fullfsync`).Scan(&writer), s.readers.QueryRow(`PRAGMA fullfsync`).Scan(&reader)))
	if !writer || !reader {
		t.Errorf("fullfsync is %v for the writer and %v for a reader", writer, reader)
	}
}
