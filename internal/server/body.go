package server

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
)

var tooLarge = fmt.Sprintf("The request is larger than %d KiB.", maxBodyBytes>>10)

// A refusal answers a request that is not let in, in the format of its endpoint.
type refusal func(w http.ResponseWriter, status int, message string)

// readBody takes in the whole body first, so that a slow sender is not a call in flight.
func readBody(refuse refusal, check func(body []byte) (problem string), next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
		if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
			refuse(w, http.StatusRequestEntityTooLarge, tooLarge)
			return
		}
		if err != nil {
			refuse(w, http.StatusRequestTimeout, "The request did not arrive whole and in time.")
			return
		}
		if problem := check(body); problem != "" {
			refuse(w, http.StatusBadRequest, problem)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, r)
	})
}

// checkShape refuses a JSON-RPC body that nests too deeply or batches too many calls, in one pass and
// before any parser spends memory on it. Whether the JSON is well formed is left to the parser.
func checkShape(body []byte) (problem string) {
	batch, depth, messages, inString := isBatch(body), 0, 1, false
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{' || c == '[':
			if depth++; depth > maxNesting {
				return fmt.Sprintf("The request nests more than %d levels deep.", maxNesting)
			}
		case c == '}' || c == ']':
			depth--
		case c == ',' && batch && depth == 1:
			if messages++; messages > maxBatchLength {
				return fmt.Sprintf("A batch holds at most %d messages.", maxBatchLength)
			}
		}
	}
	return ""
}

func isBatch(body []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) }

// anyShape leaves a body to the endpoint's own checks.
func anyShape([]byte) string { return "" }
