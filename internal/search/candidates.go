package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/search/postings"
)

// Comparing a person or a repository with everyone would take longer the more people there are. These bound the work.
const (
	mostClues     = 48                    // the heaviest terms that are followed
	entryBudget   = postings.MostHeaviest // list entries that bring in candidates, in each layer
	mostFinalists = 120                   // candidates that are examined in full
)

// clue is a term to look for, and what having it is worth.
type clue struct {
	term   postings.Term
	weight float64
}

// candidate is a person with how well they fit.
type candidate struct {
	position
	fit float64
}

func sortByFit(candidates []candidate) {
	slices.SortFunc(candidates, func(a, b candidate) int {
		if a.fit != b.fit {
			return cmp.Compare(b.fit, a.fit)
		}
		return a.compare(b.position)
	})
}

// rarity runs from 1, for a term that one of the people has, down towards 0.
func rarity(count, people int) float64 {
	return math.Log1p(float64(people)/float64(max(count, 1))) / math.Log1p(float64(max(people, 1)))
}

// heaviest returns the clues that are worth following, heaviest first.
func heaviest(clues []clue) []clue {
	slices.SortStableFunc(clues, func(a, b clue) int { return cmp.Compare(b.weight, a.weight) })
	return clues[:min(len(clues), mostClues)]
}

// finalists returns the people whom a rough estimate puts first. It gets the total weight of the clues that they have.
// Unless among is nil, only the ids that it holds for each layer are considered.
func (v *View) finalists(
	clues []clue, among map[*layer]postings.Set, except map[position]bool, estimate func(at position, weight float64) float64,
) []candidate {
	scratch := scratchPool.Get().(*scratch)
	defer scratchPool.Put(scratch)
	var best []candidate
	floor := 0.0
	for i := range v.layers {
		layer := &v.layers[i]
		scratch.matches = scratch.matches.Reset(len(layer.records))
		ids := layer.shortlist(clues, among[layer], scratch.matches)
		for j, weight := range layer.weigh(clues, ids, scratch.matches) {
			at := position{layer, ids[j]}
			if fit := estimate(at, weight); fit >= floor && !except[at] {
				best = append(best, candidate{at, fit})
			}
			if len(best) == 2*mostFinalists {
				sortByFit(best)
				best, floor = best[:mostFinalists], best[mostFinalists-1].fit
			}
		}
	}
	sortByFit(best)
	return best[:min(len(best), mostFinalists)]
}

// shortlist takes everyone with a rare clue, and those with the strongest evidence for a common one.
// It returns their ids in order, and adds them to an empty set.
func (l *layer) shortlist(clues []clue, among, chosen postings.Set) []uint32 {
	lists := make([]postings.List, len(clues))
	for i, clue := range clues {
		if lists[i] = l.table.List(clue.term); among != nil {
			lists[i] = lists[i].Among(among)
		}
	}
	slices.SortStableFunc(lists, func(a, b postings.List) int { return a.Len() - b.Len() })
	budget := entryBudget
	for i, list := range lists {
		share := min(list.Len(), budget/(len(lists)-i))
		budget -= share
		if share == list.Len() {
			list.AddTo(chosen)
			continue
		}
		for _, id := range list.Heaviest(share) {
			chosen.Add(id)
		}
	}
	l.removeDead(chosen)
	return slices.AppendSeq(make([]uint32, 0, entryBudget-budget), chosen.From(0))
}

// weigh adds up the clues of each shortlisted person, each scaled by their evidence for it.
func (l *layer) weigh(clues []clue, ids []uint32, chosen postings.Set) []float64 {
	totals := make([]float64, len(ids))
	for _, clue := range clues {
		list := l.table.List(clue.term)
		if holders := list.Set(); holders != nil {
			for i, id := range ids {
				if holders.Has(id) {
					totals[i] += clue.weight * likeness(list.Weight(id))
				}
			}
			continue
		}
		i := 0
		for id, weight := range list.All() {
			if chosen.Has(id) {
				ahead, _ := slices.BinarySearch(ids[i:], id)
				i += ahead
				totals[i] += clue.weight * likeness(weight)
			}
		}
	}
	return totals
}

// likeness is how much a shared term counts at a weight. Weights rise slowly, which suits it: that two people work on
// the same thing says more than how much they did.
func likeness(weight postings.Weight) float64 { return float64(weight) / math.MaxUint8 }
