package search

import (
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// What each kind of likeness to a repository is worth, before its rarity is counted.
const (
	topicWorth    = 1.0
	languageWorth = 1.0
	ownerWorth    = 2.0
	wordWorth     = 0.5 // a word of the name, or a skill in the description

	mostCitations = 3
)

// Repository is what GitHub says of a repository to match.
type Repository struct {
	profile.RepositoryRef
	OwnerID      int64
	Description  string
	Language     string
	Topics       []string
	Contributors []Contributor // most contributions first
}

// Contributor is an account with commits in a repository.
type Contributor struct {
	Login         string
	GitHubID      int64
	Contributions int64
}

// MatchRepository finds the developers who fit a repository: its owner, then its contributors, then the people
// whose work is most like it.
func (v *View) MatchRepository(repo *Repository, limit int) []Match {
	team := team{view: v, limit: limit, seen: map[position]bool{}}
	team.addAccount(repo.Owner, repo.OwnerID, "Owns "+repo.String())
	for _, contributor := range repo.Contributors {
		team.addAccount(contributor.Login, contributor.GitHubID, citeContributions(contributor.Contributions, repo.String()))
	}
	// GitHub lists only the first contributors, and none of the largest repositories. Profiles tell of more.
	itself := []clue{{term(repositoryField, strings.ToLower(repo.String())), 1}}
	team.addByEvidence(itself)
	team.addByEvidence(v.cluesTo(repo))
	return team.matches
}

// team collects the matches of a repository, each once.
type team struct {
	view    *View
	limit   int
	seen    map[position]bool
	matches []Match
}

func (t *team) isFull() bool { return len(t.matches) >= t.limit }

func (t *team) wants(at position) bool {
	return !t.isFull() && !t.seen[at]
}

func (t *team) add(at position) *Match {
	t.seen[at] = true
	t.matches = append(t.matches, Match{Developer: t.view.developer(at)})
	return &t.matches[len(t.matches)-1]
}

// addAccount adds whoever GitHub names, unless the profile under that login belongs to an earlier holder of it.
func (t *team) addAccount(login string, githubID int64, why string) {
	at, listed := t.view.find(login)
	if !listed {
		return
	}
	if id := at.record().Head().GitHubID; id != 0 && githubID != 0 && id != githubID {
		return
	}
	if t.wants(at) {
		t.add(at).Why = []string{why}
	} else if t.seen[at] && t.matches[0].Login == at.record().Login() {
		t.matches[0].Why = append(t.matches[0].Why, why) // the owner is a contributor too
	}
}

func (t *team) addByEvidence(clues []clue) {
	if t.isFull() {
		return
	}
	finalists := t.view.finalists(clues, func(_ position, weight float64) float64 { return weight })
	analyser := analyserPool.Get().(*analyser)
	defer analyserPool.Put(analyser)
	for _, finalist := range finalists {
		if t.wants(finalist.position) {
			match := t.add(finalist.position)
			match.Why = analyser.cite(&match.Public, heaviestHeld(finalist.position, clues))
		}
	}
}

// heaviestHeld returns the few clues that added most to a person's fit.
func heaviestHeld(at position, clues []clue) []postings.Term {
	var held []clue
	for _, c := range clues {
		if weight := at.layer.table.List(c.term).Weight(at.id); weight > 0 {
			held = append(held, clue{c.term, c.weight * likeness(weight)})
		}
	}
	terms := make([]postings.Term, min(len(held), mostCitations))
	for i, c := range heaviest(held)[:len(terms)] {
		terms[i] = c.term
	}
	return terms
}

// cluesTo lists what someone who fits a repository is likely to have worked on.
func (v *View) cluesTo(repo *Repository) []clue {
	var clues []clue
	people := v.Len()
	add := func(f field, key string, worth float64) {
		t := term(f, key)
		if count := v.count(t); count > 0 && !slices.ContainsFunc(clues, func(c clue) bool { return c.term == t }) {
			clues = append(clues, clue{t, worth * rarity(count, people)})
		}
	}
	add(ownerField, strings.ToLower(repo.Owner), ownerWorth)
	add(skillField, languageKey(repo.Language), languageWorth)
	for _, topic := range repo.Topics {
		if saysWhatItIsAbout(topic) {
			add(skillField, vocabulary.KeyOf(topic), topicWorth)
		}
	}
	for key := range vocabulary.Mentions(vocabulary.Split(nil, repo.Name)) {
		add(skillField, key, wordWorth)
	}
	for words := vocabulary.Split(nil, repo.Description); len(words) > 0; {
		skill, length := vocabulary.SkillAt(words)
		if skill != nil {
			add(skillField, skill.Key, wordWorth)
		}
		words = words[max(length, 1):]
	}
	return heaviest(clues)
}
