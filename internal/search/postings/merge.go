package postings

import (
	"container/heap"
	"math"
	"slices"
)

// Dropped stands for the new id of someone whom a merge leaves out.
const Dropped = math.MaxUint32

// A term is common when one id in commonShare has it, and at least fewestCommon.
const (
	commonShare  = 64
	fewestCommon = 16
)

// Source is a table to merge, with the id that each of its ids becomes.
type Source struct {
	Table  *Table
	NewIDs []uint32
}

// Merge joins tables into one whose ids are below size.
func Merge(sources []Source, size int) *Table {
	var queue cursors
	terms, entries := 0, 0
	for _, source := range sources {
		if len(source.Table.terms) > 0 {
			queue = append(queue, &cursor{Source: source})
		}
		terms = max(terms, len(source.Table.terms))
		entries += len(source.Table.entries)
	}
	heap.Init(&queue)

	terms += terms / 64 // the largest source usually holds nearly all
	merged := &Table{
		terms:   make([]Term, 0, terms),
		starts:  make([]uint32, 1, terms+1),
		entries: make([]Entry, 0, entries),
		common:  map[Term]*bitmap{},
	}
	for len(queue) > 0 {
		term := queue[0].term()
		for len(queue) > 0 && queue[0].term() == term {
			merged.entries = queue[0].appendRenumbered(merged.entries)
			queue.advance()
		}
		merged.closeList(term, size)
	}
	return merged
}

// closeList makes the entries after the last list into the list of a term.
func (t *Table) closeList(term Term, size int) {
	list := t.entries[t.starts[len(t.terms)]:]
	if len(list) == 0 {
		return
	}
	if len(list) >= max(size/commonShare, fewestCommon) {
		t.common[term] = newBitmap(list, size)
		t.entries = t.entries[:len(t.entries)-len(list)]
	} else {
		slices.Sort(list)
	}
	t.terms = append(t.terms, term)
	t.starts = append(t.starts, uint32(len(t.entries)))
}

// cursor walks the terms of one source.
type cursor struct {
	Source
	at int
}

func (c *cursor) term() Term { return c.Table.terms[c.at] }

func (c *cursor) appendRenumbered(entries []Entry) []Entry {
	for old, weight := range c.Table.list(c.at).All() {
		if id := c.NewIDs[old]; id != Dropped {
			entries = append(entries, NewEntry(id, weight))
		}
	}
	return entries
}

// cursors is a heap with the lowest term on top.
type cursors []*cursor

func (q *cursors) advance() {
	top := (*q)[0]
	if top.at++; top.at < len(top.Table.terms) {
		heap.Fix(q, 0)
	} else {
		heap.Pop(q)
	}
}

func (q *cursors) Len() int           { return len(*q) }
func (q *cursors) Less(i, j int) bool { return (*q)[i].term() < (*q)[j].term() }
func (q *cursors) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *cursors) Push(c any)         { *q = append(*q, c.(*cursor)) }

func (q *cursors) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
