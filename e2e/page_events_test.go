package e2e

import (
	"strings"
	"testing"

	"github.com/devglobe-mcp/devglobe/generated"
)

func TestAPageIsOneUsageEvent(t *testing.T) {
	t.Parallel()
	server, _ := serveDemo(t)
	for _, path := range []string{"/?q=TypeScript", "/developer/demo-ada", "/api/trending"} {
		get(t, server.URL+path)
	}
	eventually(t, "the last call is logged", func() bool { return strings.Contains(server.Stderr.String(), generated.ToolGetTrendingDevelopers) })
	if got := countToolEvents(t, server.Stderr.String()); got != 3 {
		t.Errorf("%d events for two pages and a call:\n%s", got, &server.Stderr)
	}
}
