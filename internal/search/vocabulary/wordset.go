package vocabulary

import "strings"

// wordSet is a short list of words that every word of every profile is checked against. Most are ruled out by their
// first letter and length, without hashing.
type wordSet struct {
	lengths [256]uint32 // by first byte, a bit for each length
	words   map[string]bool
}

func setOf(words string) *wordSet {
	set := &wordSet{words: map[string]bool{}}
	for word := range strings.FieldsSeq(words) {
		set.lengths[word[0]] |= 1 << len(word)
		set.words[word] = true
	}
	return set
}

func (s *wordSet) has(word string) bool {
	return word != "" && s.lengths[word[0]]&(1<<len(word)) != 0 && s.words[word]
}
