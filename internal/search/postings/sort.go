package postings

import (
	"cmp"
	"math/bits"
	"slices"
)

// keyed is a value to be sorted by a key.
type keyed struct {
	key   key
	value uint64
}

// sorter sorts values by their keys, in memory that it uses again.
type sorter struct {
	added, ordered []keyed
	ends           []uint32 // of each bucket
}

// reset empties the sorter, and makes room for a number of values.
func (s *sorter) reset(size int) { s.added = slices.Grow(s.added[:0], size) }

func (s *sorter) add(k key, value uint64) { s.added = append(s.added, keyed{k, value}) }

// sorted returns the values by key, and those of one key as they were added. The keys are spread evenly over one of a
// number of shards, so counting by their highest bits leaves little to sort.
func (s *sorter) sorted(shards int) []keyed {
	buckets := len(s.added)/2 + 1
	bucketOf := func(k key) uint64 {
		bucket, _ := bits.Mul64(uint64(k)*uint64(shards), uint64(buckets))
		return bucket
	}
	ends := slices.Grow(s.ends[:0], buckets)[:buckets]
	ordered := slices.Grow(s.ordered[:0], len(s.added))[:len(s.added)]
	s.ends, s.ordered = ends, ordered
	clear(ends)
	for _, item := range s.added {
		ends[bucketOf(item.key)]++
	}
	var total uint32
	for bucket, count := range ends {
		ends[bucket], total = total, total+count
	}
	for _, item := range s.added {
		end := &ends[bucketOf(item.key)]
		ordered[*end] = item
		*end++
	}
	var start uint32
	for _, end := range ends {
		sortBucket(ordered[start:end])
		start = end
	}
	return ordered
}

// sortBucket is stable. Most buckets are short, or hold one key, and then insertion is quickest.
func sortBucket(bucket []keyed) {
	const mostMoves = 256
	moves := 0
	for i, item := range bucket {
		for ; i > 0 && bucket[i-1].key > item.key; i-- {
			bucket[i] = bucket[i-1]
			moves++
		}
		if bucket[i] = item; moves > mostMoves+len(bucket) {
			slices.SortStableFunc(bucket, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
			return
		}
	}
}
