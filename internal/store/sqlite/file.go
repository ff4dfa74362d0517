package sqlite

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	codes "modernc.org/sqlite/lib"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

// openedFile notices when the store's path no longer leads to what was opened. SQLite would go on writing
// to a file that nobody can open again.
type openedFile struct {
	identities map[string]fs.FileInfo // of the store, its log and the log's index, by path
	path       string
	closed     atomic.Bool // after which the log is rightly gone

	mu    sync.Mutex
	seen  fs.FileInfo // the store, when its content was last found to be ours
	clock int64       // the latest version that had reached it from the log by then
}

// watchFile takes the store's path as it was given, and without links, which is where SQLite puts the log.
func watchFile(path, resolved string) (f *openedFile, err error) {
	f = &openedFile{identities: make(map[string]fs.FileInfo)}
	if f.path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	if resolved, err = filepath.Abs(resolved); err != nil {
		return nil, err
	}
	// Without the log's index, another process would make its own, and each would overwrite the other's writes.
	for _, path := range []string{f.path, resolved + logSuffix, resolved + logIndexSuffix} {
		if f.identities[path], err = os.Stat(path); err != nil {
			return nil, err
		}
	}
	return f, f.check()
}

// check returns [store.ErrReplaced] if the store or its log was deleted, moved or overwritten. A nil file passes.
func (f *openedFile) check() error {
	if f == nil || f.closed.Load() {
		return nil
	}
	for path, opened := range f.identities {
		info, err := os.Stat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist), err == nil && !os.SameFile(opened, info):
			return store.ErrReplaced
		case err != nil:
			return fmt.Errorf("%w: %w", store.ErrUnavailable, err)
		case path == f.path && f.overwritten(info):
			return store.ErrReplaced
		}
	}
	return nil
}

// overwritten finds a copy made over the file, which keeps its identity. A backup's header says that it
// uses no log, and an earlier copy of the store has an earlier clock.
func (f *openedFile) overwritten(info fs.FileInfo) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.seen != nil && f.seen.ModTime().Equal(info.ModTime()) && f.seen.Size() == info.Size() {
		return false
	}
	// An immutable connection reads the file itself, past the log and every cache.
	db, err := connect(f.path, 1, 0, url.Values{"immutable": {"1"}, "mode": {"ro"}})
	if err != nil {
		return false
	}
	defer db.Close()
	var usesLog bool
	var clock int64
	err = db.QueryRow(`SELECT substr(data, 19, 1) = x'02', version FROM sqlite_dbpage, _clock WHERE pgno = 1`).Scan(&usesLog, &clock)
	switch {
	case info.Size() == 0, resultCode(err) == codes.SQLITE_NOTADB, err == nil && (!usesLog || clock < f.clock):
		return true
	case err == nil:
		f.clock = clock
	}
	f.seen = info // any other error is from reading while the log is being copied in
	return false
}
