package record

import (
	"strings"
	"sync"

	"github.com/devglobe-mcp/devglobe/internal/search/hashed"
)

// Repositories are named, tagged and described in much the same words, so records hold numbers for those. The first
// words that the process meets get one, and they are mostly the common ones. Whether a word has a number never changes
// once it has been packed, so equal profiles still give equal records.
const (
	mostWords   = 1 << 16
	longestWord = 32
)

var dictionary struct {
	sync.Mutex // a writer holds it; a reader needs only numbers that were given out before its record was made
	numbers    hashed.Map[uint64, int32]
	words      [mostWords]string
	text       strings.Builder // of all the words, which are then one object to the garbage collector
	buffer     []byte          // for the record that is being written
}

// word writes an odd number for a word of the dictionary, and otherwise twice the length, and the bytes.
func (w *writer) word(word string) {
	key := hashed.Key(word)
	number, known := dictionary.numbers.Get(key)
	if count := dictionary.numbers.Len(); !known && count < mostWords && len(word) <= longestWord {
		if count == 0 {
			dictionary.text.Grow(mostWords * longestWord / 2)
		}
		start := dictionary.text.Len()
		dictionary.text.WriteString(word)
		number, known = int32(count), true
		dictionary.words[number] = dictionary.text.String()[start:]
		dictionary.numbers.Set(key, number)
	}
	if known {
		w.number(2*int64(number) + 1)
		return
	}
	w.length(2 * len(word))
	w.bytes = append(w.bytes, word...)
}

func (r *reader) word() string {
	n := r.number()
	if n%2 == 1 {
		return dictionary.words[n/2]
	}
	word := r.rest[:n/2]
	r.rest = r.rest[n/2:]
	return word
}

func (w *writer) words(words []string) {
	w.length(len(words))
	for _, word := range words {
		w.word(word)
	}
}

func (r *reader) words() []string {
	count := int(r.number())
	if count == 0 {
		return nil
	}
	if len(r.spare) < count {
		r.spare = make([]string, count+len(r.rest)/16)
	}
	words := r.spare[:count:count]
	r.spare = r.spare[count:]
	for i := range words {
		words[i] = r.word()
	}
	return words
}

// sentence writes a text as the words between its spaces.
func (w *writer) sentence(text string) {
	if text == "" {
		w.length(0)
		return
	}
	w.length(strings.Count(text, " ") + 1)
	for word := range strings.SplitSeq(text, " ") {
		w.word(word)
	}
}

func (r *reader) sentence() string {
	count, start := r.number(), r.joined.Len()
	for i := range count {
		if r.reserve(); i > 0 {
			r.joined.WriteByte(' ')
		}
		r.joined.WriteString(r.word())
	}
	return r.joined.String()[start:]
}

// fullName leaves out the owner of a repository under the person's own login.
func (w *writer) fullName(fullName, login string) {
	owner, name, hasOwner := strings.Cut(fullName, "/")
	isOwn := hasOwner && owner == login
	if w.flag(isOwn); isOwn {
		fullName = name
	}
	w.text(fullName)
}

func (r *reader) fullName(login string) string {
	if !r.flag() {
		return r.text()
	}
	r.reserve()
	start := r.joined.Len()
	r.joined.WriteString(login)
	r.joined.WriteByte('/')
	r.joined.WriteString(r.text())
	return r.joined.String()[start:]
}

// reserve makes room, once, for about all the text that is still to be joined.
func (r *reader) reserve() {
	if r.joined.Cap() == 0 {
		r.joined.Grow(3 * len(r.rest) / 2)
	}
}
