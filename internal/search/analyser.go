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
	words  []vocabulary.Word
	traits []trait

	// Many people share these.
	locations memo[location]
	topics    memo[label]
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
	terms     []postings.Term
}

func (a *analyser) location(text string) location {
	return a.locations.get(text, func(text string) location {
		places := place.Resolve(text)
		found := location{countries: place.Countries(places)}
		for _, key := range place.Keys(places) {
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

// label is a topic, or the name of a repository or of its owner.
type label struct {
	whole      postings.Term // 0 for a label without words
	parts      []postings.Term
	isLanguage bool
}

func (a *analyser) topic(text string) label { return a.topics.get(text, a.label) }

func (a *analyser) label(text string) label {
	words := a.split(text)
	if len(words) == 0 {
		return label{}
	}
	whole, skill := vocabulary.Key(words)
	found := label{whole: term(skillField, whole), isLanguage: skill != nil && skill.Kind == vocabulary.Language}
	for key := range vocabulary.Mentions(words) {
		if key != whole {
			found.parts = append(found.parts, term(skillField, key))
		}
	}
	return found
}

type language struct {
	term   postings.Term
	skills []postings.Term // what using it is evidence for, itself first: Common Lisp is also Lisp
}

func (a *analyser) language(name string) language {
	return a.languages.get(name, func(name string) language {
		key := languageKey(name)
		found := language{term(languageField, key), []postings.Term{term(skillField, key)}}
		if strings.Contains(name, " ") {
			found.skills = append(found.skills, a.label(name).parts...)
		}
		return found
	})
}
