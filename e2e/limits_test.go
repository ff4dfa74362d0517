package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
)

func batchOf(calls int) string {
	messages := make([]string, calls)
	for i := range messages {
		messages[i] = toolCall(i, generated.ToolSearchDevelopers, `{"query":"[go], \"{"}`)
	}
	return "[" + strings.Join(messages, ",") + "]"
}

func TestInputPastALimitIsRefusedInWords(t *testing.T) {
	server, _ := serveDemo(t, "DEVGLOBE_METRICS_ADDR=127.0.0.1:0")
	search := func(arguments string) string { return toolCall(1, generated.ToolSearchDevelopers, arguments) }
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	huge := `{"query":"` + strings.Repeat("a", 300<<10) + `"}`
	var terms strings.Builder
	for i := range 45 {
		fmt.Fprintf(&terms, "x%d ", i)
	}
	for name, c := range map[string]struct {
		path, body string
		status     int
		says       string
	}{
		"body":             {"/mcp", search(huge), 413, "larger than"},
		"body of the API":  {"/api/agent/introductions", huge, 413, "invalid_request"},
		"body of a page":   {"/account/privacy", huge, 413, "larger than"},
		"nesting":          {"/mcp", search(nested(100_000)), 400, "levels deep"},
		"nested arguments": {"/mcp", search(`{"query":` + nested(40) + `}`), 200, "invalid_request"},
		"longest batch":    {"/mcp", batchOf(20), 200, "totalMatches"},
		"batch":            {"/mcp", batchOf(21), 400, "batch holds at most"},
		"huge exponent":    {"/mcp", search(`{"query":"go","limit":1e999999999}`), 200, "invalid_request"},
		"many digits":      {"/mcp", search(`{"query":"go","limit":` + strings.Repeat("9", 200_000) + `}`), 200, "invalid_request"},
		"terms":            {"/mcp", search(`{"query":"` + terms.String() + `"}`), 200, "invalid_request"},
	} {
		got := send(t, http.MethodPost, server.URL+c.path, c.body)
		if got.status != c.status || !strings.Contains(got.body, c.says) {
			t.Errorf("%s: want %d and %q, got %d: %.300s", name, c.status, c.says, got.status, got.body)
		}
	}
	if got := get(t, server.URL, "Cookie: "+strings.Repeat("a", 40<<10)); got.status != http.StatusRequestHeaderFieldsTooLarge {
		t.Errorf("headers: status %d", got.status)
	}
	// What the runtime has taken from the system never shrinks, so it shows the peak.
	if peak := gauge(t, server.awaitLine(t, metricsLine), "go_memstats_sys_bytes"); peak > 256<<20 {
		t.Errorf("the server took %.0f bytes", peak)
	}
}

func TestRateLimitCoversEveryWayIn(t *testing.T) {
	token, keys := newAgent(t, "agent")
	server := serve(t, []string{newStore(t), keys, "DEVGLOBE_ANONYMOUS_RATE_LIMIT=3"})

	if page := get(t, server.URL+"/?q=go"); page.status != http.StatusOK {
		t.Fatalf("the first page has status %d", page.status)
	}
	var replies []struct{ Result struct{ IsError bool } }
	if err := json.Unmarshal([]byte(send(t, http.MethodPost, server.URL+"/mcp", batchOf(5)).body), &replies); err != nil {
		t.Fatal(err)
	}
	answered := 0
	for _, reply := range replies {
		if !reply.Result.IsError {
			answered++
		}
	}
	if answered != 2 {
		t.Errorf("after one page, %d calls of a batch were answered, want 2", answered)
	}

	query := generated.SearchDevelopersInput{Query: "go"}
	_, err := server.client(t, "made-up").SearchDevelopers(t.Context(), query)
	if failure, ok := errors.AsType[*dispatch.Error](err); !ok || failure.Code != generated.CodeRateLimited || failure.RetryAfterSeconds < 1 {
		t.Errorf("got %#v, want rate_limited with a wait", err)
	}
	for _, path := range []string{"/api/trending", "/", "/docs/mcp-server"} {
		// Nobody trusts this caller to say who it is.
		got := get(t, server.URL+path, "X-Forwarded-For: 192.0.2.7")
		if got.status != http.StatusTooManyRequests || got.header.Get("Retry-After") == "" {
			t.Errorf("%s: status %d, Retry-After %q", path, got.status, got.header.Get("Retry-After"))
		}
	}
	if _, err := server.client(t, token).SearchDevelopers(t.Context(), query); err != nil {
		t.Errorf("an agent with a token has no allowance of its own: %v", err)
	}
}

func TestSlowClientsAreCutOff(t *testing.T) {
	t.Parallel()
	server := serve(t, []string{newStore(t)})
	for name, start := range map[string]string{
		"header": "POST /mcp HTTP/1.1\r\nHost: localhost\r\n",
		"body":   "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 100\r\n\r\n{",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			connection, err := net.Dial("tcp", strings.TrimPrefix(server.URL, "http://"))
			if err != nil {
				t.Fatal(err)
			}
			defer connection.Close()
			fmt.Fprint(connection, start)
			if err := connection.SetReadDeadline(time.Now().Add(2 * time.Minute)); err != nil {
				t.Fatal(err)
			}
			if _, err := io.ReadAll(connection); err != nil {
				t.Errorf("the server kept the connection open: %v", err)
			}
		})
	}
}
