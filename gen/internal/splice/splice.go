// Package splice saves about a quarter of the CPU of a call with a large result. The SDK would encode such
// a result a second time, and then scan it all again. So the dispatcher gives it short marks, and
// the JSON that is already there takes their place on the way out.
//
// It needs a call's context to descend from its own HTTP request, which holds only under the SDK's stateless handler.
package splice

import (
	"bytes"
	"context"
	"crypto/rand"
	"strconv"
	"strings"
	"sync"
)

// No caller ever sees this, so none can have it echoed in an id or a message.
var markPrefix = rand.Text()

// Results holds the results of one HTTP request.
type Results struct {
	mu    sync.Mutex // The calls of a batch run at once.
	texts []string
}

type contextKey struct{}

// With returns a context whose calls leave their results in r.
func With(ctx context.Context, r *Results) context.Context {
	return context.WithValue(ctx, contextKey{}, r)
}

// From returns nil unless the transport splices.
func From(ctx context.Context) *Results {
	r, _ := ctx.Value(contextKey{}).(*Results)
	return r
}

// Hold keeps a result's JSON, and returns the marks for it as text and as a value.
func (r *Results) Hold(result string) (asText, asValue string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	number := strconv.Itoa(len(r.texts))
	r.texts = append(r.texts, result)
	return markPrefix + "text" + number, markPrefix + number
}

// Expand writes a whole message with results in place of their marks.
func (r *Results) Expand(out *bytes.Buffer, message []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for rest := message; len(rest) > 0; {
		before, after, found := bytes.Cut(rest, []byte(`"`+markPrefix))
		out.Write(before)
		var mark []byte
		if mark, rest, _ = bytes.Cut(after, []byte(`"`)); found {
			r.write(out, string(mark))
		}
	}
}

func (r *Results) write(out *bytes.Buffer, mark string) {
	number, asText := strings.CutPrefix(mark, "text")
	index, _ := strconv.Atoi(number) // Hold wrote it.
	if !asText {
		out.WriteString(r.texts[index])
		return
	}
	text := r.texts[index]
	out.Grow(2*len(text) + 2)
	out.Write(appendQuoted(out.AvailableBuffer(), text))
}

// appendQuoted puts compact JSON in a string. It has no control characters, so two escapes are all that it takes.
func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for i := range len(text) {
		if text[i] == '"' || text[i] == '\\' {
			out = append(out, '\\')
		}
		out = append(out, text[i])
	}
	return append(out, '"')
}
