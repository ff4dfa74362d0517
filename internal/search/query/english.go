package query

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// englishFile holds the lower-case words of SCOWL's small American list, sorted. Its notice is in place/CREDITS.md.
//
//go:embed english.txt.gz
var englishFile []byte

var english = sync.OnceValue(func() []string {
	var text []byte
	unzipped, err := gzip.NewReader(bytes.NewReader(englishFile))
	if err == nil {
		text, err = io.ReadAll(unzipped)
	}
	if err != nil {
		panic("the embedded word list is damaged: " + err.Error())
	}
	return strings.Fields(string(text))
})

// isEveryday reports whether all the words are in an English dictionary.
func isEveryday(words ...vocabulary.Word) bool {
	return !slices.ContainsFunc(words, func(word vocabulary.Word) bool {
		_, found := slices.BinarySearch(english(), word.Text)
		return !found
	})
}
