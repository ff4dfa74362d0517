package search

import (
	"cmp"
	"maps"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

const (
	relatedSample = 60 // people with the most evidence of a skill, in each layer, whose repositories are looked at
	fewestShared  = 2  // repositories that must carry both
	mostRelated   = 5
)

// related returns the keys of what goes with a skill without implying it, the closest first: the topics that
// repositories about the skill carry far more often than others do.
func (v *View) related(key string) []string {
	shared, repositories := v.topicsBeside(key)
	closeness, people := map[string]float64{}, v.Len()
	for topic, count := range shared {
		// Whoever has a skill that implies this one matches outright.
		skill := vocabulary.SkillWithKey(topic)
		if count < fewestShared || skill != nil && slices.Contains(skill.Implies, vocabulary.SkillWithKey(key)) {
			continue
		}
		const leastLift = 5
		here, everywhere := float64(count)/float64(repositories), float64(v.count(term(skillField, topic)))/float64(people)
		if here >= leastLift*everywhere {
			closeness[topic] = here * rarity(v.count(term(skillField, topic)), people)
		}
	}
	keys := slices.SortedFunc(maps.Keys(closeness), func(a, b string) int {
		return cmp.Or(cmp.Compare(closeness[b], closeness[a]), cmp.Compare(a, b))
	})
	return keys[:min(len(keys), mostRelated)]
}

// topicsBeside counts the other topics of some repositories about a skill, and those repositories.
func (v *View) topicsBeside(key string) (shared map[string]int, repositories int) {
	analyser := analyserPool.Get().(*analyser)
	defer analyserPool.Put(analyser)
	t, shared, seen := term(skillField, key), map[string]int{}, map[string]bool{}
	isAbout := func(repo *profile.Repository) bool {
		return slices.ContainsFunc(analyser.signsIn(repo), func(s sign) bool { return s.term == t && s.impliedBy == nil })
	}
	for i := range v.layers {
		layer := &v.layers[i]
		for _, id := range layer.table.List(t).Heaviest(relatedSample) {
			if !layer.isLive(id) {
				continue
			}
			person, _ := layer.records[id].Unpack()
			for _, repo := range person.Repositories {
				if len(repo.Topics) == 0 || seen[repo.FullName] || !isAbout(&repo) {
					continue
				}
				seen[repo.FullName] = true
				for _, topic := range topicKeys(repo.Topics) {
					shared[topic]++
				}
			}
		}
	}
	delete(shared, key)
	return shared, len(seen)
}

// topicKeys gives each key once, however many spellings of it there are.
func topicKeys(topics []string) []string {
	var keys []string
	for _, topic := range topics {
		if saysWhatItIsAbout(topic) {
			keys = appendNew(keys, vocabulary.KeyOf(topic))
		}
	}
	return keys
}
