package vocabulary

// negationReach is how many words a negation can cover.
const negationReach = 7

var (
	// "don" and its like are what [Split] leaves of "don't".
	negations = setOf(`not no never neither nor without cannot don doesn didn dont won isn wouldn hate hates dislike dislikes
		avoid avoids except stop stopped quit refuse refuses`)
	// After these a negation denies nothing: "when I am not writing Go", "why not Rust".
	conditions = setOf("when if while why whether")
	// After these "but" is a negation: "anything but PHP".
	wholes = setOf("anything everything")
	// These end a negation: "not only PHP", "not a designer but a Go developer".
	contrasts = setOf("but only just yet though although however because so instead rather now")
)

// Affirmed drops the words that a text denies, such as PHP in "I do not do PHP". It reuses the memory of words.
func Affirmed(text string, words []Word) []Word {
	kept := words[:0]
	var previous Word
	reach, conditional := 0, false
	for i, word := range words {
		if word.Gap >= Comma {
			conditional = false
		}
		if reach > 0 && endsNegation(previous, words[i:]) {
			reach = 0
		}
		switch {
		case conditions.has(word.Text):
			conditional = true
		case !conditional && (isNegation(text, words[i:]) || word.Text == "but" && wholes.has(previous.Text) && word.Gap == Space):
			if reach == 0 || word.Text == "nor" {
				reach = negationReach + 1
			} else {
				reach = 0 // "cannot live without Rust"
			}
		}
		if reach > 0 {
			reach--
		} else {
			if len(kept) > 0 && kept[len(kept)-1].End != previous.End {
				word.Gap = Stop
			}
			kept = append(kept, word)
		}
		previous = word
	}
	return kept
}

func isNegation(text string, words []Word) bool {
	word := words[0]
	if len(words) == 1 || word.Gap == Glued {
		return false
	}
	if word.Text == "can" || word.Text == "don" || word.Text == "won" {
		return contractionLength(text[word.End:]) > 0
	}
	if word.Text == "anti" {
		return isSkill(words[1]) // but not "anti-cheat"
	}
	// "no-code" and "not-for-profit" are words of their own.
	return negations.has(word.Text) && words[1].Gap == Space
}

// endsNegation reports whether the first of the words is past a negation. One runs on through a list of skills.
func endsNegation(previous Word, words []Word) bool {
	switch word := words[0]; {
	case word.Gap == Stop || contrasts.has(word.Text):
		return true
	case word.Gap == Comma:
		return !isSkill(previous) || !isListOfAlternatives(words)
	case word.Text == "and":
		return len(words) == 1 || !isSkill(previous) || !isSkill(words[1])
	}
	return false
}

// isListOfAlternatives recognises the rest of "no PHP, Java or Perl".
func isListOfAlternatives(words []Word) bool {
	for _, word := range words[:min(len(words), negationReach)] {
		if word.Gap == Stop || !isSkill(word) {
			return word.Text == "or" || word.Text == "nor"
		}
	}
	return false
}

func isSkill(word Word) bool {
	skill, _ := SkillAt([]Word{word})
	return skill != nil
}
