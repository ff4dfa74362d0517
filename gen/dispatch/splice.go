package dispatch

import (
	"bytes"
	"context"
	"crypto/rand"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

// Splice wraps the SDK's HTTP handler to save about a quarter of the CPU of a call with a large result.
// The SDK would encode such a result a second time, and then scan it all again. Under Splice it sends
// short marks instead, and the JSON that is already there takes their place on the way out.
func Splice(sdk http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s := &splicer{ResponseWriter: w}
		sdk.ServeHTTP(s, r.WithContext(context.WithValue(r.Context(), splicerKey{}, s)))
	})
}

var (
	// No caller ever sees this, so none can have it echoed in an id or a message.
	markPrefix = rand.Text()

	// Compact JSON has no control characters, so this is all that it takes to put it in a string.
	jsonQuoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`)

	spliceBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

type splicerKey struct{}

type splicer struct {
	http.ResponseWriter
	mu      sync.Mutex // The calls of a batch run at once.
	results []string
}

// hold keeps a result's JSON, and returns the marks for it as text and as a value.
func (s *splicer) hold(result string) (asText, asValue string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	number := strconv.Itoa(len(s.results))
	s.results = append(s.results, result)
	return markPrefix + "text" + number, markPrefix + number
}

// Write takes whole messages, as the SDK writes them.
func (s *splicer) Write(message []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	out := spliceBuffers.Get().(*bytes.Buffer)
	defer spliceBuffers.Put(out)
	out.Reset()
	for rest := message; len(rest) > 0; {
		before, after, found := bytes.Cut(rest, []byte(`"`+markPrefix))
		out.Write(before)
		var mark []byte
		if mark, rest, _ = bytes.Cut(after, []byte(`"`)); found {
			s.writeResult(out, string(mark))
		}
	}
	if _, err := s.ResponseWriter.Write(out.Bytes()); err != nil {
		return 0, err
	}
	return len(message), nil
}

func (s *splicer) writeResult(out *bytes.Buffer, mark string) {
	number, asText := strings.CutPrefix(mark, "text")
	index, _ := strconv.Atoi(number) // hold wrote it.
	if !asText {
		out.WriteString(s.results[index])
		return
	}
	out.WriteByte('"')
	_, _ = jsonQuoter.WriteString(out, s.results[index]) // A buffer takes everything.
	out.WriteByte('"')
}

func (s *splicer) Unwrap() http.ResponseWriter { return s.ResponseWriter }
