package search

import (
	"strings"
	"sync"

	"github.com/devglobe-mcp/devglobe/internal/place"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// analyser turns the texts of profiles into terms. The zero value is ready, and is not safe for concurrent use.
type analyser struct {
	words      []vocabulary.Word
	traits     []trait
	evidence   evidenceSet
	worths     []float64 // of a person's repositories
	seenTraits map[postings.Term]bool
	signs      []sign

	// Many people share these.
	locations memo[location]
	labels    memo[label]
	languages memo[language]
}

var analyserPool = sync.Pool{New: func() any { return &analyser{} }}

// memo remembers what was worked out from texts, and starts afresh when it is full.
type memo[T any] map[string]T

const memoSize = 1 << 14

func (m *memo[T]) get(text string, workOut func(string) T) T {
	value, known := (*m)[text]
	if !known {
		if *m == nil || len(*m) == memoSize {
			*m = memo[T]{}
		}
		text = strings.Clone(text) // or it would keep the whole profile in memory
		value = workOut(text)
		(*m)[text] = value
	}
	return value
}

// emptied reuses a map, unless one huge profile has made it so large that clearing it would slow down all the others.
func emptied[T any](m map[postings.Term]T) map[postings.Term]T {
	const largest = 4096
	if m == nil || len(m) > largest {
		return map[postings.Term]T{}
	}
	clear(m)
	return m
}

// split returns words that last until the next call.
func (a *analyser) split(text string) []vocabulary.Word {
	a.words = vocabulary.Split(a.words[:0], text)
	return a.words
}

type location struct {
	countries []string
	places    []place.Key
	terms     []postings.Term
}

func (a *analyser) location(text string) location {
	return a.locations.get(text, func(text string) location {
		places := place.Resolve(text)
		found := location{countries: place.Countries(places), places: place.Keys(places)}
		for _, key := range found.places {
			found.terms = append(found.terms, placeTerm(key))
		}
		for _, country := range found.countries {
			found.terms = append(found.terms, term(countryField, country))
		}
		for _, word := range a.split(text) {
			found.terms = append(found.terms, term(locationField, word.Text))
		}
		return found
	})
}

// subject is something that a text or a label can be about.
type subject struct {
	term  postings.Term
	skill *listedSkill // nil when the table of skills lacks it
}

// listedSkill is a skill of the table, with its terms worked out.
type listedSkill struct {
	*vocabulary.Skill
	term    postings.Term
	implies []subject
}

var listedSkills = func() map[postings.Term]*listedSkill {
	all := map[postings.Term]*listedSkill{}
	for skill := range vocabulary.AllSkills() {
		t := term(skillField, skill.Key)
		all[t] = &listedSkill{Skill: skill, term: t}
	}
	for _, skill := range all {
		for _, implied := range skill.Implies {
			t := term(skillField, implied.Key)
			skill.implies = append(skill.implies, subject{t, all[t]})
		}
	}
	return all
}()

func subjectOf(key string) subject {
	t := term(skillField, key)
	return subject{t, listedSkills[t]}
}

func (s subject) is(kind vocabulary.Kind) bool { return s.skill != nil && s.skill.Kind == kind }

// label is a topic, or the name of a repository or of its owner.
type label struct {
	whole subject // zero for a label without words
	parts []subject
}

// label is for topics and owners, which recur. Names seldom do.
func (a *analyser) label(text string) label { return a.labels.get(text, a.readLabel) }

func (a *analyser) readLabel(text string) label {
	words := a.split(text)
	if len(words) == 0 {
		return label{}
	}
	whole, _ := vocabulary.Key(words)
	found := label{whole: subjectOf(whole)}
	for key := range vocabulary.Mentions(words) {
		if key != whole {
			found.parts = append(found.parts, subjectOf(key))
		}
	}
	return found
}

type language struct {
	term, top postings.Term // as any language, and as the top one
	skill     subject
}

func (a *analyser) language(name string) language {
	return a.languages.get(name, func(name string) language {
		key := languageKey(name)
		return language{term(languageField, key), term(topLanguageField, key), subjectOf(key)}
	})
}

// affirmed is [analyser.split] without the words that the text denies.
func (a *analyser) affirmed(text string) []vocabulary.Word {
	return vocabulary.Affirmed(text, a.split(text))
}
