// Package sqlite keeps the store in one file, which several processes may use at once.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

const (
	applicationID = 0x44476c62 // "DGlb", in the file's header
	formatVersion = 1

	privateFile   = 0o600
	privateFolder = 0o700

	lockWait   = 10 * time.Second // how long a write waits for another process's
	maxReaders = 8
)

var writerPragmas = []string{
	"synchronous(FULL)",
	"secure_delete(ON)",
	// Each batch of an import rewrites the same index pages. These keep them in memory (32 MiB), and copy
	// them out of the log (256 MiB) once for several batches.
	"cache_size(-32768)",
	"wal_autocheckpoint(65536)",
}

// Store is a [store.Store] in a SQLite file. Each collection is a table.
type Store struct {
	readers *sql.DB
	writer  *sql.DB // one connection, so that writers queue here and not by polling the file's lock

	mu    sync.Mutex
	scrub *time.Timer // set while the write-ahead log may hold erased text
}

// Open opens the store at path, and creates it if there is none. It leaves any other file as it is.
func Open(ctx context.Context, path string) (*Store, error) {
	s, err := open(ctx, path)
	if err != nil {
		return nil, fmt.Errorf("cannot open the store %q: %w", path, err)
	}
	return s, nil
}

func open(ctx context.Context, path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := createPrivately(path); err != nil {
		return nil, err
	}
	s := &Store{}
	if s.readers, err = connect(path, maxReaders, "deferred"); err != nil {
		return nil, err
	}
	if s.writer, err = connect(path, 1, "immediate", writerPragmas...); err != nil {
		return nil, errors.Join(err, s.readers.Close())
	}
	if err := s.prepare(ctx, path); err != nil {
		return nil, errors.Join(explain(err), s.Close())
	}
	return s, nil
}

// createPrivately never opens an existing file: closing it would drop this process's locks on it.
func createPrivately(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a file")
	}
	if err := os.MkdirAll(filepath.Dir(path), privateFolder); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, privateFile)
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}

func connect(path string, connections int, lock string, pragmas ...string) (*sql.DB, error) {
	pragmas = append(pragmas, fmt.Sprintf("busy_timeout(%d)", lockWait.Milliseconds()))
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: url.Values{"_pragma": pragmas, "_txlock": {lock}}.Encode(),
	}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// prepare checks whose file it is before it writes anything, and then adds the tables that are missing.
func (s *Store) prepare(ctx context.Context, path string) error {
	var application, version, objects int
	err := s.writer.QueryRowContext(ctx, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &version, &objects)
	switch {
	case err != nil:
		return err
	case application == 0 && version == 0 && objects == 0:
		if err := os.Chmod(path, privateFile); err != nil {
			return err
		}
	case application != applicationID:
		return errors.New("it is another program's SQLite database")
	case version > formatVersion:
		return store.NewerFormat(version, formatVersion)
	}
	if err := s.useWriteAheadLog(ctx); err != nil {
		return err
	}
	_, err = s.writer.ExecContext(ctx, schema(objects == 0))
	return err
}

// useWriteAheadLog polls, because SQLite does not wait for the lock that a change of journal needs.
func (s *Store) useWriteAheadLog(ctx context.Context) error {
	deadline := time.Now().Add(lockWait)
	for {
		_, err := s.writer.ExecContext(ctx, `PRAGMA journal_mode = WAL`)
		if !isBusy(err) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// schema writes nothing to a store that is complete. The clock numbers every write of every table, so a
// version is never used twice and the order of versions is the order of commits.
func schema(fresh bool) string {
	var script strings.Builder
	for _, c := range store.Collections {
		fmt.Fprintf(&script, `
			CREATE TABLE IF NOT EXISTS %[1]q (
				slot INTEGER PRIMARY KEY, part TEXT NOT NULL, id TEXT NOT NULL,
				version INTEGER NOT NULL, checksum INTEGER NOT NULL, body BLOB NOT NULL, UNIQUE (part, id)) STRICT;
			CREATE INDEX IF NOT EXISTS "%[1]s by version" ON %[1]q (version);`, c)
	}
	if !fresh {
		return script.String()
	}
	return fmt.Sprintf(`BEGIN IMMEDIATE;
		PRAGMA application_id = %d;
		PRAGMA user_version = %d;
		CREATE TABLE IF NOT EXISTS _clock (slot INTEGER PRIMARY KEY, version INTEGER NOT NULL) STRICT;
		INSERT OR IGNORE INTO _clock VALUES (1, 0);
		%s
		COMMIT;`, applicationID, formatVersion, script.String())
}

// Close empties the write-ahead log if it has to, and releases the file.
func (s *Store) Close() error {
	if s.cancelScrub() {
		s.emptyLog()
	}
	return errors.Join(s.readers.Close(), s.writer.Close())
}
