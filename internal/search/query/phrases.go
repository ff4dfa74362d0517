package query

import (
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// Two words are a phrase when this many people have them together, and at least one in phraseShare of those with the rarer one.
const (
	phraseMinimum = 3
	phraseShare   = 10
)

// phraseLength measures a phrase that no table knows but people's repositories do, such as "message queue". It is 0 for none.
func (r *reader) phraseLength(words []vocabulary.Word) int {
	glued := 1
	for glued < len(words) && words[glued].Gap == vocabulary.Glued {
		glued++
	}
	if glued > 1 && r.isGluedName(words[:glued]) {
		return glued
	}
	if len(words) > 1 && r.isPhrase(words) {
		return 2
	}
	return 0
}

// isGluedName recognises "rust-analyzer", but not "Rust-based".
func (r *reader) isGluedName(words []vocabulary.Word) bool {
	if meaning, length := senseAt(words[len(words)-1:]); length > 0 && meaning.role != generic {
		return r.corpus.HasLogin(r.typed(words))
	}
	key, _ := vocabulary.Key(words)
	return r.corpus.InRepositories(key) || r.corpus.HasLogin(r.typed(words))
}

// isPhrase reports whether the first two words belong together.
func (r *reader) isPhrase(words []vocabulary.Word) bool {
	if !vocabulary.IsPair(words[0], words[1]) {
		return false
	}
	first, second := kindOfWord(words), kindOfWord(words[1:])
	// "Our Terraform modules" asks for Terraform.
	if !slices.Contains(phraseShapes[first], second) || first == technologyWord && r.phrase.footing == background {
		return false
	}
	key, _ := vocabulary.Key(words[:2])
	if !r.corpus.InRepositories(key) {
		return false
	}
	firstKey, _ := vocabulary.Key(words[:1])
	secondKey, _ := vocabulary.Key(words[1:2])
	together, rarer := r.corpus.Count(key), r.corpus.Count(secondKey)
	if first != fillerWord && first != personWord {
		rarer = min(rarer, r.corpus.Count(firstKey))
	}
	return together >= rarer && second != fillerWord || together >= phraseMinimum && together*phraseShare >= rarer
}

// wordKind is what a word can be in a phrase.
type wordKind uint8

const (
	fixedWord wordKind = iota // a language, a word that steers the sentence, or the start of a known phrase
	plainWord
	fieldWord
	technologyWord
	genericWord
	fillerWord
	personWord
)

// phraseShapes says what can follow what. "Rust compiler" and "Docker security" are no phrases, as each word has
// evidence of its own, and "web development" says no more than "web".
var phraseShapes = map[wordKind][]wordKind{
	plainWord:      {plainWord, fieldWord, genericWord, fillerWord}, // "dynamic programming"
	fieldWord:      {plainWord, fieldWord, genericWord},             // "web scraping"
	technologyWord: {genericWord},                                   // "Chrome extension"
	genericWord:    {plainWord, fieldWord, genericWord},             // "package manager"
	fillerWord:     {plainWord, fieldWord, genericWord},             // "real time"
	personWord:     {plainWord, genericWord},                        // "developer tools"
}

func kindOfWord(words []vocabulary.Word) wordKind {
	skill, skillLength := vocabulary.SkillAt(words)
	meaning, senseLength := senseAt(words)
	switch {
	case skillLength > 1 || senseLength > 1:
		return fixedWord
	case skill != nil && skill.Kind == vocabulary.Technology:
		return technologyWord
	case skill != nil && !skill.IsTool():
		return fieldWord
	case skill == nil && senseLength == 0:
		return plainWord
	case meaning.role == generic:
		return genericWord
	case meaning.isFiller() || meaning.role == quality:
		return fillerWord
	case meaning.role == person:
		return personWord
	}
	return fixedWord
}

// addPhrase adds a phrase that no table knows.
func (r *reader) addPhrase(words []vocabulary.Word) {
	options := []Option{r.wordOption(words)}
	if typed := r.typed(words); r.corpus.HasLogin(typed) {
		options = append(options, Option{Kind: Login, Key: profile.LoginKey(typed), Label: typed})
	}
	r.addUnlisted(words, isEveryday(words...) && r.standsAsVerb(words[0]), options...)
}
