package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

const excerptWords = 5 // on each side of a mention

// why cites a person's strongest evidence for each thing that the plan asks for.
func (a *analyser) why(p *plan, h hit, d *Developer) []string {
	m := matcher{plan: p, layer: h.layer}
	why := make(citations, 0, 4)
	cite := func(terms []postings.Term) bool {
		t, tier := m.strongest(m.sources(terms), h.id)
		if t != 0 {
			why.add(a.cite(&d.Public, t, tier))
		}
		return t != 0
	}
	named := h.tier <= exactName && cite(p.exact)
	complete := true
	for _, c := range p.ranking {
		complete = cite(c.terms) && complete
	}
	for _, c := range p.sentence {
		if !c.Excluded && !c.Kind().IsSubject() {
			complete = cite(c.terms) && complete
		}
	}
	if !complete && !named {
		why.add(citation{text: citeName(&d.Public)})
	}
	for _, c := range p.filters {
		cite(c.terms)
	}
	if len(why) == 0 {
		return []string{"Ranked " + grouped(int64(d.GlobalRank)) + " by public activity"}
	}
	return why.texts()
}

// cite finds the evidence that gave a person a term at a tier.
func (a *analyser) cite(p *profile.Public, t postings.Term, tier postings.Tier) citation {
	switch fieldOf(t) {
	case skillField:
		return a.citeSkill(p, t, tier)
	case repositoryField, ownerField:
		return citeRepositoryByName(p, t, tier)
	}
	return citation{text: a.citeFact(p, t, tier)}
}

func (a *analyser) citeFact(p *profile.Public, t postings.Term, tier postings.Tier) string {
	switch fieldOf(t) {
	case loginField:
		return "Exact login: " + p.Login
	case fullNameField:
		return "Exact name: " + p.Name
	case nameField:
		return citeName(p)
	case languageField:
		return citeLanguage(p, tier, func(name string) bool { return a.language(name).term == t })
	case availableField:
		return "Accepts introduction requests from verified agents"
	case opportunityField:
		return citePreference("Open to opportunities", p.Preferences.Types, p.Preferences)
	case workModeField:
		return citePreference("Work modes", p.Preferences.WorkModes, p.Preferences)
	case roleField:
		return citePreference("Open to roles", p.Preferences.Roles, p.Preferences)
	}
	return "Located in " + p.Location
}

func (a *analyser) citeSkill(p *profile.Public, t postings.Term, tier postings.Tier) citation {
	if tier == mentions {
		return citation{text: a.citeMention(p, t)}
	}
	for _, repo := range ByInvolvement(p.Repositories) {
		if max(roleIn(repo), leads) != max(tier, leads) {
			continue // its signs cannot have this tier
		}
		for sign := range a.signsIn(repo) {
			if sign.tier == tier && sign.term == t {
				return citation{repo: repo, topics: appendNew(nil, sign.topic)}
			}
		}
	}
	return citation{text: citeLanguage(p, tier, func(name string) bool { return slices.Contains(a.language(name).skills, t) })}
}

func (a *analyser) citeMention(p *profile.Public, t postings.Term) string {
	if excerpt := a.excerpt(p.Bio, t); excerpt != "" {
		return "Bio: " + excerpt
	}
	for _, repo := range ByInvolvement(p.Repositories) {
		if excerpt := a.excerpt(repo.Description, t); excerpt != "" {
			return "Description of " + repo.FullName + ": " + excerpt
		}
	}
	return ""
}

// excerpt quotes the words around the first mention of a term in a text, or returns "" when there is none.
func (a *analyser) excerpt(text string, t postings.Term) string {
	words := a.split(text)
	for key, word := range vocabulary.Mentions(words) {
		if term(skillField, key) != t {
			continue
		}
		at := slices.Index(words, word)
		start, end, before, after := 0, len(text), "", ""
		if at > excerptWords {
			start, before = words[at-excerptWords].Start, "…"
		}
		if at+excerptWords < len(words)-1 {
			end, after = words[at+excerptWords].End, "…"
		}
		return "“" + before + strings.Join(strings.Fields(text[start:end]), " ") + after + "”"
	}
	return ""
}

// ByInvolvement orders repositories by the person's part in them, and then by stars.
func ByInvolvement(repos []profile.Repository) []*profile.Repository {
	sorted := make([]*profile.Repository, len(repos))
	for i := range repos {
		sorted[i] = &repos[i]
	}
	slices.SortStableFunc(sorted, func(a, b *profile.Repository) int {
		return cmp.Or(cmp.Compare(roleIn(a), roleIn(b)), cmp.Compare(b.Stars, a.Stars))
	})
	return sorted
}

func citeRepositoryByName(p *profile.Public, t postings.Term, tier postings.Tier) citation {
	for _, repo := range ByInvolvement(p.Repositories) {
		name := strings.ToLower(repo.FullName)
		if roleIn(repo) == tier && (term(repositoryField, name) == t || term(ownerField, ownerOf(name)) == t) {
			return citation{repo: repo}
		}
	}
	return citation{}
}
