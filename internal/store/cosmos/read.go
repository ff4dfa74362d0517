package cosmos

import (
	"context"
	"hash/maphash"
	"iter"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

const keysPerQuery = 250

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
	found, err := col.find(ctx, patienceFor(len(keys)), keys...)
	return col.documents(found), err
}

// List implements [store.Store].
func (s *Store) List(ctx context.Context, c store.Collection, partition string) ([]store.Document, error) {
	col := s.collection(c)
	found := make(map[store.Key]copies)
	err := col.gather(ctx, prompt, col.inPartition(partition), found, func(key store.Key) bool { return key.Partition == partition })
	return col.documents(found), err
}

// find returns the copies of those documents that exist.
func (col collection) find(ctx context.Context, p patience, keys ...store.Key) (map[store.Key]copies, error) {
	found := make(map[store.Key]copies, len(keys))
	for some := range slices.Chunk(keys, keysPerQuery) {
		wanted := func(key store.Key) bool { return slices.Contains(some, key) }
		if err := col.gather(ctx, p, col.withKeys(some), found, wanted); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (col collection) gather(ctx context.Context, p patience, f filter, found map[store.Key]copies, wanted func(store.Key) bool) error {
	for it, err := range col.query(ctx, p, "*", f) {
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
		var count census
		var err error
		if c == store.Profiles {
			count, err = col.takeCensus(ctx)
		}
		if err == nil {
			err = col.scan(ctx, count, func(doc store.Document) bool { return yield(doc, nil) })
		}
		if err != nil {
			yield(store.Document{}, err)
		}
	}
}

func (col collection) scan(ctx context.Context, count census, yield func(store.Document) bool) error {
	for it, err := range col.query(ctx, patient, "*", col.everything()) {
		if err != nil {
			return err
		}
		key := col.keyOf(it.fields)
		first, several := count.meet(key)
		if !first {
			continue
		}
		found := map[store.Key]copies{key: {it}}
		if several {
			if found, err = col.find(ctx, patient, key); err != nil {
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

// census has a hash of the key of every item, in order, and notes which a scan has met.
type census struct {
	hashes []uint64
	met    []bool
}

var censusSeed = maphash.MakeSeed()

func (col collection) takeCensus(ctx context.Context) (census, error) {
	var hashes []uint64
	for it, err := range col.query(ctx, patient, col.keyColumns(), col.everything()) {
		if err != nil {
			return census{}, err
		}
		hashes = append(hashes, maphash.Comparable(censusSeed, col.keyOf(it.fields)))
	}
	slices.Sort(hashes)
	return census{hashes, make([]bool, len(hashes))}, nil
}

func (c census) meet(key store.Key) (first, several bool) {
	i, counted := slices.BinarySearch(c.hashes, maphash.Comparable(censusSeed, key))
	if !counted {
		return true, false
	}
	first, c.met[i] = !c.met[i], true
	return first, i+1 < len(c.hashes) && c.hashes[i+1] == c.hashes[i]
}
