package postings

import (
	"container/heap"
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
		s.pending = &pendingMerge{first: first, last: first + span, size: size}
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
	size        int
	sources     []sourceShard
}

type sourceShard struct {
	*shard
	newIDs []uint32
}

func (m *pendingMerge) writeTo(s *shard) {
	var queue cursors
	for _, source := range m.sources {
		for _, r := range source.runs() {
			if at, _ := slices.BinarySearch(r.keys, m.first); at < len(r.keys) {
				queue = append(queue, cursor{r.keys[at], r, at, source.newIDs})
			}
		}
	}
	heap.Init(&queue)
	w := writerPool.Get().(*shardWriter)
	defer writerPool.Put(w)
	for len(queue) > 0 && queue[0].key <= m.last {
		k := queue[0].key
		for len(queue) > 0 && queue[0].key == k {
			w.list = queue[0].appendRenumbered(w.list)
			queue.advance()
		}
		w.closeList(k, m.size)
	}
	w.moveTo(s)
}

// cursor walks the keys of one run.
type cursor struct {
	key    key
	run    *run
	at     int
	newIDs []uint32
}

func (c *cursor) appendRenumbered(entries []Entry) []Entry {
	list := c.run.list(c.at)
	notes := list.allNotes()
	for old, weight := range list.All() {
		if id := c.newIDs[old]; id != Dropped {
			entries = append(entries, NewEntry(id, weight, notes[0]))
		}
		notes = notes[1:]
	}
	return entries
}

// cursors is a heap with the lowest key on top.
type cursors []cursor

func (q *cursors) advance() {
	top := &(*q)[0]
	if top.at++; top.at < len(top.run.keys) {
		top.key = top.run.keys[top.at]
		heap.Fix(q, 0)
	} else {
		heap.Pop(q)
	}
}

func (q *cursors) Len() int           { return len(*q) }
func (q *cursors) Less(i, j int) bool { return (*q)[i].key < (*q)[j].key }
func (q *cursors) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *cursors) Push(c any)         { *q = append(*q, c.(cursor)) }

func (q *cursors) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
