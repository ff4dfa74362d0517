package query

import (
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/devglobe-mcp/devglobe/internal/place"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// The shorter a word, the likelier that a slip of one letter is another word altogether.
const (
	shortestTypo    = 4 // only swapped or missing letters, and only towards a known skill
	shortestAnyEdit = 5
	shortestTwoEdit = 8
	longestTypo     = 24
	mostTypos       = 6 // a query with more unknown words is not mistyped
)

// unknownWord is a word that no table and no profile has.
type unknownWord struct {
	vocabulary.Word
	maybePlace bool
}

// correctTypos returns the sentence with its unknown words replaced by the known ones nearest to them.
func (r *reader) correctTypos() (string, []Correction) {
	var text strings.Builder
	var corrections []Correction
	copied := 0
	for _, word := range r.unknown[:min(len(r.unknown), mostTypos)] {
		if meant := r.meant(word); meant != "" {
			corrections = append(corrections, Correction{Typed: r.Text[word.Start:word.End], Read: meant})
			text.WriteString(r.Text[copied:word.Start] + meant)
			copied = word.End
		}
	}
	return text.String() + r.Text[copied:], corrections
}

// meant finds the word that was probably meant, or "".
func (r *reader) meant(word unknownWord) string {
	if skill := r.nearestSkill(word.Text); skill != "" || len(word.Text) < shortestAnyEdit {
		return skill
	}
	if word.maybePlace {
		if name := likeliest(slips(word.Text), placeWeight); name != "" {
			return strings.ToUpper(name[:1]) + name[1:]
		}
	}
	if phrase := likeliest(slips(word.Text), grammarWeight); phrase != "" {
		return phrase
	}
	return likeliest(slips(word.Text), func(candidate string) int {
		if key := vocabulary.Singular(candidate); r.corpus.InRepositories(key) {
			return r.corpus.Count(key)
		}
		return 0
	})
}

// nearestSkill finds the spelling of a known skill that the word is a slip of, or "".
func (r *reader) nearestSkill(word string) string {
	weight := func(candidate string) int {
		skill, _ := vocabulary.SkillAt([]vocabulary.Word{{Text: candidate}})
		if skill == nil {
			return 0
		}
		return 1 + r.corpus.Count(skill.Key)
	}
	if spelling := likeliest(slips(word), weight); spelling != "" || len(word) < shortestTwoEdit {
		return spelling
	}
	return likeliest(skillsTwoSlipsFrom(word), weight)
}

func placeWeight(candidate string) int {
	_, strength := place.Lookup(candidate)
	return int(strength - place.Weak)
}

func grammarWeight(candidate string) int {
	_, length := grammar.Longest([]vocabulary.Word{{Text: candidate}})
	return length
}

// likeliest returns the heaviest candidate, the first in the alphabet among equals, or "" when none weighs anything.
func likeliest(candidates iter.Seq[string], weigh func(string) int) string {
	best, bestWeight := "", 0
	for candidate := range candidates {
		if weight := weigh(candidate); weight > bestWeight || weight == bestWeight && candidate < best {
			best, bestWeight = candidate, weight
		}
	}
	return best
}

// slips yields the words that are one slip away. People get the first letter right: "trust" is not Rust.
func slips(word string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !isCorrectable(word) {
			return
		}
		for i := 1; i <= len(word); i++ {
			for _, candidate := range slipsAt(word[:i], word[i:], len(word) >= shortestAnyEdit) {
				if !yield(candidate) {
					return
				}
			}
		}
	}
}

func slipsAt(head, tail string, anyEdit bool) []string {
	const alphabet = "abcdefghijklmnopqrstuvwxyz"
	candidates := make([]string, 0, 2*len(alphabet)+2)
	replaces := anyEdit && tail != ""
	if len(tail) > 1 {
		candidates = append(candidates, head+tail[1:2]+tail[:1]+tail[2:])
	}
	if replaces {
		candidates = append(candidates, head+tail[1:])
	}
	for i := range len(alphabet) {
		candidates = append(candidates, head+alphabet[i:i+1]+tail)
		if replaces {
			candidates = append(candidates, head+alphabet[i:i+1]+tail[1:])
		}
	}
	return candidates
}

func skillsTwoSlipsFrom(word string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !isCorrectable(word) {
			return
		}
		for spelling := range vocabulary.SkillSpellings() {
			near := spelling[0] == word[0] && len(spelling) >= shortestTwoEdit && levenshtein.ComputeDistance(spelling, word) <= 2
			if near && !yield(spelling) {
				return
			}
		}
	}
}

func isCorrectable(word string) bool {
	return len(word) >= shortestTypo && len(word) <= longestTypo &&
		!strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}
