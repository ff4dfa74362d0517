package sqlite

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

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

// write stores the documents in one transaction, unless a bulk write has to let small ones go first.
func (s *Store) write(ctx context.Context, c store.Collection, docs []store.Document, statementFor func(store.Document) string) error {
	bulk := len(docs) > smallWrite
	if !bulk {
		defer s.priority.request()()
	}
	for len(docs) > 0 {
		if bulk {
			s.priority.yield(ctx)
		}
		err := s.transact(ctx, func(tx *sql.Tx) error {
			written, err := s.writeSome(tx, c, docs, statementFor)
			docs = docs[written:]
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// writeSome writes documents until a small write is waiting, and returns how many it wrote.
func (s *Store) writeSome(tx *sql.Tx, c store.Collection, docs []store.Document, statementFor func(store.Document) string) (written int, err error) {
	var version int64
	if err := tx.QueryRow(`UPDATE _clock SET version = version + ?1 RETURNING version - ?1`, len(docs)).Scan(&version); err != nil {
		return 0, err
	}
	prepared := make(map[string]*sql.Stmt) // the end of the transaction closes them
	for _, doc := range docs {
		statement := statementFor(doc)
		if prepared[statement] == nil {
			if prepared[statement], err = tx.Prepare(fmt.Sprintf(statement, c)); err != nil {
				return 0, err
			}
		}
		version++
		args := []any{doc.Key.Partition, doc.Key.ID, version, doc.Body, checksum(doc.Body)}
		if statement == replace {
			args = append(args, string(doc.Version))
		}
		if err := changedOne(prepared[statement].Exec(args...)); err != nil {
			return 0, err
		}
		if written++; written%yieldEvery == 0 && s.priority.requested() {
			break
		}
	}
	if prepared[put] != nil || prepared[replace] != nil {
		s.scrubSoon()
	}
	return written, nil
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
	defer s.priority.request()()
	defer s.scrubSoon()
	return s.transact(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(fmt.Sprintf(`DELETE FROM %q WHERE part = ? AND id = ?`, c), key.Partition, key.ID)
		return err
	})
}

// transact runs write in a transaction. It succeeds only if the result is in the file that the path names.
func (s *Store) transact(ctx context.Context, write func(*sql.Tx) error) error {
	if err := s.file.check(); err != nil {
		return err
	}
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
	if err := write(tx); err != nil {
		return explain(err)
	}
	if err := tx.Commit(); err != nil {
		return explain(err)
	}
	return s.file.check()
}
