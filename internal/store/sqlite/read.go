package sqlite

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"strconv"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

// A page ends at whichever bound it reaches first.
const (
	pageDocuments = 1000
	pageBytes     = 8 << 20
)

// page is the result of one statement, and so of one short transaction.
type page struct {
	documents []store.Document
	lastSlot  int64
	full      bool
}

// read returns the documents that the clause selects.
func (s *Store) read(ctx context.Context, c store.Collection, bounded bool, clause string, args ...any) (p page, err error) {
	query := fmt.Sprintf(`SELECT slot, part, id, version, checksum, body FROM %q %s`, c, clause)
	rows, err := s.readers.QueryContext(ctx, query, args...)
	if err != nil {
		return page{}, explain(err)
	}
	defer rows.Close()
	for size := 0; !p.full && rows.Next(); {
		var doc store.Document
		var version, sum int64
		if rows.Scan(&p.lastSlot, &doc.Key.Partition, &doc.Key.ID, &version, &sum, &doc.Body) != nil || sum != checksum(doc.Body) {
			return page{}, cmp.Or(ctx.Err(), errDamaged)
		}
		doc.Version = store.Version(strconv.FormatInt(version, 10))
		p.documents = append(p.documents, doc)
		size += len(doc.Body)
		p.full = bounded && (len(p.documents) == pageDocuments || size >= pageBytes)
	}
	return p, explain(rows.Err())
}

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, c store.Collection, key store.Key) (store.Document, error) {
	p, err := s.read(ctx, c, false, `WHERE part = ? AND id = ?`, key.Partition, key.ID)
	if err != nil {
		return store.Document{}, err
	}
	if len(p.documents) == 0 {
		return store.Document{}, store.ErrNotFound
	}
	return p.documents[0], nil
}

// GetMany implements [store.Store].
func (s *Store) GetMany(ctx context.Context, c store.Collection, keys []store.Key) ([]store.Document, error) {
	byPartition := make(map[string][]string)
	for _, key := range keys {
		byPartition[key.Partition] = append(byPartition[key.Partition], key.ID)
	}
	wanted, err := json.Marshal(byPartition)
	if err != nil {
		return nil, err
	}
	p, err := s.read(ctx, c, false, fmt.Sprintf(`WHERE slot IN (
		SELECT slot FROM json_each(?) AS parts CROSS JOIN json_each(parts.value) AS ids
		CROSS JOIN %q AS k ON k.part = parts.key AND k.id = ids.value)`, c), string(wanted))
	return p.documents, err
}

// List implements [store.Store].
func (s *Store) List(ctx context.Context, c store.Collection, partition string) ([]store.Document, error) {
	p, err := s.read(ctx, c, false, `WHERE part = ?`, partition)
	return p.documents, err
}

// Scan implements [store.Store]. A document keeps its slot when it is rewritten, so paging by slot meets
// each once, and no transaction is open while the caller works.
func (s *Store) Scan(ctx context.Context, c store.Collection) iter.Seq2[store.Document, error] {
	return func(yield func(store.Document, error) bool) {
		for p := (page{full: true}); p.full; {
			var err error
			if p, err = s.read(ctx, c, true, `WHERE slot > ? ORDER BY slot`, p.lastSlot); err != nil {
				yield(store.Document{}, err)
				return
			}
			for _, doc := range p.documents {
				if !yield(doc, nil) {
					return
				}
			}
		}
	}
}

// Mark implements [store.Store].
func (s *Store) Mark(ctx context.Context, _ store.Collection) (store.Mark, error) {
	var version string
	err := s.readers.QueryRowContext(ctx, `SELECT version FROM _clock`).Scan(&version)
	return store.Mark(version), explain(err)
}

// Changes implements [store.Store].
func (s *Store) Changes(ctx context.Context, c store.Collection, since store.Mark) (store.Changes, error) {
	version, err := strconv.ParseInt(string(since), 10, 64)
	if err != nil {
		return store.Changes{}, errors.New("the mark is not one of this store")
	}
	p, err := s.read(ctx, c, true, `WHERE version > ? ORDER BY version`, version)
	if err != nil {
		return store.Changes{}, err
	}
	changes := store.Changes{Documents: p.documents, Next: since, More: p.full}
	if n := len(p.documents); n > 0 {
		changes.Next = store.Mark(p.documents[n-1].Version)
	}
	return changes, nil
}
