package vocabulary

import (
	"iter"
	"strings"
)

// PhraseTable gives meanings to words and phrases, in the singular and the plural. The zero value is empty.
type PhraseTable[T any] struct {
	entries map[string]phrase[T] // by the words with spaces between them
	// A bit for each first word, which rules out most words without a look at the entries.
	starts [startBits / 64]uint64
}

const startBits = 1 << 16

// startBit is a quick hash.
func startBit(word string) (bit uint) {
	for i := range len(word) {
		bit = bit*31 + uint(word[i])
	}
	return bit % startBits
}

func (b *PhraseTable[T]) mayStartWith(word string) bool {
	bit := startBit(word)
	return b.starts[bit/64]&(1<<(bit%64)) != 0
}

type phrase[T any] struct {
	meaning   T
	complete  bool
	continues bool // a longer phrase starts with these words
}

// Add gives a phrase a meaning, unless it has one.
func (b *PhraseTable[T]) Add(text string, meaning T) {
	if b.entries == nil {
		b.entries = map[string]phrase[T]{}
	}
	words := Split(nil, text)
	if len(words) > 0 {
		bit := startBit(words[0].Text)
		b.starts[bit/64] |= 1 << (bit % 64)
	}
	prefix := ""
	for i, word := range words {
		key := prefix + word.Text
		entry := b.entries[key]
		if i < len(words)-1 {
			entry.continues = true
		} else if !entry.complete {
			entry.meaning, entry.complete = meaning, true
		}
		b.entries[key] = entry
		prefix = key + " "
	}
}

// Longest finds the longest phrase that the words start with, and its length in words, which is 0 when there is none.
func (b *PhraseTable[T]) Longest(words []Word) (meaning T, length int) {
	if len(words) == 0 {
		return meaning, 0
	}
	if first := words[0].Text; !b.mayStartWith(first) && (!strings.HasSuffix(first, "s") || !b.mayStartWith(Singular(first))) {
		return meaning, 0
	}
	key := make([]byte, 0, 64)
	for i, word := range words {
		if i > 0 && word.Gap > Slash {
			break
		}
		entry := b.entries[string(append(key, word.Text...))]
		found := entry
		if !found.complete {
			if singular := Singular(word.Text); singular != word.Text {
				found = b.entries[string(append(key, singular...))]
			}
		}
		if found.complete {
			meaning, length = found.meaning, i+1
		}
		if !entry.continues {
			break
		}
		key = append(append(key, word.Text...), ' ')
	}
	return meaning, length
}

// Words yields the entries that are one word long, in no order.
func (b *PhraseTable[T]) Words() iter.Seq[string] {
	return func(yield func(string) bool) {
		for text, entry := range b.entries {
			if entry.complete && !strings.Contains(text, " ") && !yield(text) {
				return
			}
		}
	}
}

// Sections yields the lines of a table, each with the name of the "[section]" that it stands in.
// Blank lines and those that start with "//" are left out.
func Sections(table string) iter.Seq2[string, string] {
	return func(yield func(section, line string) bool) {
		section := ""
		for line := range strings.Lines(table) {
			switch line = strings.TrimSpace(line); {
			case line == "" || strings.HasPrefix(line, "//"):
			case line[0] == '[':
				section = strings.Trim(line, "[]")
			case !yield(section, line):
				return
			}
		}
	}
}

// Singular takes an English plural ending off a word.
func Singular(word string) string {
	stem, plural := strings.CutSuffix(word, "s")
	switch {
	case !plural || len(stem) < 3 || endsInAny(stem, "s", "j", "u", "si"):
		return word
	case len(stem) > 4 && strings.HasSuffix(stem, "ie"):
		return strings.TrimSuffix(stem, "ie") + "y"
	case endsInAny(stem, "sse", "xe", "she", "tche", "rche", "nche"):
		return strings.TrimSuffix(stem, "e")
	}
	return stem
}

func endsInAny(word string, endings ...string) bool {
	for _, ending := range endings {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}
