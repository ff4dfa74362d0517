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

// Create implements [store.Store].
func (s *Store) Create(ctx context.Context, c store.Collection, doc store.Document) error {
	return s.writeIf(ctx, c, doc, `INSERT INTO %q (part, id, version, body) VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING`)
}

// Replace implements [store.Store].
func (s *Store) Replace(ctx context.Context, c store.Collection, doc store.Document) error {
	defer s.scrubSoon()
	return s.writeIf(ctx, c, doc, `UPDATE %q SET version = ?3, body = ?4 WHERE part = ?1 AND id = ?2 AND version = ?5`, string(doc.Version))
}

// writeIf runs a statement that changes one row or none, and reports none as a conflict.
func (s *Store) writeIf(ctx context.Context, c store.Collection, doc store.Document, statement string, more ...any) error {
	return s.transact(ctx, 1, func(tx *sql.Tx, version int64) error {
		args := append([]any{doc.Key.Partition, doc.Key.ID, version, doc.Body}, more...)
		result, err := tx.Exec(fmt.Sprintf(statement, c), args...)
		if err != nil {
			return err
		}
		changed, err := result.RowsAffected()
		if err == nil && changed == 0 {
			return store.ErrConflict
		}
		return err
	})
}

// PutMany implements [store.Store].
func (s *Store) PutMany(ctx context.Context, c store.Collection, docs []store.Document) error {
	if len(docs) == 0 {
		return nil
	}
	defer s.scrubSoon()
	return s.transact(ctx, len(docs), func(tx *sql.Tx, first int64) error {
		put, err := tx.Prepare(fmt.Sprintf(`INSERT INTO %q (part, id, version, body) VALUES (?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET version = excluded.version, body = excluded.body`, c))
		if err != nil {
			return err
		}
		defer put.Close()
		for i, doc := range docs {
			if _, err := put.Exec(doc.Key.Partition, doc.Key.ID, first+int64(i), doc.Body); err != nil {
				return err
			}
		}
		return nil
	})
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
	var pages, moved int
	err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &pages, &moved)
	return blocked || isBusy(err)
}
