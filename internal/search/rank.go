package search

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/search/postings"
)

// ranking says what orders the results. A clause is a list of terms, of which a person's heaviest counts.
type ranking struct {
	first     []postings.Term   // at most two: whoever has the first comes first, and then whoever has the second
	required  [][]postings.Term // then whoever has more of these clauses
	preferred [][]postings.Term // then whoever has more of these
	unsure    [][]postings.Term // these only add weight
	now       time.Time
}

// relevance orders results, the highest first. Each clause that a person has adds its unit, and its weight.
// Weights grow ever more slowly, so their sum favours someone who is good at everything over someone who excels at one thing.
type relevance uint32

// There is room for 127 clauses of each kind.
const (
	firstUnit     relevance = 1 << 31
	requiredUnit  relevance = 1 << 23
	preferredUnit relevance = 1 << 16
)

// hit is a person who matches, and how well.
type hit struct {
	position
	relevance relevance
}

// compareHits gives the order of results: by relevance, and among equals by score.
func compareHits(a, b hit) int {
	if a.relevance != b.relevance {
		return cmp.Compare(b.relevance, a.relevance)
	}
	return a.compare(b.position)
}

// rankedClause is a clause of a ranking, in one layer.
type rankedClause struct {
	sources []source
	unit    relevance
	shift   uint8 // halves the weight this many times
}

func (c *rankedClause) relevance(weight postings.Weight) relevance {
	if weight == 0 {
		return 0
	}
	return c.unit + relevance(weight>>c.shift)
}

func (r *ranking) clausesIn(l *layer) []rankedClause {
	var clauses []rankedClause
	add := func(terms []postings.Term, unit relevance, shift uint8) {
		if sources := l.sources(terms); len(sources) > 0 {
			clauses = append(clauses, rankedClause{sources, unit, shift})
		}
	}
	for i := range r.first {
		add(r.first[i:i+1], firstUnit>>i, 0)
	}
	for _, terms := range r.required {
		add(terms, requiredUnit, 0)
	}
	for _, terms := range r.preferred {
		add(terms, preferredUnit, 1)
	}
	for _, terms := range r.unsure {
		add(terms, 0, 2)
	}
	return clauses
}

// appendBest appends the best of the matches that come after a cursor, which may be nil. The limit is at least 1.
//
// It works out the most that anyone in each block of ids could reach, and looks only at the blocks that could hold
// someone better than the last of those whom it has.
func (l *layer) appendBest(hits []hit, r *ranking, matches postings.Set, after *cursor, limit int) []hit {
	clauses := r.clausesIn(l)
	bounds := boundsPool.Get().(*blockBounds)
	defer boundsPool.Put(bounds)
	bounds.fill(clauses, matches)

	var firstUnseen uint32 // among those who are as relevant as the cursor
	if after != nil {
		firstUnseen = l.firstNotAbove(after.score, after.login+"\x00")
	}
	best := make(topK, 0, limit)
	for block, bound := range bounds.total {
		if matches[block] == 0 || !best.admits(bound) {
			continue
		}
		for id := range matches.Block(block) {
			var own relevance
			for i := range clauses {
				var weight postings.Weight
				for j := range clauses[i].sources {
					weight = max(weight, l.weightIn(&clauses[i].sources[j], id, r.now))
				}
				own += clauses[i].relevance(weight)
			}
			if best.admits(own) && (after == nil || own < after.relevance || own == after.relevance && id >= firstUnseen) {
				best.push(hit{position{l, id}, own})
			}
		}
	}
	return append(hits, best...)
}

// blockBounds holds the highest relevance that is possible in each block.
type blockBounds struct {
	total  []relevance
	clause []postings.Weight
}

var boundsPool = sync.Pool{New: func() any { return &blockBounds{} }}

func (b *blockBounds) fill(clauses []rankedClause, matches postings.Set) {
	b.total = append(b.total[:0], make([]relevance, len(matches))...)
	for _, clause := range clauses {
		b.clause = append(b.clause[:0], make([]postings.Weight, len(matches))...)
		for _, source := range clause.sources {
			source.list.RaiseBounds(b.clause, matches)
		}
		for block, weight := range b.clause {
			b.total[block] += clause.relevance(weight)
		}
	}
}

// topK keeps the best hits of one layer, as many as its capacity. They are pushed in the order of their ids, which
// follow the score, so of two equals the earlier wins.
type topK []hit

func (k *topK) admits(r relevance) bool { return len(*k) < cap(*k) || r > (*k)[len(*k)-1].relevance }

func (k *topK) push(h hit) {
	kept := (*k)[:min(len(*k), cap(*k)-1)]
	at, _ := slices.BinarySearchFunc(kept, h, compareHits)
	*k = slices.Insert(kept, at, h)
}
