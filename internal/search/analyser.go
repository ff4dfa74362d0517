package search

import (
	"iter"
	"sync"

	"github.com/devglobe-mcp/devglobe/internal/place"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// analyser turns the texts of profiles into terms. The zero value is ready, and is not safe for concurrent use.
type analyser struct {
	words    []vocabulary.Word
	traits   []trait
	evidence evidenceSet
	signs    []sign

	// Many people share these.
	locations memo[location]
	topics    memo[label]
	languages memo[language]
	owners    memo[label]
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
		value = workOut(text)
		(*m)[text] = value
	}
	return value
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
	skill *vocabulary.Skill // nil when the table of skills lacks it
}

func subjectOf(key string) subject {
	return subject{term(skillField, key), vocabulary.SkillWithKey(key)}
}

func (s subject) is(kind vocabulary.Kind) bool { return s.skill != nil && s.skill.Kind == kind }

// label is a topic, or the name of a repository or of its owner.
type label struct {
	whole subject // zero for a label without words
	parts []subject
}

func (a *analyser) topic(text string) label { return a.topics.get(text, a.label) }

func (a *analyser) owner(text string) label { return a.owners.get(text, a.label) }

func (a *analyser) label(text string) label {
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

// mentions yields the key of everything that a text speaks of and does not deny, with the word at which it starts.
func (a *analyser) mentions(text string) iter.Seq2[string, vocabulary.Word] {
	return vocabulary.Mentions(vocabulary.Affirmed(text, a.split(text)))
}
