package cli

import (
	"strings"
	"testing"

	"github.com/devglobe-mcp/devglobe/internal/consent"
)

func TestCreateAgentKeyPrintsATokenThatItsKeyAccepts(t *testing.T) {
	var out, problems strings.Builder
	con := console{out: &out, err: &problems}
	status := run(t.Context(), []string{"create-agent-key", "--id=scout", `--name=The "Scout"`, "--owner=Example Org"}, con)
	paragraphs := strings.Split(out.String(), "\n\n")
	if status != 0 || len(paragraphs) != 4 {
		t.Fatalf("status %d:\n%s%s", status, &out, &problems)
	}
	keys, err := consent.ParseKeys("[" + paragraphs[3] + "]")
	if err != nil {
		t.Fatal(err)
	}
	if agent, _ := keys.Authenticate(paragraphs[1]); agent != (consent.Agent{ID: "scout", Name: `The "Scout"`, Owner: "Example Org"}) {
		t.Errorf("the token belongs to %+v", agent)
	}

	status = run(t.Context(), []string{"create-agent-key", "--id=scout", "--name= ", "--owner=Example Org"}, con)
	if status == 0 || !strings.Contains(problems.String(), "--name must be") {
		t.Errorf("a blank name gave status %d and %q", status, &problems)
	}
}
