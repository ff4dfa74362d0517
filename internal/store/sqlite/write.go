package sqlite

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

// scrubDelay lets one emptying of the write-ahead log serve a run of erasures.
const scrubDelay = time.Second

// The statements that write one document. Each changes one row, or none when its condition fails.
const (
	insert  = `INSERT INTO %q (part, id, version, body, checksum) VALUES (?1, ?2, ?3, ?4, ?5) `
	create  = insert + `ON CONFLICT DO NOTHING`
	put     = insert + `ON CONFLICT DO UPDATE SET version = ?3, body = ?4, checksum = ?5`
	replace = `UPDATE %q SET version = ?3, body = ?4, checksum = ?5 WHERE part = ?1 AND id = ?2 AND version = ?6`
)

// Create implements [store.Store].
func (s *Store) Create(ctx context.Context, c store.Collection, doc store.Document) error {
	return s.write(ctx, c, []store.Document{doc}, func(store.Document) string { return create })
}

// Replace implements [store.Store].
func (s *Store) Replace(ctx context.Context, c store.Collection, doc store.Document) error {
	return s.write(ctx, c, []store.Document{doc}, func(store.Document) string { return replace })
}

// PutMany implements [store.Store].
func (s *Store) PutMany(ctx context.Context, c store.Collection, docs []store.Document) error {
	return s.write(ctx, c, docs, func(store.Document) string { return put })
}

// SwapMany implements [store.Store].
func (s *Store) SwapMany(ctx context.Context, c store.Collection, docs []store.Document) error {
	return s.write(ctx, c, docs, func(doc store.Document) string {
		if doc.Version == "" {
			return create
		}
		return replace
	})
}

// write stores all of the documents or none.
func (s *Store) write(ctx context.Context, c store.Collection, docs []store.Document, statementFor func(store.Document) string) error {
	if len(docs) == 0 {
		return nil
	}
	return s.transact(ctx, len(docs), func(tx *sql.Tx, firstVersion int64) (err error) {
		prepared := make(map[string]*sql.Stmt) // the end of the transaction closes them
		for i, doc := range docs {
			statement := statementFor(doc)
			if prepared[statement] == nil {
				if prepared[statement], err = tx.Prepare(fmt.Sprintf(statement, c)); err != nil {
					return err
				}
			}
			args := []any{doc.Key.Partition, doc.Key.ID, firstVersion + int64(i), doc.Body, checksum(doc.Body)}
			if statement == replace {
				args = append(args, string(doc.Version))
			}
			if err := changedOne(prepared[statement].Exec(args...)); err != nil {
				return err
			}
		}
		if prepared[put] != nil || prepared[replace] != nil {
			s.scrubSoon()
		}
		return nil
	})
}

func changedOne(result sql.Result, err error) error {
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	if err == nil && changed == 0 {
		return store.ErrConflict
	}
	return err
}

// Delete implements [store.Store].
func (s *Store) Delete(ctx context.Context, c store.Collection, key store.Key) error {
	defer s.scrubSoon()
	_, err := s.writer.ExecContext(ctx, fmt.Sprintf(`DELETE FROM %q WHERE part = ? AND id = ?`, c), key.Partition, key.ID)
	return explain(err)
}

// transact runs write in a transaction, and gives it the first of that many new versions.
func (s *Store) transact(ctx context.Context, versions int, write func(tx *sql.Tx, first int64) error) error {
	conn, err := s.writer.Conn(ctx)
	if err != nil {
		return explain(err)
	}
	defer conn.Close()
	// Once begun, a write is finished: it is short, and its outcome is then certain.
	tx, err := conn.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return explain(err)
	}
	defer func() { _ = tx.Rollback() }()
	var last int64
	if err := tx.QueryRow(`UPDATE _clock SET version = version + ? RETURNING version`, versions).Scan(&last); err != nil {
		return explain(err)
	}
	if err := write(tx, last-int64(versions)+1); err != nil {
		return explain(err)
	}
	return explain(tx.Commit())
}

// scrubSoon finishes an erasure: secure_delete zeroes the text in the file, but older copies of its page
// stay in the write-ahead log until that is emptied.
func (s *Store) scrubSoon() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.scrub == nil {
		s.scrub = time.AfterFunc(scrubDelay, func() {
			if s.cancelScrub() && s.emptyLog() {
				s.scrubSoon()
			}
		})
	}
}

func (s *Store) cancelScrub() (wasDue bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.scrub == nil {
		return false
	}
	s.scrub.Stop()
	s.scrub = nil
	return true
}

// emptyLog reports whether a reader was in the way. It hardly waits for one, as writers wait meanwhile:
// a backup may read for minutes. Any other failure will meet the next write too, and is reported there.
func (s *Store) emptyLog() (blocked bool) {
	ctx := context.Background()
	conn, err := s.writer.Conn(ctx)
	if err != nil {
		return false
	}
	defer conn.Close()
	waitUpTo := func(d time.Duration) {
		_, _ = conn.ExecContext(ctx, fmt.Sprintf(`PRAGMA busy_timeout = %d`, d.Milliseconds()))
	}
	waitUpTo(50 * time.Millisecond)
	defer waitUpTo(lockWait)
	// A server's writes come in bursts, and it has better uses for the memory in between.
	defer func() { _, _ = conn.ExecContext(ctx, `PRAGMA shrink_memory`) }()
	var pages, moved int
	err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &pages, &moved)
	return blocked || isBusy(err)
}
