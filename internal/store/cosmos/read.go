package cosmos

import (
	"context"
	"hash/maphash"
	"iter"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

const (
	keysPerQuery = 250
	// maxPointReads is how many documents are read one by one, where a query would visit every partition.
	maxPointReads = 4
)

// Get implements [store.Store].
func (s *Store) Get(ctx context.Context, c store.Collection, key store.Key) (store.Document, error) {
	docs, err := s.GetMany(ctx, c, []store.Key{key})
	if err != nil {
		return store.Document{}, err
	}
	if len(docs) == 0 {
		return store.Document{}, store.ErrNotFound
	}
	return docs[0], nil
}

// GetMany implements [store.Store].
func (s *Store) GetMany(ctx context.Context, c store.Collection, keys []store.Key) ([]store.Document, error) {
	col := s.collection(c)
	if c == store.Profiles && len(keys) <= maxPointReads {
		found, err := findEach(keys, func(key store.Key) (copies, error) { return s.findProfile(ctx, key) })
		return col.documents(found), err
	}
	found, err := col.find(ctx, retryWindowFor(len(keys)), keys...)
	return col.documents(found), err
}

// List implements [store.Store].
func (s *Store) List(ctx context.Context, c store.Collection, partition string) ([]store.Document, error) {
	col := s.collection(c)
	found := make(map[store.Key]copies)
	err := col.collect(ctx, interactive, col.inPartition(partition), found, func(key store.Key) bool { return key.Partition == partition })
	return col.documents(found), err
}

// find returns the copies of those documents that exist.
func (col collection) find(ctx context.Context, window retryWindow, keys ...store.Key) (map[store.Key]copies, error) {
	if state, ok := col.layout.(stateLayout); ok && len(keys) <= maxPointReads {
		return findEach(keys, func(key store.Key) (copies, error) { return col.read(ctx, window, addressByID(state.id(key))) })
	}
	found := make(map[store.Key]copies, len(keys))
	for some := range slices.Chunk(keys, keysPerQuery) {
		wanted := func(key store.Key) bool { return slices.Contains(some, key) }
		if err := col.collect(ctx, window, col.withKeys(some), found, wanted); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func findEach(keys []store.Key, find func(store.Key) (copies, error)) (map[store.Key]copies, error) {
	found := make(map[store.Key]copies, len(keys))
	for _, key := range keys {
		all, err := find(key)
		if err != nil {
			return nil, err
		}
		if len(all) > 0 {
			found[key] = all
		}
	}
	return found, nil
}

func (col collection) collect(ctx context.Context, window retryWindow, f filter, found map[store.Key]copies, wanted func(store.Key) bool) error {
	for it, err := range col.query(ctx, window, "*", f) {
		if err != nil {
			clear(found)
			return err
		}
		if key := col.keyOf(it.fields); wanted(key) {
			// Two queries may both ask for a key.
			others := slices.DeleteFunc(found[key], func(other item) bool { return other.address == it.address })
			found[key] = append(others, it)
		}
	}
	return nil
}

func (col collection) documents(found map[store.Key]copies) (docs []store.Document) {
	for key, all := range found {
		if body, ok := col.body(all.current()); ok {
			docs = append(docs, store.Document{Key: key, Version: all.version(), Body: body})
		}
	}
	return docs
}

// Scan implements [store.Store]. The copies of a profile are in different partitions and cannot be sorted
// together, so a first pass over the logins finds who has several. That takes 9 bytes a profile.
func (s *Store) Scan(ctx context.Context, c store.Collection) iter.Seq2[store.Document, error] {
	col := s.collection(c)
	return func(yield func(store.Document, error) bool) {
		var count keyCounts
		var err error
		if c == store.Profiles {
			count, err = col.countKeys(ctx)
		}
		if err == nil {
			err = s.scan(ctx, col, count, func(doc store.Document) bool { return yield(doc, nil) })
		}
		if err != nil {
			yield(store.Document{}, err)
		}
	}
}

func (s *Store) scan(ctx context.Context, col collection, count keyCounts, yield func(store.Document) bool) error {
	for it, err := range col.query(ctx, bulk, "*", col.everything()) {
		if err != nil {
			return err
		}
		key := col.keyOf(it.fields)
		first, several := count.visit(key)
		if !first {
			continue
		}
		found := map[store.Key]copies{key: {it}}
		if several {
			if found, err = col.find(ctx, bulk, key); err != nil {
				return err
			}
			if err := s.forgetAmbiguousAddresses(ctx, found); err != nil {
				return err
			}
		}
		for _, doc := range col.documents(found) {
			if !yield(doc) {
				return nil
			}
		}
	}
	return nil
}

// keyCounts has a hash of the key of every item, in order, and notes which a scan has met.
type keyCounts struct {
	hashes []uint64
	met    []bool
}

var keySeed = maphash.MakeSeed()

func (col collection) countKeys(ctx context.Context) (keyCounts, error) {
	var hashes []uint64
	for it, err := range col.query(ctx, bulk, col.keyColumns(), col.everything()) {
		if err != nil {
			return keyCounts{}, err
		}
		hashes = append(hashes, maphash.Comparable(keySeed, col.keyOf(it.fields)))
	}
	slices.Sort(hashes)
	return keyCounts{hashes, make([]bool, len(hashes))}, nil
}

func (c keyCounts) visit(key store.Key) (first, several bool) {
	i, counted := slices.BinarySearch(c.hashes, maphash.Comparable(keySeed, key))
	if !counted {
		return true, false
	}
	first, c.met[i] = !c.met[i], true
	return first, i+1 < len(c.hashes) && c.hashes[i+1] == c.hashes[i]
}
