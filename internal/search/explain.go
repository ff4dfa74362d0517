package search

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

const excerptWords = 5 // on each side of a mention

// why cites what weighed most for each of the clauses that a person has, in their order.
func (a *analyser) why(at position, d *Developer, clauses [][]postings.Term, now time.Time) []string {
	terms := make([]postings.Term, 0, len(clauses))
	for _, clause := range clauses {
		if t, _ := at.layer.heaviest(at.layer.sources(clause), at.id, now); t != 0 {
			terms = append(terms, t)
		}
	}
	if len(terms) == 0 {
		return []string{"Ranked " + grouped(int64(d.GlobalRank)) + " by public activity"}
	}
	return a.cite(&d.Public, terms)
}

// cite words a person's evidence for terms that they have.
func (a *analyser) cite(p *profile.Public, terms []postings.Term) []string {
	a.weighBest(p, slices.DeleteFunc(slices.Clone(terms), func(t postings.Term) bool { return !isWeighed(t) }))
	why := make(citations, 0, len(terms))
	for _, t := range terms {
		if isWeighed(t) {
			why.add(a.citeEvidence(p, a.evidence.of(t)))
		} else {
			why.add(citation{text: a.citeFact(p, t)})
		}
	}
	return why.texts()
}

func (a *analyser) citeFact(p *profile.Public, t postings.Term) string {
	switch fieldOf(t) {
	case loginField:
		return "Exact login: " + p.Login
	case fullNameField:
		return "Exact name: " + p.Name
	case nameField:
		return citeName(p)
	case companyField:
		return "Company: " + p.Company
	case languageField:
		for name := range languagesOf(p) {
			if a.language(name).term == t {
				return citeLanguage(p, name)
			}
		}
	case availableField:
		return "Accepts introduction requests from verified agents"
	case opportunityField:
		return citePreference("Open to opportunities", p.Preferences.Types, p.Preferences)
	case workModeField:
		return citePreference("Work modes", p.Preferences.WorkModes, p.Preferences)
	case roleField:
		return citePreference("Open to roles", p.Preferences.Roles, p.Preferences)
	case declaredPlaceField, declaredLocationField:
		return citePreference("Open to work in", p.Preferences.Locations, p.Preferences)
	}
	return "Located in " + p.Location
}

func (a *analyser) citeEvidence(p *profile.Public, e *evidence) citation {
	var c citation
	shown := e.term
	if by := e.sign.impliedBy; by != nil {
		shown = by.term
		c.implications = []string{e.sign.skill.Label + " by " + by.Label}
	}
	switch e.sign.origin {
	case fromBio:
		c.text = "Bio: " + a.excerpt(p.Bio, shown)
	case fromDescription:
		c.text = "Description of " + e.repo.FullName + ": " + a.excerpt(e.repo.Description, shown)
	case fromLanguages:
		c.text = citeLanguage(p, e.sign.label)
	default:
		c.repo, c.topics = e.repo, appendNew(nil, e.sign.label)
	}
	return c
}

// excerpt quotes the words around the first mention of a term in a text.
func (a *analyser) excerpt(text string, t postings.Term) string {
	var mention int
	for key, word := range a.mentions(text) {
		if term(skillField, key) == t {
			mention = word.Start
			break
		}
	}
	words := a.split(text)
	at := slices.IndexFunc(words, func(word vocabulary.Word) bool { return word.Start == mention })
	start, end, before, after := 0, len(text), "", ""
	if at > excerptWords {
		start, before = words[at-excerptWords].Start, "…"
	}
	if at+excerptWords < len(words)-1 {
		end, after = words[at+excerptWords].End, "…"
	}
	return "“" + before + strings.Join(strings.Fields(text[start:end]), " ") + after + "”"
}

// ByWorth orders a person's repositories by how much of their work each shows.
func ByWorth(p *profile.Public) []*profile.Repository {
	sorted := make([]*profile.Repository, len(p.Repositories))
	worth := make(map[*profile.Repository]float64, len(sorted))
	for i := range sorted {
		sorted[i] = &p.Repositories[i]
		worth[sorted[i]] = sorted[i].Impact(p.UpdatedAt) * sorted[i].Software()
	}
	slices.SortStableFunc(sorted, func(a, b *profile.Repository) int { return cmp.Compare(worth[b], worth[a]) })
	return sorted
}
