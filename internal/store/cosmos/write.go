package cosmos

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/devglobe-mcp/devglobe/internal/background"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

const concurrentWrites = 16

// Create implements [store.Store].
func (s *Store) Create(ctx context.Context, c store.Collection, doc store.Document) error {
	doc.Version = ""
	return s.SwapMany(ctx, c, []store.Document{doc})
}

// Replace implements [store.Store].
func (s *Store) Replace(ctx context.Context, c store.Collection, doc store.Document) error {
	if doc.Version == "" {
		return store.ErrConflict
	}
	return s.SwapMany(ctx, c, []store.Document{doc})
}

// SwapMany implements [store.Store].
func (s *Store) SwapMany(ctx context.Context, c store.Collection, docs []store.Document) error {
	col, p := s.collection(c), patienceFor(len(docs))
	if c == store.Profiles || c == store.Requests {
		// The service would not notice the same login in another case or another partition.
		var fresh []store.Key
		for _, doc := range docs {
			if doc.Version == "" {
				fresh = append(fresh, doc.Key)
			}
		}
		taken, err := col.find(ctx, p, fresh...)
		if err != nil {
			return err
		}
		if len(taken) > 0 {
			return store.ErrConflict
		}
	}
	return inParallel(docs, func(doc store.Document) error {
		before, err := col.copiesIn(doc.Version)
		if err != nil {
			return err
		}
		return col.commit(ctx, p, doc, before)
	})
}

// PutMany implements [store.Store]. Each write is still conditional, as it keeps the fields that it finds.
func (s *Store) PutMany(ctx context.Context, c store.Collection, docs []store.Document) error {
	col, p := s.collection(c), patienceFor(len(docs))
	last := make(map[store.Key]store.Document, len(docs))
	for _, doc := range docs {
		last[doc.Key] = doc
	}
	keys := slices.Collect(maps.Keys(last))
	found, err := col.find(ctx, p, keys...)
	if err != nil {
		return err
	}
	return inParallel(keys, func(key store.Key) error {
		put := func(before copies) error { return col.commit(ctx, p, last[key], before) }
		if err := put(found[key]); !errors.Is(err, store.ErrConflict) {
			return err
		}
		return col.insist(ctx, p, key, put)
	})
}

// Delete implements [store.Store].
func (s *Store) Delete(ctx context.Context, c store.Collection, key store.Key) error {
	col := s.collection(c)
	return col.insist(ctx, prompt, key, func(all copies) error { return col.remove(ctx, prompt, all...) })
}

// insist acts on a document's copies, and reads them anew for as long as that meets a conflict.
func (col collection) insist(ctx context.Context, p patience, key store.Key, act func(copies) error) error {
	deadline := time.Now().Add(time.Duration(p))
	for pause := firstPause; time.Now().Before(deadline); pause = min(2*pause, maxPause) {
		found, err := col.find(ctx, p, key)
		if err != nil {
			return err
		}
		if err := act(found[key]); !errors.Is(err, store.ErrConflict) {
			return err
		}
		if err := background.Sleep(ctx, pause); err != nil {
			return err
		}
	}
	return fmt.Errorf("%w: the outcome of a write is unknown", store.ErrUnavailable)
}

// inParallel starts no more work after an error, and lets what has started finish, so that its outcome is known.
func inParallel[T any](values []T, work func(T) error) error {
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(concurrentWrites)
	for _, value := range values {
		if failed.Err() == nil {
			group.Go(func() error { return work(value) })
		}
	}
	return group.Wait()
}
