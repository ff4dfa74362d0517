package search

import (
	"math"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
)

// A posting's weight grows with the fourth root of a strength, in two bands, so that nobody who has a skill only by
// implication comes before someone who has it outright. In the upper band, odd weights stand for work, and even ones
// for a mere text.
const (
	factWeight   postings.Weight = 1
	impliedSteps                 = 62
	directFrom                   = 64
	directSteps                  = 95
)

func (e *evidence) weight() postings.Weight {
	root := math.Sqrt(math.Sqrt(min(e.strength(), 1)))
	switch direct := postings.Weight(directFrom + 2*math.Round(root*directSteps)); {
	case e.isWork:
		return direct + 1
	case e.isDirect:
		return direct
	}
	return factWeight + postings.Weight(math.Round(root*impliedSteps))
}

func showsWork(weight postings.Weight) bool { return weight >= directFrom && weight%2 == 1 }

// What a person's best repository for a subject counts for, and the next ones.
var repositoryShares = [...]float64{1, 0.2, 0.1}

// evidence is what a profile shows for one term.
type evidence struct {
	term     postings.Term
	isDirect bool                           // not only implied
	isWork   bool                           // directly, by more than a text
	best     [len(repositoryShares)]float64 // the strengths of the best repositories, falling
	stated   float64                        // the strength of the bio, or of the person's languages

	// What weighed most: a sign, in a repository or else in the rest of the profile.
	sign sign
	repo *profile.Repository
}

func (e *evidence) strength() float64 {
	strength := e.stated
	for i, share := range repositoryShares {
		strength += share * e.best[i]
	}
	return strength
}

// note records what kind of sign there is.
func (e *evidence) note(s *sign) {
	if s.impliedBy == nil {
		e.isDirect, e.isWork = true, e.isWork || s.origin > fromDescription
	}
}

// evidenceSet gathers a person's evidence, each term once. The zero value is ready.
type evidenceSet struct {
	all   []evidence
	index map[postings.Term]int
	only  []postings.Term // when it is not nil, other terms are ignored
}

func (s *evidenceSet) reset(only []postings.Term) {
	if s.index == nil {
		s.index = map[postings.Term]int{}
	}
	clear(s.index)
	s.all, s.only = s.all[:0], only
}

// of returns the evidence for a term, which is good until the next call, or nil for a term that is ignored.
func (s *evidenceSet) of(t postings.Term) *evidence {
	if s.only != nil && !slices.Contains(s.only, t) {
		return nil
	}
	at, known := s.index[t]
	if !known {
		at, s.index[t] = len(s.all), len(s.all)
		s.all = append(s.all, evidence{term: t})
	}
	return &s.all[at]
}

// addStated adds signs that stand outside any repository. The strongest counts.
func (s *evidenceSet) addStated(signs []sign) {
	for _, sign := range signs {
		e := s.of(sign.term)
		if e == nil {
			continue
		}
		e.note(&sign)
		if sign.certainty > max(e.stated, e.best[0]) {
			e.sign, e.repo = sign, nil
		}
		e.stated = max(e.stated, sign.certainty)
	}
}

// addRepository adds the signs in a repository of some worth, and changes them.
// Signs for one subject add up as independent chances do, but a description counts once.
func (s *evidenceSet) addRepository(repo *profile.Repository, worth float64, signs []sign) {
	for i := range signs {
		first := &signs[i]
		if first.certainty == 0 {
			continue
		}
		e := s.of(first.term)
		if e == nil {
			continue
		}
		surest, doubt, inDescription := *first, 1.0, 0.0
		for j := i; j < len(signs); j++ {
			sign := &signs[j]
			if sign.term != first.term {
				continue
			}
			if e.note(sign); sign.origin == fromDescription {
				inDescription = max(inDescription, sign.certainty)
			} else {
				doubt *= 1 - sign.certainty
			}
			if sign.outranks(&surest) {
				surest = *sign
			}
			sign.certainty = 0
		}
		strength := worth * (1 - doubt*(1-inDescription))
		if strength > max(e.stated, e.best[0]) {
			e.sign, e.repo = surest, repo
		}
		for place := range e.best {
			e.best[place], strength = max(e.best[place], strength), min(e.best[place], strength)
		}
	}
}
