package postings

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSorterIsStableHoweverKeysAreSpread(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var s sorter
	for _, c := range []struct {
		name   string
		shards int
		draw   func() uint64
	}{
		{"even", 1, random.Uint64},
		{"in one shard", 8, func() uint64 { return 5<<61 | random.Uint64()>>3 }},
		{"a few that share a bucket", 1, func() uint64 { return random.Uint64N(3) }},
	} {
		for _, size := range []int{5000, 0, 1, 40} {
			s.reset(0)
			for i := range size {
				s.add(key(c.draw()), uint64(i))
			}
			want := slices.Clone(s.added)
			slices.SortStableFunc(want, func(a, b keyed) int { return cmp.Compare(a.key, b.key) })
			if !slices.Equal(s.sorted(c.shards), want) {
				t.Errorf("%s: %d values are out of order", c.name, size)
			}
		}
	}
}
