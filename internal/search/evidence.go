package search

import (
	"iter"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/place"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
	"github.com/devglobe-mcp/devglobe/internal/search/record"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// What it takes to reach a tier.
const (
	leadContributions    = 100
	regularContributions = 10
	popularStars         = 100
	famousStars          = 1000
)

const rememberedLocations = 1 << 15

// analyser works out the terms of profiles. The zero value is ready, and is not safe for concurrent use.
type analyser struct {
	locations map[string]location // many people type the same
	words     []vocabulary.Word
}

type location struct {
	countries []string
	terms     []postings.Term
}

func (a *analyser) pack(p *profile.Public) record.Record {
	return record.Pack(p, a.locate(p.Location).countries)
}

// split returns words that last until the next call.
func (a *analyser) split(text string) []vocabulary.Word {
	a.words = vocabulary.Split(a.words[:0], text)
	return a.words
}

func (a *analyser) locate(text string) location {
	if known, ok := a.locations[text]; ok || text == "" {
		return known
	}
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
	if a.locations == nil || len(a.locations) == rememberedLocations {
		a.locations = map[string]location{}
	}
	a.locations[text] = found
	return found
}

// appendPostings appends each term of a person once, at the tier of their strongest evidence for it.
func (a *analyser) appendPostings(all []postings.Posting, p *profile.Public, id uint32) []postings.Posting {
	start := len(all)
	post := func(t postings.Term, tier postings.Tier) {
		all = append(all, postings.Posting{Term: t, Entry: postings.NewEntry(tier, id)})
	}
	a.postNames(p, post)
	a.postWork(p, post)
	a.postMentions(skillField, p.Bio, post)
	for _, t := range a.locate(p.Location).terms {
		post(t, mentions)
	}
	a.postAvailability(p, post)

	postings.Sort(all[start:])
	own := slices.CompactFunc(all[start:], func(a, b postings.Posting) bool { return a.Term == b.Term })
	return all[:start+len(own)]
}

type poster func(postings.Term, postings.Tier)

func (a *analyser) postNames(p *profile.Public, post poster) {
	login := profile.LoginKey(p.Login)
	post(term(loginField, login), exactLogin)
	for _, word := range a.split(login) {
		if word.Text != login {
			post(term(nameField, word.Text), inName)
		}
	}
	if words := a.split(p.Name); len(words) > 0 {
		post(term(fullNameField, vocabulary.Join(words)), exactName)
		for _, word := range words {
			post(term(nameField, word.Text), inName)
		}
	}
}

func (a *analyser) postWork(p *profile.Public, post poster) {
	for language, tier := range languagesOf(p) {
		post(term(languageField, languageKey(language)), tier)
		for key := range a.languageSkills(language) {
			post(term(skillField, key), tier)
		}
	}
	for i := range p.Repositories {
		repo := &p.Repositories[i]
		fullName := strings.ToLower(repo.FullName)
		post(term(repositoryField, fullName), roleIn(repo))
		post(term(ownerField, ownerOf(fullName)), roleIn(repo))
		for sign := range a.signsIn(repo) {
			post(term(skillField, sign.key), sign.tier)
		}
		a.postMentions(skillField, repo.Description, post)
	}
}

func (a *analyser) postMentions(f field, text string, post poster) {
	for key := range vocabulary.Mentions(a.split(text)) {
		post(term(f, key), mentions)
	}
}

func (a *analyser) postAvailability(p *profile.Public, post poster) {
	if p.AvailableForAgents {
		post(term(availableField, ""), mentions)
	}
	if p.Preferences == nil {
		return
	}
	for _, kind := range p.Preferences.Types {
		post(term(opportunityField, kind), mentions)
	}
	for _, mode := range p.Preferences.WorkModes {
		post(term(workModeField, mode), mentions)
	}
	for _, role := range p.Preferences.Roles {
		a.postMentions(roleField, role, post)
	}
}

// languagesOf yields the top language, and then all languages.
func languagesOf(p *profile.Public) iter.Seq2[string, postings.Tier] {
	return func(yield func(string, postings.Tier) bool) {
		if p.TopLanguage != "" && !yield(p.TopLanguage, topLanguage) {
			return
		}
		for _, language := range p.Languages {
			if language.Name != p.TopLanguage && !yield(language.Name, otherLanguage) {
				return
			}
		}
	}
}

// languageSkills yields the keys that using a language is evidence for: Common Lisp is also Lisp.
func (a *analyser) languageSkills(language string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if language == "" || !yield(languageKey(language)) || !strings.Contains(language, " ") {
			return
		}
		for key := range vocabulary.Mentions(a.split(language)) {
			if !yield(key) {
				return
			}
		}
	}
}

func ownerOf(fullName string) string {
	owner, _, _ := strings.Cut(fullName, "/")
	return owner
}

// roleIn is the tier that a person's part in a repository is worth.
func roleIn(repo *profile.Repository) postings.Tier {
	switch lead := repo.Owned || repo.Contributions >= leadContributions; {
	case lead && repo.Stars >= popularStars:
		return leadsPopular
	case lead:
		return leads
	case repo.Contributions >= regularContributions:
		return contributes
	}
	return touched
}

// sign is one reason to think that a repository is about something.
type sign struct {
	key   string
	tier  postings.Tier
	topic string // the topic that shows it, if one does
}

// signsIn yields what a repository is about: its language, its name, its topics and its organisation.
func (a *analyser) signsIn(repo *profile.Repository) iter.Seq[sign] {
	return func(yield func(sign) bool) {
		role := roleIn(repo)
		for key := range a.languageSkills(repo.Language) {
			if !yield(sign{key: key, tier: role}) {
				return
			}
		}
		owner, name, _ := strings.Cut(repo.FullName, "/")
		nameTier := role
		if role == leadsPopular && repo.Stars >= famousStars {
			nameTier = leadsNamesake
		}
		if !a.yieldLabel(name, sign{tier: nameTier}, repo, yield) {
			return
		}
		for _, topic := range repo.Topics {
			if !a.yieldLabel(topic, sign{tier: role, topic: topic}, repo, yield) {
				return
			}
		}
		if !repo.Owned {
			a.yieldLabel(owner, sign{tier: role}, repo, yield)
		}
	}
}

// yieldLabel yields a name or a topic as a whole, and then its parts, which say less: "flask-login" is not Flask itself.
// So does a language's name on a repository that is written in another.
func (a *analyser) yieldLabel(label string, whole sign, repo *profile.Repository, yield func(sign) bool) bool {
	words := a.split(label)
	if len(words) == 0 {
		return true
	}
	part := whole
	part.tier = max(whole.tier, leads)
	var skill *vocabulary.Skill
	whole.key, skill = vocabulary.Key(words)
	if skill != nil && skill.Kind == vocabulary.Language && repo.Language != "" {
		whole.tier = part.tier
	}
	if !yield(whole) {
		return false
	}
	for part.key = range vocabulary.Mentions(words) {
		if part.key != whole.key && !yield(part) {
			return false
		}
	}
	return true
}
