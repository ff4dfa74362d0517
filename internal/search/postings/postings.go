// Package postings is an immutable inverted index: for each term, who has it and with what weight.
// It is a few flat arrays, so that it is small and the garbage collector has little to trace.
package postings

import (
	"cmp"
	"iter"
	"slices"
)

// Term is the hash of something to search for. At 64 bits, the text need not be kept.
type Term uint64

// Weight is a strength of evidence, from 1 upwards. 0 means none.
type Weight uint8

// MaxIDs is how many people a table can hold.
const MaxIDs = 1 << 24

// Entry is an id and a weight. Entries sort by id.
type Entry uint32

// NewEntry makes an entry from an id below [MaxIDs].
func NewEntry(id uint32, weight Weight) Entry { return Entry(id)<<8 | Entry(weight) }

// ID returns the entry's id.
func (e Entry) ID() uint32 { return uint32(e >> 8) }

// Weight returns the entry's weight.
func (e Entry) Weight() Weight { return Weight(e) }

// Table maps terms to lists.
type Table struct {
	terms   []Term   // sorted
	starts  []uint32 // the list of terms[i] is entries[starts[i]:starts[i+1]]
	entries []Entry
	common  map[Term]*bitmap // the terms whose stretch of entries is empty
}

// List returns the people who have a term.
func (t *Table) List(term Term) List {
	i, found := slices.BinarySearch(t.terms, term)
	if !found {
		return List{}
	}
	return t.list(i)
}

func (t *Table) list(i int) List {
	if t.starts[i] == t.starts[i+1] {
		return List{bitmap: t.common[t.terms[i]]}
	}
	return List{entries: t.entries[t.starts[i]:t.starts[i+1]]}
}

// All yields every term with its list, in no order.
func (t *Table) All() iter.Seq2[Term, List] {
	return func(yield func(Term, List) bool) {
		for i, term := range t.terms {
			if !yield(term, t.list(i)) {
				return
			}
		}
	}
}

// Posting is one entry of one term.
type Posting struct {
	Term  Term
	Entry Entry
}

// New builds a table from postings that hold a term once for each id, and reorders them as it does so.
func New(all []Posting) *Table {
	slices.SortFunc(all, func(a, b Posting) int {
		if a.Term != b.Term {
			return cmp.Compare(a.Term, b.Term)
		}
		return cmp.Compare(a.Entry, b.Entry)
	})
	table := &Table{entries: make([]Entry, len(all))}
	for i, posting := range all {
		if i == 0 || posting.Term != all[i-1].Term {
			table.terms = append(table.terms, posting.Term)
			table.starts = append(table.starts, uint32(i))
		}
		table.entries[i] = posting.Entry
	}
	table.starts = append(table.starts, uint32(len(all)))
	return table
}
