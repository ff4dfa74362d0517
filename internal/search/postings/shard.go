package postings

import (
	"slices"
	"sync"
)

// shard holds the terms of one range of keys.
type shard struct {
	// Most terms belong to one person, and need no start of a list.
	single, multiple run

	mergeOnce sync.Once
	pending   *pendingMerge // nil once it is carried out
}

// runs carries out the shard's merge, if that is still to do.
func (s *shard) runs() [2]*run {
	s.mergeOnce.Do(func() {
		if s.pending != nil {
			s.pending.writeTo(s)
			s.pending = nil
		}
	})
	return [...]*run{&s.multiple, &s.single}
}

// run is a sorted array of keys with their lists.
type run struct {
	keys    []key
	starts  []uint32 // the list of keys[i] is entries[starts[i]:starts[i+1]]; nil when each has one entry
	entries []Entry
	common  map[key]*bitmap // the lists whose stretch of entries is empty
}

func (r *run) list(i int) List {
	switch {
	case r.starts == nil:
		return List{entries: r.entries[i : i+1]}
	case r.starts[i] == r.starts[i+1]:
		return List{bitmap: r.common[r.keys[i]]}
	}
	return List{entries: r.entries[r.starts[i]:r.starts[i+1]]}
}

// A term is common when one id in commonShare has it, and at least fewestCommon.
const (
	commonShare  = 32
	fewestCommon = 16
)

// shardWriter gathers the lists of a shard in the order of their keys, in memory that it uses again.
type shardWriter struct {
	list             []Entry // the one being written, in any order
	single, multiple run
}

var writerPool = sync.Pool{New: func() any { return &shardWriter{} }}

// closeList files the current list under a key, in a table whose ids are below size.
func (w *shardWriter) closeList(k key, size int) {
	switch r := &w.multiple; {
	case len(w.list) == 1:
		w.single.keys, w.single.entries = append(w.single.keys, k), append(w.single.entries, w.list[0])
	case len(w.list) >= max(size/commonShare, fewestCommon):
		if r.common == nil {
			r.common = map[key]*bitmap{}
		}
		r.keys, r.starts, r.common[k] = append(r.keys, k), append(r.starts, uint32(len(r.entries))), newBitmap(w.list, size)
	case len(w.list) > 1:
		slices.Sort(w.list)
		r.keys, r.starts, r.entries = append(r.keys, k), append(r.starts, uint32(len(r.entries))), append(r.entries, w.list...)
	}
	w.list = w.list[:0]
}

// moveTo gives a shard the lists so far, in arrays of just their size.
func (w *shardWriter) moveTo(s *shard) {
	w.multiple.starts = append(w.multiple.starts, uint32(len(w.multiple.entries)))
	s.single, s.multiple = w.single.take(), w.multiple.take()
}

func (r *run) take() run {
	taken := run{slices.Clone(r.keys), slices.Clone(r.starts), slices.Clone(r.entries), r.common}
	*r = run{keys: r.keys[:0], starts: r.starts[:0], entries: r.entries[:0]}
	return taken
}
