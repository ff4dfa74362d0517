package search

import (
	"math"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/search/postings"
)

// hit is a person who matches, and how strongly.
type hit struct {
	position
	tier postings.Tier
}

// podium keeps the best entries that it is offered. Ids follow the score, so the order of entries is the order of results.
type podium struct {
	entries []postings.Entry
	first   postings.Entry // anything better was on an earlier page
}

func (p *podium) isFull() bool { return len(p.entries) == cap(p.entries) }

// beats reports whether an entry is too weak for the podium.
func (p *podium) beats(entry postings.Entry) bool {
	return p.isFull() && entry > p.entries[len(p.entries)-1]
}

func (p *podium) offer(entry postings.Entry) {
	if entry < p.first || p.beats(entry) {
		return
	}
	if p.isFull() {
		p.entries = p.entries[:len(p.entries)-1]
	}
	at, _ := slices.BinarySearch(p.entries, entry)
	p.entries = slices.Insert(p.entries, at, entry)
}

// appendBest appends the best matches after a cursor. It uses up m.matches.
//
// A person's tier is no better than their tier for any one clause. So it walks the lists of the rarest clause, which
// are in the order of results, and stops as soon as what is left of them could not reach the podium.
func (m *matcher) appendBest(hits []hit, after *cursor, limit int) []hit {
	best := podium{entries: make([]postings.Entry, 0, limit), first: after.firstIn(m.layer)}
	for _, source := range m.sources(m.plan.exact) {
		m.walk(source.list, exactLogin, &best, func(entry postings.Entry) postings.Tier { return entry.Tier() })
	}
	if len(m.plan.ranking) == 0 {
		m.offerUnranked(&best)
	} else {
		m.offerRanked(&best)
	}
	m.offerRest(inName, &best)
	for _, entry := range best.entries {
		hits = append(hits, hit{position{m.layer, entry.ID()}, entry.Tier()})
	}
	return hits
}

func (m *matcher) offerRanked(best *podium) {
	clauses := make([][]source, len(m.plan.ranking))
	var rarest []source
	fewest, ceiling := math.MaxInt, exactLogin
	for i := range clauses {
		clauses[i] = m.sources(m.plan.ranking[i].terms)
		entries, strongest := 0, inName
		for _, source := range clauses[i] {
			entries += len(source.list)
			strongest = min(strongest, source.list[0].Tier())
		}
		if entries < fewest {
			rarest, fewest = clauses[i], entries
		}
		ceiling = max(ceiling, strongest)
	}
	weakestLink := func(entry postings.Entry) postings.Tier {
		tier := exactLogin
		for _, sources := range clauses {
			_, own := m.strongest(sources, entry.ID())
			tier = max(tier, own)
		}
		return tier
	}
	for _, source := range rarest {
		m.walk(source.list, ceiling, best, weakestLink)
	}
}

// offerUnranked offers by score alone. Those who are only named like a place come after those who live there.
func (m *matcher) offerUnranked(best *podium) {
	m.named = append(m.named[:0], m.matches...)
	m.require(m.plan.sentence)
	m.named.Subtract(m.matches)
	m.offerRest(mentions, best)
	m.matches, m.named = m.named, m.matches
}

// walk offers the matches in a list. Nobody's tier is better than the ceiling.
func (m *matcher) walk(list postings.List, ceiling postings.Tier, best *podium, tierOf func(postings.Entry) postings.Tier) {
	for _, entry := range list {
		if best.beats(entry) {
			return
		}
		if id := entry.ID(); m.matches.Has(id) && !best.beats(postings.NewEntry(max(entry.Tier(), ceiling), id)) {
			m.matches.Remove(id)
			best.offer(postings.NewEntry(tierOf(entry), id))
		}
	}
}

// offerRest offers the matches that are left, all at one tier.
func (m *matcher) offerRest(tier postings.Tier, best *podium) {
	if best.beats(postings.NewEntry(tier, 0)) || tier < best.first.Tier() {
		return
	}
	var first uint32
	if tier == best.first.Tier() {
		first = best.first.ID()
	}
	for id := range m.matches.From(first) {
		if best.beats(postings.NewEntry(tier, id)) {
			return
		}
		best.offer(postings.NewEntry(tier, id))
	}
}

// strongest finds a person's best evidence among the sources. Without any, the term is 0 and the tier the weakest.
func (m *matcher) strongest(sources []source, id uint32) (postings.Term, postings.Tier) {
	var best postings.Term
	bestTier := inName
	for _, source := range sources {
		tier, found := source.list.TierOf(id)
		if found && (best == 0 || tier < bestTier) && !m.layer.lapsed(source.term, id, m.plan.query.Now) {
			best, bestTier = source.term, tier
		}
	}
	return best, bestTier
}
