package source

import (
	"net/url"
	"strings"
)

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// Pointer splits the part of a $ref after its # into steps for Get. It reports false for an anchor's name.
func Pointer(fragment string) ([]string, bool) {
	if unescaped, err := url.PathUnescape(fragment); err == nil {
		fragment = unescaped
	}
	steps := strings.Split(fragment, "/")
	for i, step := range steps {
		steps[i] = pointerEscapes.Replace(step)
	}
	return steps[1:], steps[0] == ""
}
