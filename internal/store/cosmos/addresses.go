package cosmos

import (
	"context"
	"errors"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

// addresses says where each profile that has been looked up is, by lower-case login. A login does not give
// the item's id or partition, so without an address it takes a query of every partition. An address is
// only a hint: one that is missing or wrong costs that query.
const addresses store.Collection = "_addresses"

type storedAddress struct {
	ID        string    `json:"id"`
	Partition partition `json:"partition"`
}

// findProfile returns the copies of a profile, by two point reads if it is known to have only one.
func (s *Store) findProfile(ctx context.Context, key store.Key) (copies, error) {
	col := s.collection(store.Profiles)
	known, err := store.Read[storedAddress](ctx, s, addresses, key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	hasAddress := err == nil
	if hasAddress {
		all, err := col.read(ctx, interactive, address{known.ID, known.Partition})
		if err != nil || isSoleCopy(all) && col.keyOf(all[0].fields) == key {
			return all, err
		}
	}
	found, err := col.find(ctx, interactive, key)
	if err != nil {
		return nil, err
	}
	// The read has its answer, so a failure to keep the hint does not fail it.
	if isSoleCopy(found[key]) {
		_ = s.rememberAddress(ctx, key, found[key][0].address)
	} else if hasAddress {
		_ = s.Delete(ctx, addresses, key)
	}
	return found[key], nil
}

// isSoleCopy is false for an item that is moving, as the copy at its new address may exist already.
func isSoleCopy(all copies) bool { return len(all) == 1 && all[0].stamp.Moving == nil }

func (s *Store) rememberAddress(ctx context.Context, key store.Key, at address) error {
	doc := store.Document{Key: key, Body: encode(storedAddress{at.id, at.partition})}
	if err := s.PutMany(ctx, addresses, []store.Document{doc}); err != nil {
		return err
	}
	// An address holds a login and perhaps a location, so it must not outlive a removal that raced with it.
	if still, err := s.profiles.read(ctx, interactive, at); err != nil || len(still) > 0 {
		return err
	}
	return s.Delete(ctx, addresses, key)
}

// forgetAmbiguousAddresses makes lookups see every copy of a profile that another program has stored twice.
func (s *Store) forgetAmbiguousAddresses(ctx context.Context, profiles map[store.Key]copies) error {
	for key, all := range profiles {
		if len(all) > 1 {
			if err := s.Delete(ctx, addresses, key); err != nil {
				return err
			}
		}
	}
	return nil
}
