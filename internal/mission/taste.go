package mission

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/github"
	"github.com/devglobe-mcp/devglobe/internal/profile"
)

// familiarity is what having worked on the very repository counts for, in shared topics.
const familiarity = 3

// taste is what a profile shows about the work that would suit its owner.
type taste struct {
	login        string
	languages    []string        // most used first
	topics       map[string]bool // in lower case, as are repositories
	repositories map[string]bool
}

func tasteOf(person *profile.Public) taste {
	t := taste{login: person.Login, topics: map[string]bool{}, repositories: map[string]bool{}}
	t.addLanguage(person.TopLanguage)
	for _, language := range slices.SortedStableFunc(slices.Values(person.Languages), func(a, b profile.Language) int {
		return cmp.Compare(b.Percent, a.Percent)
	}) {
		t.addLanguage(language.Name)
	}
	for _, repository := range person.Repositories {
		t.addLanguage(repository.Language)
		t.repositories[strings.ToLower(repository.FullName)] = true
		for _, topic := range repository.Topics {
			t.topics[strings.ToLower(topic)] = true
		}
	}
	// These say nothing about the subject of a project.
	delete(t.topics, "hacktoberfest")
	for _, language := range t.languages {
		delete(t.topics, strings.ToLower(language))
	}
	return t
}

// languageName covers every name that GitHub gives a language, such as C++, F*, Cap'n Proto and Graphviz (DOT).
var languageName = regexp.MustCompile(`^[\pL\pN][\pL\pN +#*.'()/_-]*$`)

const maxLanguageName = 50

func (t *taste) addLanguage(name string) {
	if len(name) <= maxLanguageName && languageName.MatchString(name) && !t.writes(name) {
		t.languages = append(t.languages, name)
	}
}

func (t *taste) writes(language string) bool {
	return slices.ContainsFunc(t.languages, func(known string) bool { return strings.EqualFold(known, language) })
}

func (t *taste) knows(ref github.Ref) bool { return t.repositories[strings.ToLower(ref.String())] }

func (t *taste) sharedTopics(topics []string) []string {
	return slices.DeleteFunc(slices.Clone(topics), func(topic string) bool { return !t.topics[strings.ToLower(topic)] })
}

// fit rates a repository by its topics.
func (t *taste) fit(repository github.Summary) int { return t.rate(repository.Ref, repository.Topics) }

var word = regexp.MustCompile(`[\pL\pN]+`)

// promise guesses the fit from what a search result shows, to spend lookups where they are likely to pay.
func (t *taste) promise(issue github.Issue) int {
	text := strings.ToLower(issue.Repository.String() + " " + issue.Title + " " + strings.Join(issue.Labels, " "))
	words := word.FindAllString(text, -1)
	for i := range len(words) - 1 {
		words = append(words, words[i]+"-"+words[i+1]) // as in machine-learning
	}
	slices.Sort(words)
	return t.rate(issue.Repository, slices.Compact(words))
}

func (t *taste) rate(ref github.Ref, topics []string) int {
	if strings.EqualFold(ref.Owner, t.login) {
		return -1 // nobody needs to be shown their own issues
	}
	rating := len(t.sharedTopics(topics))
	if t.knows(ref) {
		rating += familiarity
	}
	return rating
}
