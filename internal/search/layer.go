package search

import (
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/search/postings"
)

// layer is a segment without the people who have changed or left since it was built.
type layer struct {
	*segment
	dead []uint32              // sorted
	gone map[postings.Term]int // how many of the dead have each term
}

func (l *layer) size() int { return len(l.records) - len(l.dead) }

func sizeOf(layers []layer) int {
	size := 0
	for i := range layers {
		size += layers[i].size()
	}
	return size
}

func (l *layer) isLive(id uint32) bool {
	_, dead := slices.BinarySearch(l.dead, id)
	return !dead
}

// ids yields the live ids in order.
func (l *layer) ids() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		dead := l.dead
		for id := range uint32(len(l.records)) {
			if len(dead) > 0 && dead[0] == id {
				dead = dead[1:]
			} else if !yield(id) {
				return
			}
		}
	}
}

// find returns the id of the live person with a login term.
func (l *layer) find(login postings.Term) (uint32, bool) {
	for id := range l.table.List(login).All() {
		if l.isLive(id) {
			return id, true
		}
	}
	return 0, false
}

// removeDead takes the dead out of a set.
func (l *layer) removeDead(ids postings.Set) {
	for _, id := range l.dead {
		ids.Remove(id)
	}
}

// count is the number of live people with a term.
func (l *layer) count(t postings.Term) int { return l.table.List(t).Len() - l.gone[t] }

// addHolders adds everyone who has any of the terms, the dead too.
func (l *layer) addHolders(ids postings.Set, terms []postings.Term, now time.Time) {
	for _, t := range terms {
		list := l.table.List(t)
		if !expires(t) {
			list.AddTo(ids)
			continue
		}
		for id := range list.All() {
			if !l.lapsed(t, id, now) {
				ids.Add(id)
			}
		}
	}
}

// holders returns everyone who has any of the terms, the dead too, in a set that the caller must not change.
// It may use the memory of spare.
func (l *layer) holders(terms []postings.Term, spare *postings.Set, now time.Time) postings.Set {
	if sources := l.sources(terms); len(sources) == 1 && !expires(sources[0].term) {
		if ids := sources[0].list.Set(); ids != nil {
			return ids
		}
	}
	*spare = spare.Reset(len(l.records))
	l.addHolders(*spare, terms, now)
	return *spare
}

// source is a term that the layer has, with its list.
type source struct {
	term postings.Term
	list postings.List
}

func (l *layer) sources(terms []postings.Term) []source {
	var sources []source
	for _, t := range terms {
		if list := l.table.List(t); list.Len() > 0 {
			sources = append(sources, source{t, list})
		}
	}
	return sources
}

// weightIn is a person's weight for a term, or 0 when they lack it or it has expired.
func (l *layer) weightIn(s *source, id uint32, now time.Time) postings.Weight {
	if l.lapsed(s.term, id, now) {
		return 0
	}
	return s.list.Weight(id)
}

// without returns the layer with more people dead.
func (l *layer) without(ids []uint32) layer {
	if len(ids) == 0 {
		return *l
	}
	next := layer{segment: l.segment, dead: slices.Concat(l.dead, ids), gone: map[postings.Term]int{}}
	slices.Sort(next.dead)
	maps.Copy(next.gone, l.gone)
	analyser := analyserPool.Get().(*analyser)
	defer analyserPool.Put(analyser)
	var theirs []postings.Posting
	for _, id := range ids {
		person, _ := l.records[id].Unpack()
		theirs = analyser.appendPostings(theirs[:0], &person, id)
		for _, posting := range theirs {
			next.gone[posting.Term]++
		}
	}
	return next
}
