package postings

import (
	"math"
	"math/bits"
	"slices"
	"sync"
)

// Dropped stands for the new id of someone whom a merge leaves out.
const Dropped = math.MaxUint32

// Source is a table to merge, with the id that each of its ids becomes.
type Source struct {
	Table  *Table
	NewIDs []uint32
}

// Merge joins tables into one whose ids are below size. The table can be used at once: each shard is merged when it
// is first read, or by [Table.Finish], and then lets go of its sources' shards. So if the caller lets go of the
// sources first, the index is never in memory twice.
func Merge(sources []Source, size int) *Table {
	entries := 0
	for _, source := range sources {
		kept := len(source.NewIDs)
		for _, id := range source.NewIDs {
			if id == Dropped {
				kept--
			}
		}
		entries += source.Table.entries * kept / max(len(source.NewIDs), 1)
	}
	merged := newTable(entries)
	span := key(math.MaxUint64) >> bits.TrailingZeros(uint(len(merged.shards)))
	for i, s := range merged.shards {
		first := key(i) * (span + 1)
		s.pending = &pendingMerge{first: first, last: first + span, shards: len(merged.shards), size: size}
		for _, source := range sources {
			from := source.Table
			for _, part := range from.shards[from.shardOf(first) : from.shardOf(first+span)+1] {
				s.pending.sources = append(s.pending.sources, sourceShard{part, source.NewIDs})
			}
		}
	}
	return merged
}

// Finish merges the shards that nobody has read yet, on a number of goroutines.
func (t *Table) Finish(workers int) {
	finish := func(first int) {
		for i := first; i < len(t.shards); i += workers {
			t.shards[i].runs()
		}
	}
	var others sync.WaitGroup
	for first := 1; first < workers; first++ {
		others.Go(func() { finish(first) })
	}
	finish(0)
	others.Wait()
}

// pendingMerge is how to make the shard for a range of keys.
type pendingMerge struct {
	first, last key
	shards      int // in the table
	size        int
	sources     []sourceShard
}

type sourceShard struct {
	*shard
	newIDs []uint32
}

func (m *pendingMerge) writeTo(s *shard) {
	w := writerPool.Get().(*shardWriter)
	defer writerPool.Put(w)
	w.sorter.reset(0)
	var runs []sourceRun
	for _, source := range m.sources {
		for _, r := range source.runs() {
			for at, _ := slices.BinarySearch(r.keys, m.first); at < len(r.keys) && r.keys[at] <= m.last; at++ {
				w.sorter.add(r.keys[at], uint64(len(runs))<<32|uint64(at))
			}
			runs = append(runs, sourceRun{r, source.newIDs})
		}
	}
	lists := w.sorter.sorted(m.shards)
	for i, list := range lists {
		w.list = runs[list.value>>32].appendRenumbered(w.list, int(uint32(list.value)))
		if i+1 == len(lists) || lists[i+1].key != list.key {
			w.closeList(list.key, m.size)
		}
	}
	w.moveTo(s)
}

type sourceRun struct {
	*run
	newIDs []uint32
}

// appendRenumbered appends the entries of the run's i-th list.
func (r sourceRun) appendRenumbered(entries []Entry, i int) []Entry {
	list := r.list(i)
	notes := list.allNotes()
	for old, weight := range list.All() {
		if id := r.newIDs[old]; id != Dropped {
			entries = append(entries, NewEntry(id, weight, notes[0]))
		}
		notes = notes[1:]
	}
	return entries
}
