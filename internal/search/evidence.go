package search

import (
	"iter"
	"slices"
	"strings"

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

func (a *analyser) pack(p *profile.Public) record.Record {
	return record.Pack(p, a.location(p.Location).countries)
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
	for _, t := range a.location(p.Location).terms {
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
	for name, tier := range languagesOf(p) {
		language := a.language(name)
		post(language.term, tier)
		for _, skill := range language.skills {
			post(skill, tier)
		}
	}
	for i := range p.Repositories {
		repo := &p.Repositories[i]
		fullName := strings.ToLower(repo.FullName)
		post(term(repositoryField, fullName), roleIn(repo))
		post(term(ownerField, ownerOf(fullName)), roleIn(repo))
		for sign := range a.signsIn(repo) {
			post(sign.term, sign.tier)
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
	term  postings.Term
	tier  postings.Tier
	topic string // the topic that shows it, if one does
}

// signsIn yields what a repository is about: its language, its topics, its name and its organisation.
func (a *analyser) signsIn(repo *profile.Repository) iter.Seq[sign] {
	return func(yield func(sign) bool) {
		role := roleIn(repo)
		if repo.Language != "" {
			for _, skill := range a.language(repo.Language).skills {
				if !yield(sign{term: skill, tier: role}) {
					return
				}
			}
		}
		for _, topic := range repo.Topics {
			if !a.topic(topic).yieldSigns(sign{tier: role, topic: topic}, repo, yield) {
				return
			}
		}
		owner, name, _ := strings.Cut(repo.FullName, "/")
		named := sign{tier: role}
		if role == leadsPopular && repo.Stars >= famousStars {
			named.tier = leadsNamesake
		}
		if a.label(name).yieldSigns(named, repo, yield) && !repo.Owned {
			a.label(owner).yieldSigns(sign{tier: role}, repo, yield)
		}
	}
}

// yieldSigns yields the label as a whole, and then its parts, which say less: "flask-login" is not Flask itself.
// Nor does the name of a language say as much as being written in it.
func (l label) yieldSigns(whole sign, repo *profile.Repository, yield func(sign) bool) bool {
	part := whole
	part.tier = max(whole.tier, leads)
	if l.isLanguage && repo.Language != "" {
		whole = part
	}
	if whole.term = l.whole; l.whole != 0 && !yield(whole) {
		return false
	}
	for _, part.term = range l.parts {
		if !yield(part) {
			return false
		}
	}
	return true
}
