package vocabulary

import "iter"

// Key returns the key of the words taken as one thing, and the skill that they are, if they are one.
func Key(words []Word) (string, *Skill) {
	if skill := wholeSkill(words); skill != nil {
		return skill.Key, skill
	}
	return Singular(Join(words)), nil
}

// KeyOf returns the key of a label, such as a topic or the name of a language.
func KeyOf(label string) string {
	key, _ := Key(Split(make([]Word, 0, 4), label))
	return key
}

// Mentions yields the key of everything that the words mention, with the word at which it starts:
// each skill, each word, and each pair of words, which may be a phrase that no table knows.
func Mentions(words []Word) iter.Seq2[string, Word] { return MentionsWith(words, true) }

// MentionsWith is [Mentions] with or without the pairs.
func MentionsWith(words []Word, pairs bool) iter.Seq2[string, Word] {
	return func(yield func(string, Word) bool) {
		keys := make([]string, 0, 8)
		for i := 0; i < len(words); {
			var length int
			keys, length = keysAt(keys[:0], words[i:], pairs)
			if isVerbGo(words, i) {
				keys = keys[:0]
			}
			for _, key := range keys {
				if !yield(key, words[i]) {
					return
				}
			}
			i += length
		}
	}
}

// keysAt appends the keys that start at the first word, and returns how many words they use up.
func keysAt(keys []string, words []Word, pairs bool) ([]string, int) {
	skill, length := SkillAt(words)
	if skill != nil {
		keys = append(keys, skill.Key)
		if length > 1 && skill.Kind == Language {
			return keys, length // Objective-C and "c-sharp" do not mention C
		}
	}
	word := words[0].Text
	switch {
	case IsStopWord(word):
		return keys, 1
	case length > 1:
		key, _ := Key(words[:1])
		keys = append(keys, key)
	case skill == nil:
		keys = append(keys, Singular(word))
		if unversioned := versioned(word); unversioned != nil {
			keys = append(keys, unversioned.Key)
		}
	}
	if pairs && length != 2 && len(words) > 1 && IsPair(words[0], words[1]) {
		keys = append(keys, Singular(word+words[1].Text))
	}
	return keys, 1
}

// IsPair reports whether [Mentions] takes two neighbouring words for a possible phrase.
func IsPair(first, second Word) bool {
	pairs := func(word string) bool {
		return len(word) > 1 && !IsStopWord(word)
	}
	return second.Gap.Joins() && pairs(first.Text) && pairs(second.Text)
}

// isVerbGo tells "ready to go" and "let's go" from the language.
func isVerbGo(words []Word, i int) bool {
	if words[i].Text != "go" {
		return false
	}
	if i+1 < len(words) && words[i+1].Gap.Joins() && followsVerbGo.has(words[i+1].Text) {
		return true
	}
	return i > 0 && words[i].Gap.Joins() && precedesVerbGo.has(words[i-1].Text)
}

var (
	precedesVerbGo = setOf("to let lets i we you they will can must should never things pokemon")
	followsVerbGo  = setOf("to back beyond home away ahead far big out")
	stopWords      = setOf(`a about also am an and are as at be been but by for from had has have he her his i if in into is it its
		me my of on or our she so than that the their them these they this those to was we were what when which who with you your`)
)

// IsStopWord reports whether a word is too common to be searched for.
func IsStopWord(word string) bool { return stopWords.has(word) }
