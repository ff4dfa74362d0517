package e2e

import (
	"net/http"
	"strings"
	"testing"
)

const listTools = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`

func TestHostsOriginsAndMethods(t *testing.T) {
	server := serve(t, []string{
		newStore(t), "DEVGLOBE_SITE_URL=https://Site.example:443/", "DEVGLOBE_ALLOWED_HOSTS=inner.example",
		"DEVGLOBE_MCP_ALLOWED_ORIGINS=https://a.example, https://console.example/,",
	})
	for _, c := range []struct {
		method, path, header string
		want                 int
	}{
		{"POST", "/mcp", "Accept: application/json", 200},
		{"POST", "/mcp", "Authorization: Bearer ${env:DEVGLOBE_AGENT_TOKEN}", 200},
		{"POST", "/mcp", "Host: site.example", 200},
		{"POST", "/mcp", "Host: inner.example:8080", 200},
		{"POST", "/mcp", "Host: rebound.example", 403},
		{"POST", "/mcp", "Origin: https://site.example", 200},
		{"POST", "/mcp", "Origin: https://console.example", 200},
		{"POST", "/mcp", "Origin: http://site.example", 403},
		{"POST", "/mcp", "Origin: https://site.example.evil.example", 403},
		{"POST", "/mcp", "Origin: null", 403},
		{"OPTIONS", "/mcp", "Origin: https://evil.example", 403},
		{"POST", "/mcp/", "Accept: */*", 200},
		{"GET", "/mcp", "Accept: text/event-stream", 405},
		{"DELETE", "/mcp", "Accept: */*", 405},
		{"GET", "/api/trending", "Origin: https://evil.example", 403},
		{"GET", "/mcp/server-card", "Origin: https://evil.example", 200},
		{"GET", "/", "Host: rebound.example", 403},
		{"GET", "/healthz", "Host: 10.1.2.3", 200},
		{"GET", "/readyz", "Host: 10.1.2.3", 200},
	} {
		body := ""
		if c.method == http.MethodPost {
			body = listTools
		}
		if got := send(t, c.method, server.URL+c.path, body, c.header); got.status != c.want {
			t.Errorf("%s %s with %q: status %d, want %d: %.200s", c.method, c.path, c.header, got.status, c.want, got.body)
		}
	}

	preflight := send(t, http.MethodOptions, server.URL+"/mcp", "", "Origin: https://console.example")
	for name, want := range map[string]string{
		"Access-Control-Allow-Origin":   "https://console.example",
		"Access-Control-Allow-Headers":  "MCP-Protocol-Version",
		"Access-Control-Expose-Headers": "Link",
		"Link":                          "<https://site.example/docs/mcp-server>",
	} {
		if got := preflight.header.Get(name); !strings.Contains(got, want) {
			t.Errorf("%s = %q, want it to hold %q", name, got, want)
		}
	}
}

func TestAFaultyMessageGetsAJSONRPCError(t *testing.T) {
	server := serve(t, []string{newStore(t)})
	for _, c := range []struct {
		body   string
		status int
		says   string
	}{
		{"junk", 400, `"error":{"code":-32700`},
		{`{"id":1,"method":"ping"}`, 400, `"id":1,"error":{"code":-32600`},
		{`{"jsonrpc":"2.0","id":1,"method":"tools/call"}`, 400, `"id":1,"error":{"code":-32600`},
		{`{"jsonrpc":"2.0","id":"a","method":"tools/guess"}`, 200, `"id":"a","error":{"code":-32601`},
	} {
		got := send(t, http.MethodPost, server.URL+"/mcp", c.body)
		if got.status != c.status || got.header.Get("Content-Type") != "application/json" || !strings.Contains(got.body, c.says) {
			t.Errorf("%s: status %d: %s", c.body, got.status, got.body)
		}
	}
}

func TestBadSettingsStopStartUpByName(t *testing.T) {
	for setting, named := range map[string]string{
		"DEVGLOBE_ADDR=0.0.0.0:0":                 "DEVGLOBE_SITE_URL",
		"DEVGLOBE_ADDR=8080":                      "",
		"DEVGLOBE_SITE_URL=site.example":          "",
		"DEVGLOBE_SITE_URL=https://s.example/sub": "",
		"DEVGLOBE_MCP_ALLOWED_ORIGINS=*":          "",
		"DEVGLOBE_ALLOWED_HOSTS=https://a.b":      "",
		"DEVGLOBE_TRUSTED_PROXIES=proxy":          "",
		"DEVGLOBE_ANONYMOUS_RATE_LIMIT=-1":        "",
		"DEVGLOBE_ANONYMOUS_RATE_LIMIT=many":      "",
		"DEVGLOBE_AGENT_RATE_LIMIT=0":             "",
		"DEVGLOBE_AGENT_KEYS=[{":                  "",
		"DEVGLOBE_METRICS_ADDR=9090":              "",
		"GITHUB_CLIENT_ID=alone":                  "",
		"GITHUB_API_URL=github":                   "",
		"GITHUB_SERVER_URL=github":                "",
		"COSMOS_ENDPOINT=" + nowhere:              "COSMOS_KEY",
	} {
		if named == "" {
			named, _, _ = strings.Cut(setting, "=")
		}
		message, err := command(t, []string{"DEVGLOBE_ADDR=127.0.0.1:0", setting}, "serve").CombinedOutput()
		if err == nil || !strings.Contains(string(message), named) {
			t.Errorf("%s: want a failure that names %s, got %v: %s", setting, named, err, message)
		}
	}
}

func TestEmptySettingsMeanTheirDefaults(t *testing.T) {
	server := serve(t, []string{"DEVGLOBE_AGENT_RATE_LIMIT=", "DEVGLOBE_ANONYMOUS_RATE_LIMIT=", "DEVGLOBE_DEMO=", "DEVGLOBE_AGENT_KEYS="})
	if got := send(t, http.MethodPost, server.URL+"/mcp", listTools); got.status != http.StatusOK {
		t.Errorf("status %d: %s", got.status, got.body)
	}
}
