// Package postings is an immutable inverted index: for each term, who has it and with what weight.
// It is made of flat arrays, so that it is small and the garbage collector has little to trace.
package postings

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
)

// Term is the hash of something to search for. At 64 bits, the text need not be kept.
type Term uint64

// key is a term with its bits mixed, so that even terms that are small numbers spread evenly over the shards.
type key uint64

const (
	mixer   = 0x9e3779b97f4a7c15
	unmixer = 0xf1de83e19937733d // its inverse, modulo 2⁶⁴
)

func (t Term) key() key  { return key(t * mixer) }
func (k key) term() Term { return Term(k * unmixer) }

// Weight is a strength of evidence, from 1 upwards. 0 means none.
type Weight uint8

// MaxIDs is how many people a table can hold.
const MaxIDs = 1 << 24

// Note is a byte that the caller keeps with a weight.
type Note uint8

// Entry is an id with a weight and a note. Entries sort by id.
type Entry uint64

// NewEntry makes an entry from an id below [MaxIDs].
func NewEntry(id uint32, weight Weight, note Note) Entry {
	return Entry(id)<<16 | Entry(weight)<<8 | Entry(note)
}

func (e Entry) holder() holder { return holder(e >> 8) }
func (e Entry) note() Note     { return Note(e) }

// holder is an entry without its note, which is stored apart as it is seldom read.
type holder uint32

func (h holder) id() uint32     { return uint32(h >> 8) }
func (h holder) weight() Weight { return Weight(h) }

// Table maps terms to lists. It is safe for concurrent use.
type Table struct {
	shards  []*shard // a power of two of them, by the highest bits of the key
	entries int      // about
}

const (
	shardEntries = 1 << 16
	mostShards   = 1 << 10
)

func newTable(entries int) *Table {
	count := min(1<<bits.Len(uint(entries/shardEntries)), mostShards)
	t := &Table{shards: make([]*shard, count), entries: entries}
	for i := range t.shards {
		t.shards[i] = &shard{}
	}
	return t
}

// shardOf returns the index of the shard that holds a key.
func (t *Table) shardOf(k key) int {
	index, _ := bits.Mul64(uint64(k), uint64(len(t.shards)))
	return int(index)
}

// List returns the people who have a term.
func (t *Table) List(term Term) List {
	k := term.key()
	index, within := bits.Mul64(uint64(k), uint64(len(t.shards)))
	for _, r := range t.shards[index].runs() {
		if i, found := r.find(k, within); found {
			return r.list(i)
		}
	}
	return List{}
}

// All yields every term with its list, in no order.
func (t *Table) All() iter.Seq2[Term, List] {
	return func(yield func(Term, List) bool) {
		for _, s := range t.shards {
			for _, r := range s.runs() {
				for i, k := range r.keys {
					if !yield(k.term(), r.list(i)) {
						return
					}
				}
			}
		}
	}
}

// Posting is one entry of one term.
type Posting struct {
	Term  Term
	Entry Entry
}

// New builds a table from postings that hold a term once for each id.
func New(all []Posting) *Table {
	table := newTable(len(all))
	w := writerPool.Get().(*shardWriter)
	defer writerPool.Put(w)
	order := orderByKey(all)
	for i, s := range table.shards {
		for len(order) > 0 && table.shardOf(all[order[0]].Term.key()) == i {
			term := all[order[0]].Term
			for ; len(order) > 0 && all[order[0]].Term == term; order = order[1:] {
				w.list = append(w.list, all[order[0]].Entry)
			}
			w.closeList(term.key(), MaxIDs)
		}
		w.moveTo(s)
	}
	return table
}

// orderByKey returns the indexes of the postings, in the order of their keys. Keys are spread evenly, so counting by
// their highest bits leaves little to sort.
func orderByKey(all []Posting) []uint32 {
	shift := 64 - bits.Len(uint(len(all)/2))
	ends := make([]uint32, 1<<(64-shift))
	for _, posting := range all {
		ends[posting.Term.key()>>shift]++
	}
	var total uint32
	for bucket, count := range ends {
		ends[bucket], total = total, total+count
	}
	order := make([]uint32, len(all))
	for i, posting := range all {
		end := &ends[posting.Term.key()>>shift]
		order[*end] = uint32(i)
		*end++
	}
	var start uint32
	for _, end := range ends {
		bucket := order[start:end]
		if slices.ContainsFunc(bucket, func(i uint32) bool { return all[i].Term != all[bucket[0]].Term }) {
			slices.SortFunc(bucket, func(a, b uint32) int { return cmp.Compare(all[a].Term.key(), all[b].Term.key()) })
		}
		start = end
	}
	return order
}
