package store

import (
	"context"
	"maps"
	"slices"
)

// DeleteAll deletes the documents.
func DeleteAll(ctx context.Context, s Store, c Collection, docs []Document) error {
	for _, doc := range docs {
		if err := s.Delete(ctx, c, doc.Key); err != nil {
			return err
		}
	}
	return nil
}

// Clear deletes every document of a collection.
func Clear(ctx context.Context, s Store, c Collection) error {
	for doc, err := range s.Scan(ctx, c) {
		if err != nil {
			return err
		}
		if err := s.Delete(ctx, c, doc.Key); err != nil {
			return err
		}
	}
	return nil
}

// Overlay writes the documents of a collection over those of another store. Where the target has one
// already, it stays if keep, which may be nil, says so.
func Overlay(ctx context.Context, from, to Store, c Collection, keep func(target, source Document) bool) error {
	batch := make(map[Key]Document)
	flush := func() error {
		if len(batch) == 0 {
			return nil
		}
		defer clear(batch)
		targets, err := to.GetMany(ctx, c, slices.Collect(maps.Keys(batch)))
		if err != nil {
			return err
		}
		for _, target := range targets {
			if keep != nil && keep(target, batch[target.Key]) {
				delete(batch, target.Key)
			}
		}
		return to.PutMany(ctx, c, slices.Collect(maps.Values(batch)))
	}
	for doc, err := range from.Scan(ctx, c) {
		if err != nil {
			return err
		}
		if batch[doc.Key] = doc; len(batch) == copyBatch {
			if err := flush(); err != nil {
				return err
			}
		}
	}
	return flush()
}
