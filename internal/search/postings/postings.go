// Package postings is an immutable inverted index: for each term, who has it and how strongly.
// It is a few flat arrays, so that it is small and the garbage collector has nothing to trace.
package postings

import (
	"cmp"
	"slices"
)

// Term is the hash of something to search for. At 64 bits, the text need not be kept.
type Term uint64

// Tier is a strength of evidence. A lower tier is stronger.
type Tier uint8

// Entry is a tier and an id. Entries sort by tier, then by id.
type Entry uint32

const idBits = 28

// NewEntry makes an entry from a tier below 16 and an id below 2²⁸.
func NewEntry(tier Tier, id uint32) Entry { return Entry(tier)<<idBits | Entry(id) }

// Tier returns the entry's tier.
func (e Entry) Tier() Tier { return Tier(e >> idBits) }

// ID returns the entry's id.
func (e Entry) ID() uint32 { return uint32(e) & (1<<idBits - 1) }

// List holds the entries of one term in order, at most one for each id.
type List []Entry

// TierOf finds the tier of an id.
func (l List) TierOf(id uint32) (Tier, bool) {
	for len(l) > 0 {
		tier := l[0].Tier()
		at, found := slices.BinarySearch(l, NewEntry(tier, id))
		if found {
			return tier, true
		}
		l = l[at:]
		next, _ := slices.BinarySearch(l, NewEntry(tier+1, 0))
		l = l[next:]
	}
	return 0, false
}

// Table maps terms to lists.
type Table struct {
	terms   []Term   // sorted
	starts  []uint32 // the list of terms[i] is entries[starts[i]:starts[i+1]]
	entries []Entry
	sets    map[Term]Set // the ids of the common terms once more, to combine them 64 at a time
}

// List returns the entries of a term.
func (t *Table) List(term Term) List {
	i, found := slices.BinarySearch(t.terms, term)
	if !found {
		return nil
	}
	return t.list(i)
}

func (t *Table) list(i int) List { return t.entries[t.starts[i]:t.starts[i+1]] }

// Set returns the ids of a common term, or nil for a term whose list is short.
func (t *Table) Set(term Term) Set { return t.sets[term] }

// Posting is one entry of one term.
type Posting struct {
	Term  Term
	Entry Entry
}

// Sort orders postings by term, and those of one term by entry.
func Sort(all []Posting) {
	slices.SortFunc(all, func(a, b Posting) int {
		if a.Term != b.Term {
			return cmp.Compare(a.Term, b.Term)
		}
		return cmp.Compare(a.Entry, b.Entry)
	})
}

// New builds a table, and reorders the postings as it does so.
func New(all []Posting) *Table {
	Sort(all)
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
