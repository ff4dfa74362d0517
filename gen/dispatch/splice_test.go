package dispatch_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
)

func TestSpliceChangesNoReply(t *testing.T) {
	plain := overHTTP(newDispatcher(t, notesSpec(func(_ context.Context, query noteQuery) (*noteList, error) {
		return &noteList{Notes: []note{{Tags: []string{query.Text, "\"\\ \\\" <é>\x00\n\u2028\xff"}}}}, nil
	}), dispatch.Options{}).Server())
	var calls []string
	for id := range 12 {
		calls = append(calls, fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"list_notes","arguments":{"text":"n%[1]d"}}}`, id))
	}
	calls = append(calls, `{"jsonrpc":"2.0","id":12,"method":"tools/call","params":{"name":"list_notes","arguments":7}}`, `{"jsonrpc":"2.0","id":13,"method":"ping"}`)

	resultsByID := func(handler http.Handler) map[int]any {
		request := httptest.NewRequest(http.MethodPost, "/", strings.NewReader("["+strings.Join(calls, ",")+"]"))
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		response := httptest.NewRecorder()
		handler.ServeHTTP(response, request)
		var replies []struct {
			ID     int
			Result any
		}
		if err := json.Unmarshal(response.Body.Bytes(), &replies); err != nil || len(replies) != len(calls) {
			t.Fatalf("%v: %s", err, response.Body)
		}
		results := map[int]any{}
		for _, reply := range replies {
			results[reply.ID] = reply.Result
		}
		return results
	}
	if diff := cmp.Diff(resultsByID(plain), resultsByID(dispatch.Splice(plain))); diff != "" {
		t.Error(diff)
	}
}
