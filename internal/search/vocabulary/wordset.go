package vocabulary

import (
	"slices"
	"strings"
)

// wordSet is a short list of words that every word of every profile is checked against. Most are ruled out by their
// first letter and length.
type wordSet struct {
	lengths [256]uint32   // by first byte, a bit for each length
	words   [256][]string // by first byte
}

func setOf(words string) *wordSet {
	set := &wordSet{}
	for word := range strings.FieldsSeq(words) {
		set.lengths[word[0]] |= 1 << len(word)
		set.words[word[0]] = append(set.words[word[0]], word)
	}
	return set
}

func (s *wordSet) has(word string) bool {
	return word != "" && s.lengths[word[0]]&(1<<len(word)) != 0 && slices.Contains(s.words[word[0]], word)
}
