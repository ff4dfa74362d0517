package query

import (
	"strings"
	"unicode"

	"github.com/devglobe-mcp/devglobe/internal/github"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// Two words are a phrase when this many people have them together, and at least one in phraseShare of those with the rarer one.
const (
	phraseMinimum = 3
	phraseShare   = 10
)

// readReference reads "@login", "owner/name" or a github.com address, and returns its length in words.
func (r *reader) readReference(words []vocabulary.Word) int {
	start := words[0].Start
	if strings.HasSuffix(r.Text[:start], "@") {
		start--
	}
	token := r.Text[start:]
	if space := strings.IndexFunc(token, unicode.IsSpace); space >= 0 {
		token = token[:space]
	}
	token = strings.TrimRight(token, `.,;:!?)"'`)
	option, ok := r.reference(token)
	if !ok {
		return 0
	}
	length := 1
	for length < len(words) && words[length].Start < start+len(token) {
		length++
	}
	r.add(words[:length], option)
	return length
}

func (r *reader) reference(token string) (Option, bool) {
	if !strings.ContainsAny(token, "@/") {
		return Option{}, false
	}
	if login, err := profile.ParseLogin(token); err == nil {
		return Option{Kind: Login, Key: profile.LoginKey(login), Label: "@" + login}, true
	}
	ref, err := github.ParseRepository(token)
	if err != nil {
		return Option{}, false
	}
	name := ref.String()
	isAddress := len(token) > len("github.com/")+len(ref.Owner) && !strings.HasPrefix(token, name)
	return Option{Kind: Repository, Key: strings.ToLower(name), Label: name}, isAddress || r.corpus.HasRepository(name)
}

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

// isPhrase reports whether the first two words belong together. "Rust compiler" does not: each word has its own evidence.
func (r *reader) isPhrase(words []vocabulary.Word) bool {
	if !vocabulary.IsPair(words[0], words[1]) || !canBeInPhrase(words) || !canBeInPhrase(words[1:]) {
		return false
	}
	firstSense, _ := senseAt(words)
	secondSense, _ := senseAt(words[1:])
	if secondSense.role != "" && secondSense.role != generic {
		return false
	}
	key, _ := vocabulary.Key(words[:2])
	if !r.corpus.InRepositories(key) {
		return false
	}
	first, _ := vocabulary.Key(words[:1])
	second, _ := vocabulary.Key(words[1:2])
	together, rarer := r.corpus.Count(key), r.corpus.Count(second)
	if firstSense.role == "" {
		rarer = min(rarer, r.corpus.Count(first))
	}
	return together >= rarer || together >= phraseMinimum && together*phraseShare >= rarer
}

func canBeInPhrase(words []vocabulary.Word) bool {
	skill, length := vocabulary.SkillAt(words)
	return skill == nil || length == 1 && skill.Kind == vocabulary.Field
}

// addWords adds a word or a phrase that no table knows.
func (r *reader) addWords(words []vocabulary.Word) {
	option := r.wordOption(words)
	if len(words) == 1 && r.isUnknown(words[0]) {
		r.unknown = append(r.unknown, unknownWord{words[0], r.placeCue() >= placePossible})
		if name, ok := vocabulary.LanguageName(option.Label); ok {
			option = Option{Kind: Skill, Key: vocabulary.KeyOf(name), Label: name}
			r.unknown = r.unknown[:len(r.unknown)-1]
		}
	}
	if option.Kind != Skill && r.isUnlistedPlace(words) {
		option.Kind, option.Key = LocationText, words[0].Text
	}
	if len(words) > 1 && r.corpus.HasLogin(option.Label) {
		r.add(words, option, Option{Kind: Login, Key: profile.LoginKey(option.Label), Label: option.Label})
		return
	}
	r.add(words, option)
}

func (r *reader) wordOption(words []vocabulary.Word) Option {
	key, _ := vocabulary.Key(words)
	return Option{Kind: Word, Key: key, Label: r.typed(words)}
}

func (r *reader) isUnknown(word vocabulary.Word) bool {
	return r.corpus.Count(vocabulary.Singular(word.Text)) == 0 && !r.corpus.InNames(word.Text)
}
