package e2e

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/devglobe-mcp/devglobe/generated"
)

const (
	marker        = "zqmarker"
	markedAddress = "203.0.113.99"
)

var metricsLine = regexp.MustCompile(`Metrics +(\S+)\n`)

// markedProfile holds the marker in every text field. Each ~ stands for it.
const markedProfile = `{"login":"~","name":"~","bio":"~","location":"~","email":"~@example.org","avatarUrl":"https://example.org/~",` +
	`"topLanguage":"~","languages":[{"name":"~","percent":100}],"specialTags":["~"],` +
	`"topRepos":[{"name":"~","language":"~","topics":["~"],"description":"~"}],"contributedRepos":[{"fullName":"~/~2","topics":["~"]}],` +
	`"claimed":true,"aiProfile":{"tools":[{"id":"~","usage":"~"}],"visibility":"public","acceptsAgentRequests":true,"contactPolicy":"verified-agents",` +
	`"opportunityPreferences":{"enabled":true,"types":["contract"],"roles":["~"],"locations":["~"],"expiresAt":"2999-01-01T00:00:00Z"}}}`

var markedArguments = []string{
	`{"query":"~","location":"~","language":"~"}`, `{"query":"~"}`, `{"query":"~","cursor":"~"}`, `{"opportunityType":"~"}`,
	`{"login":"~"}`, `{"login":"~-unknown"}`, `{"login":"~ ~"}`, `{"repository":"~/~"}`, `{"days":"~"}`, `{"~":"~"}`, `"~"`, `{}`,
	`{"developerLogin":"~","project":"~","reason":"~ ~ ~"}`, `{"developerLogin":"~","id":"~"}`,
	`{"developerLogin":"~","id":"00000000-0000-4000-8000-000000000000"}`,
}

func mark(text string) string { return strings.ReplaceAll(text, "~", marker) }

func TestNoLogOrMetricHoldsWhatCallersOrProfilesSay(t *testing.T) {
	token, keys := newAgent(t, marker)
	env := []string{newStore(t), keys, "DEVGLOBE_AGENT_TOKEN=" + token}
	importLines(t, env, mark(markedProfile))
	server := serve(t, append(env, "DEVGLOBE_METRICS_ADDR=127.0.0.1:0", "DEVGLOBE_TRUSTED_PROXIES=127.0.0.1"))
	local, localLog := stdio(t, env...)
	bridged, bridgeLog := stdio(t, "DEVGLOBE_API_URL="+server.URL, "DEVGLOBE_AGENT_TOKEN="+token)

	calls := 0
	for _, session := range []*mcp.ClientSession{server.session(t, token), local, bridged} {
		calls = sayMarkerEverywhere(t, session)
	}
	for log, want := range map[*output]int{&server.Stderr: 2 * calls, localLog: calls, bridgeLog: calls} {
		eventually(t, "every tool call has its event", func() bool { return countToolEvents(t, log.String()) >= want })
		if got := countToolEvents(t, log.String()); got != want {
			t.Errorf("%d events for %d tool calls", got, want)
		}
	}
	sendMarkerOverHTTP(t, server)

	metrics := get(t, server.awaitLine(t, metricsLine)).body
	if !strings.Contains(metrics, `name="search_developers"`) {
		t.Errorf("no calls in the metrics:\n%s", metrics)
	}
	server.Kill()
	for _, text := range []string{server.Stdout.String(), server.Stderr.String(), localLog.String(), bridgeLog.String(), metrics} {
		for line := range strings.Lines(text) {
			if strings.Contains(strings.ToLower(line), marker) || strings.Contains(line, markedAddress) || strings.Contains(line, token) {
				t.Errorf("leaked: %s", line)
			}
		}
	}
}

// sayMarkerEverywhere returns how many tool calls it made. Most of its requests are meant to fail.
func sayMarkerEverywhere(t *testing.T, session *mcp.ClientSession) (calls int) {
	for _, tool := range append(generated.ToolNames(), marker) {
		for _, arguments := range markedArguments {
			_, _ = session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(mark(arguments))})
			calls++
		}
	}
	for _, prompt := range append(generated.PromptNames(), marker) {
		for _, argument := range []string{"criteria", "login", marker} {
			_, _ = session.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: prompt, Arguments: map[string]string{argument: marker}})
		}
	}
	_, _ = session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "devglobe://" + marker})
	_, _ = session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: "devglobe://developers/" + marker})
	_, _ = session.Complete(t.Context(), &mcp.CompleteParams{
		Ref: &mcp.CompleteReference{Type: "ref/prompt", Name: generated.PromptFindDevelopers}, Argument: mcp.CompleteParamsArgument{Name: "criteria", Value: marker},
	})
	return calls
}

func sendMarkerOverHTTP(t *testing.T, server *process) {
	headers := []string{"X-Forwarded-For: " + markedAddress}
	for _, name := range []string{"User-Agent", "Referer", "Mcp-Name", "Cookie"} {
		headers = append(headers, name+": "+marker)
	}
	for _, extra := range []string{"Authorization: Bearer ~", "Origin: https://~.example", "Host: ~.example", "Mcp-Method: ~", "MCP-Protocol-Version: ~"} {
		headers := append([]string{mark(extra)}, headers...)
		for _, body := range []string{
			"~", toolCall(1, generated.ToolGetDeveloperProfile, `{"login":"~"}`),
			`{"jsonrpc":"2.0","id":"~","method":"~"}`, `{"jsonrpc":"2.0","method":"notifications/~"}`,
			`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"~","capabilities":{},"clientInfo":{"name":"~","version":"~"}}}`,
		} {
			send(t, http.MethodPost, server.URL+"/mcp", mark(body), headers...)
		}
		for _, path := range []string{"/~", "/?q=~", "/developer/~", "/docs/~", "/api/~", "/api/developers/~/mission", "/sign-in/link?token=~"} {
			get(t, server.URL+mark(path), headers...)
		}
	}
}

func countToolEvents(t *testing.T, log string) (count int) {
	for line := range strings.Lines(log) {
		var event struct{ Msg, Method, CallerHash string }
		if err := json.Unmarshal([]byte(line), &event); err != nil && strings.HasSuffix(line, "\n") {
			t.Fatalf("a log line is not JSON: %s", line)
		}
		if event.Msg == "usage" && event.Method == "tools/call" && event.CallerHash != "" {
			count++
		}
	}
	return count
}
