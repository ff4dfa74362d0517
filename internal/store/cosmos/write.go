package cosmos

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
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
	col, window := s.collection(c), retryWindowFor(len(docs))
	if c == store.Profiles || c == store.Requests {
		// The service would not notice the same login in another case or another partition.
		var fresh []store.Key
		for _, doc := range docs {
			if doc.Version == "" {
				fresh = append(fresh, doc.Key)
			}
		}
		taken, err := col.find(ctx, window, fresh...)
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
		return col.commit(ctx, window, doc, before)
	})
}

// PutMany implements [store.Store]. Each write is still conditional, as it keeps the fields that it finds.
func (s *Store) PutMany(ctx context.Context, c store.Collection, docs []store.Document) error {
	col, window := s.collection(c), retryWindowFor(len(docs))
	last := make(map[store.Key]store.Document, len(docs))
	for _, doc := range docs {
		last[doc.Key] = doc
	}
	keys := slices.Collect(maps.Keys(last))
	found, err := col.find(ctx, window, keys...)
	if err != nil {
		return err
	}
	return inParallel(keys, func(key store.Key) error {
		put := func(before copies) error { return col.commit(ctx, window, last[key], before) }
		if err := put(found[key]); !errors.Is(err, store.ErrConflict) {
			return err
		}
		return col.retryOnConflict(ctx, window, key, put)
	})
}

// Delete implements [store.Store].
func (s *Store) Delete(ctx context.Context, c store.Collection, key store.Key) error {
	if c == store.Profiles {
		return s.deleteProfile(ctx, key)
	}
	return s.collection(c).delete(ctx, key)
}

// deleteProfile deletes the contact first: once the profile is gone, nothing would lead back here.
func (s *Store) deleteProfile(ctx context.Context, key store.Key) error {
	if s.contacts != nil {
		if _, _, err := s.contacts.send(ctx, interactive, addressByID(key.ID), unconditionalDeletion); err != nil && statusOf(err) != http.StatusNotFound {
			return err
		}
	}
	if err := s.collection(store.Profiles).delete(ctx, key); err != nil {
		return err
	}
	return s.Delete(ctx, addresses, key)
}

func (col collection) delete(ctx context.Context, key store.Key) error {
	return col.retryOnConflict(ctx, interactive, key, func(all copies) error { return col.remove(ctx, interactive, all...) })
}

// retryOnConflict acts on a document's copies, and reads them anew for as long as that meets a conflict.
func (col collection) retryOnConflict(ctx context.Context, window retryWindow, key store.Key, act func(copies) error) error {
	deadline := time.Now().Add(time.Duration(window))
	for pause := firstPause; time.Now().Before(deadline); pause = min(2*pause, maxPause) {
		found, err := col.find(ctx, window, key)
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
