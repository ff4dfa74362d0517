package profile

import (
	"slices"
	"strings"
)

// Corrections are an owner's changes to what was imported or synced. They apply to the public view alone,
// so they outlast new figures and can be taken back. None of them adds a skill, a repository or a figure.
type Corrections struct {
	// Location stands in for the stored one. Empty shows none.
	Location        *string  `json:"location,omitzero"`
	HiddenLanguages []string `json:"hiddenLanguages,omitzero"`
	// HiddenRepos are written as owner/name.
	HiddenRepos []string `json:"hiddenRepos,omitzero"`
	// SOUserID is the Stack Overflow account that the owner says is theirs, or 0 for none. Their word does
	// not confirm it.
	SOUserID *int64 `json:"soUserId,omitzero"`
}

// HidesLanguage reports whether the owner does not want to be found for the language.
func (c *Corrections) HidesLanguage(name string) bool {
	return c != nil && containsFold(c.HiddenLanguages, name)
}

// HidesRepository reports whether the owner does not want to be found for a repository, given as [Corrections.HiddenRepos] has it.
func (c *Corrections) HidesRepository(name string) bool {
	return c != nil && containsFold(c.HiddenRepos, name)
}

func containsFold(list []string, text string) bool {
	return slices.ContainsFunc(list, func(item string) bool { return strings.EqualFold(item, text) })
}

// StackOverflowID returns the account to read figures from: the one that the owner named, or else the
// stored one, or 0. It reports false if the owner says that they have none.
func (d *Document) StackOverflowID() (id int64, ok bool) {
	if named := valueOf(d.Corrections).SOUserID; named != nil {
		return *named, *named != 0
	}
	return valueOf(d.SOUserID), true
}
