package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// CompleteSkill returns up to limit known skills whose name starts with the prefix, or of which it is an alias.
// Those that more listed people have come first.
func (v *View) CompleteSkill(prefix string, limit int) []string {
	words := vocabulary.Split(nil, prefix)
	typed := vocabulary.Join(words)
	_, meant := vocabulary.Key(words)
	people := map[string]int{}
	var labels []string
	for skill := range vocabulary.AllSkills() {
		if skill == meant || strings.HasPrefix(skill.Key, typed) {
			labels, people[skill.Label] = append(labels, skill.Label), v.count(term(skillField, skill.Key))
		}
	}
	slices.SortFunc(labels, func(a, b string) int { return cmp.Or(people[b]-people[a], strings.Compare(a, b)) })
	return labels[:min(len(labels), limit)]
}
