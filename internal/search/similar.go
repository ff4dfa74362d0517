package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
)

// Closeness is a similarity in words.
type Closeness uint8

// The degrees of closeness.
const (
	Related Closeness = iota
	Similar
	VerySimilar
)

const (
	similarFrom     = 0.3
	verySimilarFrom = 0.6

	// unknownTraits stands for what profiles do not tell. It keeps two people of whom we know only that they
	// use JavaScript from being very similar.
	unknownTraits = 0.05
	mostListed    = 5 // things named in one reason
)

// Resemblance is a developer who is like another.
type Resemblance struct {
	Developer
	Similarity float64 // from 0 to 1
	Reasons    []string
}

// Closeness puts the similarity into words.
func (r *Resemblance) Closeness() Closeness {
	switch {
	case r.Similarity >= verySimilarFrom:
		return VerySimilar
	case r.Similarity >= similarFrom:
		return Similar
	}
	return Related
}

// trait is a language, topic, repository or repository owner in a person's work. Its weight is its rarity, squared.
type trait struct {
	clue
	label string
}

// Similar finds the developers whose work is most like that of one in this view.
// The similarity is the cosine between their traits, each weighted by its rarity.
func (v *View) Similar(d *Developer, limit int) []Resemblance {
	self, _ := v.find(d.Login)
	analyser := analyserPool.Get().(*analyser)
	defer analyserPool.Put(analyser)
	scale := traitScale{analyser: analyser, view: v, people: v.Len(), weights: map[postings.Term]float64{}}
	own, ownLength := scale.weigh(&d.Public)
	clues := make([]clue, len(own))
	isOwn := make(map[postings.Term]bool, len(own))
	for i, trait := range own {
		clues[i], isOwn[trait.term] = trait.clue, true
	}
	compare := func(other *profile.Public) (shared []trait, similarity float64) {
		theirs, length := scale.weigh(other)
		shared = slices.DeleteFunc(theirs, func(t trait) bool { return !isOwn[t.term] })
		return shared, totalWeight(shared) / (ownLength * length)
	}

	finalists := v.finalists(heaviest(clues), func(at position, shared float64) float64 {
		return shared / math.Sqrt(1+float64(at.layer.facts[at.id].traits))
	})
	for i := range finalists {
		person, _ := finalists[i].record().Unpack()
		_, finalists[i].fit = compare(&person)
	}
	finalists = slices.DeleteFunc(finalists, func(c candidate) bool { return c.fit == 0 || c.position == self })
	sortByFit(finalists)

	similar := make([]Resemblance, min(len(finalists), limit))
	for i := range similar {
		other := v.developer(finalists[i].position)
		shared, similarity := compare(&other.Public)
		similar[i] = Resemblance{Developer: other, Similarity: similarity, Reasons: reasons(shared)}
	}
	return similar
}

// traitsOf lists a person's traits, each once and without weights. They last until the next call.
func (a *analyser) traitsOf(p *profile.Public) []trait {
	a.traits = a.traits[:0]
	seen := map[postings.Term]bool{}
	add := func(t postings.Term, label string) {
		if t != 0 && !seen[t] {
			seen[t] = true
			a.traits = append(a.traits, trait{clue{term: t}, label})
		}
	}
	for name := range languagesOf(p) {
		language := a.language(name)
		add(language.term, name)
		seen[language.skill.term] = true // the topic "golang" says no more than the language Go
	}
	for i := range p.Repositories {
		repo := &p.Repositories[i]
		name := strings.ToLower(repo.FullName)
		add(term(repositoryField, name), repo.FullName)
		add(term(ownerField, ownerOf(name)), ownerOf(repo.FullName))
		for _, topic := range repo.Topics {
			if saysWhatItIsAbout(topic) {
				add(a.topic(topic).whole.term, topic)
			}
		}
	}
	return a.traits
}

// saysWhatItIsAbout rules out the tags of a yearly event, which are among the commonest topics on GitHub.
func saysWhatItIsAbout(topic string) bool { return !strings.HasPrefix(topic, "hacktoberfest") }

// traitScale weighs traits, and remembers their weights for the length of one call.
type traitScale struct {
	*analyser
	view    *View
	people  int
	weights map[postings.Term]float64
}

// weigh returns a person's traits with their weights, and the length of the vector that they make.
func (s *traitScale) weigh(p *profile.Public) ([]trait, float64) {
	traits := s.traitsOf(p)
	for i := range traits {
		traits[i].weight = s.weight(traits[i].term)
	}
	return traits, math.Sqrt(totalWeight(traits) + unknownTraits)
}

func (s *traitScale) weight(t postings.Term) float64 {
	weight, known := s.weights[t]
	if !known {
		// Nearly everyone has repositories of their own. That makes them no less like others.
		count, f := s.view.count(t), fieldOf(t)
		if count > 1 || f != repositoryField && f != ownerField {
			weight = math.Pow(rarity(count, s.people), 2)
		}
		s.weights[t] = weight
	}
	return weight
}

func totalWeight(traits []trait) float64 {
	total := 0.0
	for _, trait := range traits {
		total += trait.weight
	}
	return total
}

var reasonLeads = map[field]string{
	repositoryField: "Both work on ",
	ownerField:      "Both work on repositories of ",
	skillField:      "Shared topics: ",
	languageField:   "Both use ",
}

// reasons words the shared traits, one kind to a reason, the rarest first.
func reasons(shared []trait) []string {
	slices.SortStableFunc(shared, func(a, b trait) int { return cmp.Compare(b.weight, a.weight) })
	var order []field
	labels := map[field][]string{}
	for _, trait := range shared {
		f := fieldOf(trait.term)
		if len(labels[f]) == mostListed || f == ownerField && namesRepositoryOf(shared, trait.label) {
			continue
		}
		if labels[f] == nil {
			order = append(order, f)
		}
		labels[f] = append(labels[f], trait.label)
	}
	texts := make([]string, len(order))
	for i, f := range order {
		texts[i] = reasonLeads[f] + strings.Join(labels[f], ", ")
	}
	return texts
}

func namesRepositoryOf(traits []trait, owner string) bool {
	return slices.ContainsFunc(traits, func(t trait) bool { return fieldOf(t.term) == repositoryField && ownerOf(t.label) == owner })
}
