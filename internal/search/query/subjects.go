package query

import (
	"slices"
	"strings"
	"unicode"

	"github.com/devglobe-mcp/devglobe/internal/github"
	"github.com/devglobe-mcp/devglobe/internal/place"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

const longestName = 3 // words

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

// readFullName reads someone's whole name, and returns its length in words. "Julia Evans" is then no language, and
// "Michael Jordan" no country. One word must mean nothing else, or calling oneself "Rust Berlin" would capture that search.
func (r *reader) readFullName(words []vocabulary.Word) int {
	for length := min(len(words), longestName); length > 1; length-- {
		name := words[:length]
		if r.corpus.HasFullName(vocabulary.Join(name)) && slices.ContainsFunc(name, r.isOnlyAName) {
			r.add(name, Option{Kind: Name, Key: vocabulary.Join(name), Label: r.typed(name)})
			return length
		}
	}
	return 0
}

func (r *reader) isOnlyAName(word vocabulary.Word) bool {
	alone := []vocabulary.Word{word}
	key, skill := vocabulary.Key(alone)
	_, senseLength := senseAt(alone)
	_, strength := place.Lookup(word.Text)
	return skill == nil && senseLength == 0 && strength <= place.Weak && !r.corpus.InRepositories(key)
}

// addWord adds a word that no table knows.
func (r *reader) addWord(word vocabulary.Word) {
	words := []vocabulary.Word{word}
	option := r.wordOption(words)
	isName := r.corpus.InNames(word.Text)
	count := r.corpus.Count(option.Key)
	unknown := count == 0 && !isName
	if name, ok := vocabulary.LanguageName(option.Label); ok && unknown && (r.isCapitalised(word) || !isEveryday(word)) {
		r.add(words, Option{Kind: Skill, Key: vocabulary.KeyOf(name), Label: name})
		return
	}
	if !isName && !isEveryday(word) {
		r.suspects = append(r.suspects, suspect{word, count, r.placeCue() >= placePossible})
	}
	inRepositories := r.corpus.InRepositories(option.Key)
	if cue := r.placeCue(); cue == placeCertain && !inRepositories || cue == placePossible && unknown && r.isCapitalised(word) {
		r.add(words, Option{Kind: LocationText, Key: word.Text, Label: option.Label})
		return
	}
	descriptive := looksDescriptive(word.Text) && !inRepositories && !isName || looksLikePeople(word.Text) && unknown || r.standsAsVerb(word)
	r.addUnlisted(words, descriptive, option)
}

// keepGeneric remembers a word such as "server", with the filler before it if they make a phrase: "language server".
func (r *reader) keepGeneric(words []vocabulary.Word) {
	if r.lead.negated {
		r.add(words, r.wordOption(words))
		return
	}
	if len(r.previous) == 1 && vocabulary.IsPair(r.previous[0], words[0]) {
		pair := slices.Concat(r.previous, words)
		before, _ := senseAt(pair)
		if key, _ := vocabulary.Key(pair); before.isFiller() && r.corpus.InRepositories(key) && r.corpus.Count(key) >= phraseMinimum {
			words = pair
		}
	}
	r.generics = append(r.generics, r.condition(words, r.wordOption(words)))
}

// standsAsVerb recognises the place of a verb or an adjective: "who can untangle", "is very thorough".
func (r *reader) standsAsVerb(word vocabulary.Word) bool {
	before, _ := grammar.Longest(r.previous)
	infinitive := (before.role == filler || before.role == seeking || before.role == willing) && r.previous[len(r.previous)-1].Text == "to"
	return (before.role == auxiliary || infinitive) && word.Gap == vocabulary.Space && !r.isCapitalised(word)
}

func (r *reader) wordOption(words []vocabulary.Word) Option {
	key, _ := vocabulary.Key(words)
	return Option{Kind: Word, Key: key, Label: r.typed(words)}
}

// isMeantLiterally recognises a query that is one word of filler, such as "search", which people do work on.
func (r *reader) isMeantLiterally(word []vocabulary.Word) bool {
	if meaning, _ := senseAt(word); !meaning.isFiller() {
		return false
	}
	_, strength := place.Lookup(r.Text) // "US"
	return strength != place.Sure && r.corpus.InRepositories(vocabulary.Singular(word[0].Text))
}
