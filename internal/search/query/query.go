// Package query reads a sentence, such as "find me Ruby maintainers based in the United States", as conditions on people.
package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/place"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// MaxTerms is the most skills, words and places that one query may hold.
const MaxTerms = 32

// ErrTooManyTerms refuses a query past [MaxTerms].
var ErrTooManyTerms = fmt.Errorf("a query may hold at most %d skills, words and places; keep those that matter most", MaxTerms)

// Corpus tells what the listed profiles say, which decides between the readings of a word.
type Corpus interface {
	// Count is the number of people with any evidence for a key.
	Count(key string) int
	// InRepositories reports whether a key is the topic, name or language of someone's work, rather than only mentioned.
	InRepositories(key string) bool
	// Share reports whether at least so many people have evidence for both keys.
	Share(key, other string, people int) bool
	// InNames reports whether a word is part of someone's name or login.
	InNames(word string) bool
	// Residents is roughly the number of people in any of the places.
	Residents(places []place.Key) int
	// HasFullName reports whether the words, run together, are someone's whole name.
	HasFullName(joined string) bool
	HasLogin(login string) bool
	HasRepository(fullName string) bool
}

// Reading is what a sentence asks for.
type Reading struct {
	Text        string // the sentence, with its typos corrected
	Conditions  []Condition
	AboutPeople bool // it speaks of people in general ("developers"), so it is not just a name
	LooseOr     bool // an "or" stands between things that cannot be alternatives, such as a place and a skill
	Corrections []Correction
	Ignored     []string // words that mean something, but are not searched for
}

// Correction is a word that was read as another.
type Correction struct{ Typed, Read string }

// Condition holds for someone who has any of its options or, when it is excluded, none.
type Condition struct {
	Options    []Option
	Excluded   bool
	Start, End int // the part of [Reading.Text] that says so

	doubt doubt
}

// Option is one thing that a person may have.
type Option struct {
	Kind   Kind
	Key    string
	Label  string      // to show
	Typed  string      // the words of the sentence, run together
	Places []place.Key // for [Place]
}

// Kind says where in a profile an option is looked for.
type Kind uint8

// The kinds of option.
const (
	Skill        Kind = iota // in repositories, languages and the bio
	Word                     // as a skill, or else in the name
	Name                     // in the name or the login
	Login                    // the whole login
	Repository               // a repository by its full name
	Language                 // among the person's languages
	Place                    // where the person lives
	LocationText             // a word of the location, for a place that is not known
	Available                // accepts requests from agents
	Opportunity              // a type of opportunity among the active preferences
	WorkMode                 // a work mode among the active preferences
)

// IsSubject reports whether the kind says what people do or who they are, rather than where they are or what they accept.
func (k Kind) IsSubject() bool { return k <= Language }

// IsPlace reports whether the kind says where people are.
func (k Kind) IsPlace() bool { return k == Place || k == LocationText }

// Kind is the kind of the first option. The others are of the same family.
func (c *Condition) Kind() Kind { return c.Options[0].Kind }

// Label names the options: "Go or Rust".
func (c *Condition) Label() string {
	labels := make([]string, 0, len(c.Options))
	for _, option := range c.Options {
		if !slices.Contains(labels, option.Label) {
			labels = append(labels, option.Label)
		}
	}
	return strings.Join(labels, " or ")
}

// Read reads a sentence. language says whether the search has a language filter beside it.
func Read(text string, language bool, corpus Corpus) (Reading, error) {
	r := read(text, corpus)
	if r.terms > MaxTerms {
		return Reading{}, ErrTooManyTerms
	}
	corrected, corrections := r.correctTypos()
	if len(corrections) > 0 {
		r = read(corrected, corpus)
		r.Corrections = corrections
	}
	r.settle(language)
	return r.Reading, nil
}

// Without returns the sentence without the conditions that are marked.
func (r *Reading) Without(dropped []bool) string {
	text := []byte(r.Text)
	for i, condition := range r.Conditions {
		if dropped[i] {
			copy(text[condition.Start:], strings.Repeat(" ", condition.End-condition.Start))
		}
	}
	return strings.Trim(strings.Join(strings.Fields(string(text)), " "), " ,-")
}

// typed returns the words as they stand in the sentence.
func (r *Reading) typed(words []vocabulary.Word) string {
	return r.Text[words[0].Start:words[len(words)-1].End]
}
