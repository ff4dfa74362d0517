package serve

import (
	"bytes"
	"fmt"
	"net/http"
)

var tooLarge = fmt.Sprintf("The request is larger than %d KiB.", maxBodyBytes>>10)

// limitShape passes on a JSON-RPC request that is within the limits, as one call for each message.
func limitShape(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		messages, problem := checkShape(Body(r))
		if problem != "" {
			refuseAsRPC(w, r, http.StatusBadRequest, problem)
			return
		}
		runInTurn(w, r, messages, next)
	})
}

// checkShape refuses a JSON-RPC body that nests too deeply or batches too many calls, in one pass and
// before any parser spends memory on it. Whether the JSON is well formed is left to the parser.
func checkShape(body []byte) (messages int, problem string) {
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
				return 0, fmt.Sprintf("The request nests more than %d levels deep.", maxNesting)
			}
		case c == '}' || c == ']':
			depth--
		case c == ',' && batch && depth == 1:
			if messages++; messages > maxBatchLength {
				return 0, fmt.Sprintf("A batch holds at most %d messages.", maxBatchLength)
			}
		}
	}
	return messages, ""
}

func isBatch(body []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) }
