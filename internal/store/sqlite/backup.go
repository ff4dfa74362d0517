package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

const (
	partialInfix   = ".devglobe-partial-" // in the name of a copy that is not yet in place
	abandonedAfter = time.Hour
)

// Backup copies the store at path, as it is at one moment, to a new file that only its owner can read. It
// changes nothing in the store, not even its format, and keeps no writer waiting. The file appears only
// once it is checked and on the disk. Backup returns how many documents each collection has.
func Backup(ctx context.Context, path, target string) (map[store.Collection]int, error) {
	if _, err := os.Lstat(target); err == nil {
		return nil, fmt.Errorf("%q exists, and a backup overwrites nothing: name a new file", target)
	}
	// Only a connection that may write removes the log's files when it is the last to close.
	copied, counts, err := checkedCopy(ctx, path, url.Values{"mode": {"rw"}}, target)
	if err != nil {
		return nil, fmt.Errorf("no backup was made of %q: %w", path, err)
	}
	defer os.Remove(copied)
	return counts, rename(copied, target)
}

// checkedCopy copies a store to a temporary file beside the target, reads all of the copy, and returns its path.
func checkedCopy(ctx context.Context, source string, options url.Values, target string) (copied string, counts map[store.Collection]int, err error) {
	if info, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return "", nil, errors.New("there is no such file")
	}
	removePartialCopies(target)
	file, err := os.CreateTemp(filepath.Dir(target), filepath.Base(target)+partialInfix)
	if err != nil {
		return "", nil, fmt.Errorf("cannot write in the folder %q: %w", filepath.Dir(target), errors.Unwrap(err))
	}
	if err = vacuumInto(ctx, source, options, file.Name()); err == nil {
		counts, err = verify(ctx, file.Name())
	}
	if err == nil {
		err = file.Sync()
	}
	if err := errors.Join(explain(err), file.Close()); err != nil {
		return "", nil, errors.Join(err, ctx.Err(), os.Remove(file.Name()))
	}
	return file.Name(), counts, nil
}

// removePartialCopies deletes what killed backups and restores left beside the target, as no removal would
// reach it. A recent copy for another target may still be in use.
func removePartialCopies(target string) {
	folder := filepath.Dir(target)
	entries, _ := os.ReadDir(folder) // the next run tries again
	for _, entry := range entries {
		name, _, partial := strings.Cut(entry.Name(), partialInfix)
		if !partial {
			continue
		}
		if info, err := entry.Info(); err == nil && (name == filepath.Base(target) || time.Since(info.ModTime()) > abandonedAfter) {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// vacuumInto reads in one transaction. SQLite's backup interface starts again at each write by another process.
func vacuumInto(ctx context.Context, source string, options url.Values, target string) error {
	db, err := connect(source, 1, lockWait, options)
	if err != nil {
		return err
	}
	defer db.Close()
	format, err := readFormat(ctx, db)
	if err != nil {
		return err
	}
	if format == 0 {
		return errors.New("the file is empty")
	}
	if target, err = filepath.Abs(target); err == nil { // a relative one could be read as a URI
		_, err = db.ExecContext(ctx, `VACUUM INTO ?`, target)
	}
	return err
}

// verify checks the structure of a store that nobody is using, and every document's checksum.
func verify(ctx context.Context, path string) (map[store.Collection]int, error) {
	db, err := connect(path, 1, 0, url.Values{"immutable": {"1"}, "mode": {"ro"}})
	if err != nil {
		return nil, err
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict); err != nil {
		return nil, err
	}
	if verdict != "ok" {
		return nil, errDamaged
	}
	s, counts := &Store{readers: db}, make(map[store.Collection]int)
	for _, c := range store.Collections {
		if counts[c], err = s.countSound(ctx, c); err != nil {
			return nil, err
		}
	}
	if err := store.CheckWhole(ctx, s); err != nil {
		return nil, err
	}
	if used, err := store.HoldsPeople(ctx, s); err != nil || used {
		return counts, err
	}
	return nil, errors.New("it holds no profiles: check that it is the store that you mean")
}

func (s *Store) countSound(ctx context.Context, c store.Collection) (n int, err error) {
	var exists bool // a store of an earlier format lacks some
	if err := s.readers.QueryRowContext(ctx, `SELECT count(*) FROM sqlite_schema WHERE name = ?`, c).Scan(&exists); !exists {
		return 0, err
	}
	for doc, err := range s.Scan(ctx, c) {
		if err != nil {
			return 0, err
		}
		if doc.Damaged {
			return 0, fmt.Errorf("%w, in %s: import a damaged profile again (devglobe export names it), or restore an earlier backup", store.ErrDamaged, c)
		}
		n++
	}
	return n, nil
}

// rename moves a file, and makes that outlast a power cut where the file system lets a folder be synced.
func rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}
