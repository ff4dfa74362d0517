package search

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

const excerptWords = 5 // on each side of a mention

// why cites a person's strongest evidence for each thing that the plan asks for.
func (a *analyser) why(p *plan, h hit, d *Developer) []string {
	m := matcher{plan: p, layer: h.layer}
	why := make([]string, 0, 1+len(p.ranking)+len(p.filters))
	cite := func(terms []postings.Term) bool {
		t, tier := m.strongest(m.sources(terms), h.id)
		if t != 0 {
			why = appendNew(why, a.cite(&d.Public, t, tier))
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
		why = append(why, citeName(&d.Public))
	}
	for _, c := range p.filters {
		cite(c.terms)
	}
	if len(why) == 0 {
		why = append(why, "Ranked "+grouped(int64(d.GlobalRank))+" by public activity")
	}
	return why
}

// cite words the evidence that gave a person a term at a tier.
func (a *analyser) cite(p *profile.Public, t postings.Term, tier postings.Tier) string {
	switch fieldOf(t) {
	case skillField:
		return a.citeSkill(p, t, tier)
	case loginField:
		return "Exact login: " + p.Login
	case fullNameField:
		return "Exact name: " + p.Name
	case nameField:
		return citeName(p)
	case languageField:
		return citeLanguage(p, tier, func(name string) bool { return a.language(name).term == t })
	case repositoryField, ownerField:
		return citeRepositoryByName(p, t, tier)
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

func (a *analyser) citeSkill(p *profile.Public, t postings.Term, tier postings.Tier) string {
	if tier == mentions {
		return a.citeMention(p, t)
	}
	for _, repo := range byInvolvement(p.Repositories) {
		if max(roleIn(repo), leads) != max(tier, leads) {
			continue // its signs cannot have this tier
		}
		for sign := range a.signsIn(repo) {
			if sign.tier == tier && sign.term == t {
				return citeRepository(repo, sign.topic)
			}
		}
	}
	return citeLanguage(p, tier, func(name string) bool { return slices.Contains(a.language(name).skills, t) })
}

func (a *analyser) citeMention(p *profile.Public, t postings.Term) string {
	if excerpt := a.excerpt(p.Bio, t); excerpt != "" {
		return "Bio: " + excerpt
	}
	for _, repo := range byInvolvement(p.Repositories) {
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

// byInvolvement orders repositories so that the most telling one is cited.
func byInvolvement(repos []profile.Repository) []*profile.Repository {
	sorted := make([]*profile.Repository, len(repos))
	for i := range repos {
		sorted[i] = &repos[i]
	}
	slices.SortStableFunc(sorted, func(a, b *profile.Repository) int {
		return cmp.Or(cmp.Compare(roleIn(a), roleIn(b)), cmp.Compare(b.Stars, a.Stars))
	})
	return sorted
}

func citeRepositoryByName(p *profile.Public, t postings.Term, tier postings.Tier) string {
	for _, repo := range byInvolvement(p.Repositories) {
		name := strings.ToLower(repo.FullName)
		if roleIn(repo) == tier && (term(repositoryField, name) == t || term(ownerField, ownerOf(name)) == t) {
			return citeRepository(repo, "")
		}
	}
	return ""
}

// citeRepository gives "412 contributions to pallets/flask (Python, 58,000 stars, topic wsgi)".
func citeRepository(repo *profile.Repository, topic string) string {
	details := make([]string, 0, 3)
	if repo.Language != "" {
		details = append(details, repo.Language)
	}
	if repo.Stars > 0 {
		details = append(details, counted(repo.Stars, "star"))
	}
	if topic != "" {
		details = append(details, "topic "+topic)
	}
	part := "Owns " + repo.FullName
	if !repo.Owned {
		part = citeContributions(repo.Contributions, repo.FullName)
	}
	if len(details) == 0 {
		return part
	}
	return part + " (" + strings.Join(details, ", ") + ")"
}

func citeContributions(count int64, fullName string) string {
	if count <= 0 {
		return "Contributes to " + fullName
	}
	return counted(count, "contribution") + " to " + fullName
}

func citeLanguage(p *profile.Public, tier postings.Tier, isMeant func(language string) bool) string {
	for name, own := range languagesOf(p) {
		if own != tier || !isMeant(name) {
			continue
		}
		text := "Uses " + name
		if tier == topLanguage {
			text = "Top language is " + name
		}
		for _, language := range p.Languages {
			if language.Name == name && language.Percent >= 1 {
				return fmt.Sprintf("%s (%.0f%% of public work)", text, language.Percent)
			}
		}
		return text
	}
	return ""
}

func citeName(p *profile.Public) string {
	if p.Name == "" {
		return "Login is " + p.Login
	}
	return "Name is " + p.Name + " (@" + p.Login + ")"
}

func citePreference(label string, values []string, preferences *profile.Preferences) string {
	return label + ": " + strings.Join(values, ", ") + " (self-declared, until " + preferences.ExpiresAt.Format(time.DateOnly) + ")"
}

func counted(count int64, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return grouped(count) + " " + noun + "s"
}

// grouped writes a positive number with commas between the thousands.
func grouped(number int64) string {
	digits := strconv.FormatInt(number, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
