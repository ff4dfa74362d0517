package search

import (
	"math"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/search/hashed"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
)

// A posting's weight grows with the fourth root of a strength, in two bands, so that nobody who has a skill only by
// implication comes before someone who has it outright. In the upper band, odd weights stand for work, and even ones
// for a mere text.
const (
	factWeight   = postings.Weight(1) // for a term without signs, such as a place
	impliedSteps = 62
	directFrom   = 64
	directSteps  = 95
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
	cited    sign                           // what weighed most

	topical int // where in evidenceSet.topical it last was
}

func (e *evidence) strength() float64 {
	strength := e.stated
	for i, share := range repositoryShares {
		strength += share * e.best[i]
	}
	return strength
}

// note keeps in a posting what to cite, which saves weighing each result again. It is 0 when a byte cannot say it.
func (e *evidence) note() postings.Note {
	if e.cited.impliedBy != nil || e.cited.part > math.MaxUint8 {
		return 0
	}
	return postings.Note(e.cited.part)
}

// include records what kind of sign there is.
func (e *evidence) include(s *sign) {
	if s.impliedBy == nil {
		e.isDirect, e.isWork = true, e.isWork || s.origin > fromDescription
	}
}

// evidenceSet gathers a person's evidence, each term once. The zero value is ready.
type evidenceSet struct {
	all    []evidence
	index  hashed.Map[postings.Term, int32]
	only   []postings.Term // when it is not nil, other terms are not wanted
	hidden []postings.Term // not wanted either

	topical []topicality // of the repository that is being added
}

// topicality is how surely one repository is about one term.
type topicality struct {
	evidence      int // its index
	doubt         float64
	inDescription float64
	cited         *sign
}

func (s *evidenceSet) reset(only []postings.Term) {
	empty(&s.index)
	s.all, s.only, s.hidden = s.all[:0], only, s.hidden[:0]
}

func (s *evidenceSet) wants(t postings.Term) bool {
	return (s.only == nil || slices.Contains(s.only, t)) && !slices.Contains(s.hidden, t)
}

// of returns the evidence for a term, which is good until the next call.
func (s *evidenceSet) of(t postings.Term) *evidence { return &s.all[s.indexOf(t)] }

func (s *evidenceSet) indexOf(t postings.Term) int {
	at, known := s.index.Get(t)
	if !known {
		at = int32(len(s.all))
		s.index.Set(t, at)
		s.all = append(s.all, evidence{term: t})
	}
	return int(at)
}

// traits estimates how many the person has, as [analyser.traitsOf] would count them.
func (s *evidenceSet) traits() (count int) {
	for i := range s.all {
		e := &s.all[i]
		if f := fieldOf(e.term); f == languageField || f == repositoryField || f == ownerField || e.isWork && e.cited.origin == fromTopic {
			count++
		}
	}
	return count
}

// addStated adds signs that stand outside any repository. The strongest counts.
func (s *evidenceSet) addStated(signs []sign) {
	for i := range signs {
		sign := &signs[i]
		e := s.of(sign.term)
		e.include(sign)
		if sign.certainty > max(e.stated, e.best[0]) {
			e.cited = *sign
		}
		e.stated = max(e.stated, sign.certainty)
	}
}

// addRepository adds the signs in a repository of some worth.
// Signs for one subject add up as independent chances do, but a description counts once.
func (s *evidenceSet) addRepository(worth float64, signs []sign) {
	s.topical = s.topical[:0]
	for i := range signs {
		sign := &signs[i]
		at := s.indexOf(sign.term)
		e := &s.all[at]
		if e.topical >= len(s.topical) || s.topical[e.topical].evidence != at {
			e.topical, s.topical = len(s.topical), append(s.topical, topicality{evidence: at, doubt: 1, cited: sign})
		}
		about := &s.topical[e.topical]
		if e.include(sign); sign.origin == fromDescription {
			about.inDescription = max(about.inDescription, sign.certainty)
		} else {
			about.doubt *= 1 - sign.certainty
		}
		if sign.outranks(about.cited) {
			about.cited = sign
		}
	}
	for _, about := range s.topical {
		e, strength := &s.all[about.evidence], worth*(1-about.doubt*(1-about.inDescription))
		if strength > max(e.stated, e.best[0]) {
			e.cited = *about.cited
		}
		for place := range e.best {
			e.best[place], strength = max(e.best[place], strength), min(e.best[place], strength)
		}
	}
}
