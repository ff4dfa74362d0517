package e2e

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
)

func readDeveloper(t *testing.T, session *mcp.ClientSession, login string) (*mcp.ReadResourceResult, *dispatch.Error) {
	t.Helper()
	read, err := session.ReadResource(t.Context(), &mcp.ReadResourceParams{URI: strings.Replace(generated.ResourceDeveloperURI, "{login}", login, 1)})
	if wire, ok := errors.AsType[*jsonrpc.Error](err); ok {
		if failure, ok := dispatch.ParseEnvelope(wire.Data); ok {
			return nil, failure
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return read, nil
}

func TestAProfileIsAResourceOnEveryTransport(t *testing.T) {
	db := newStore(t)
	importLines(t, []string{db}, optedIn("gopher"), `{"login":"shy","hidden":true}`)
	local, _ := stdio(t, db) // Its first read waits for the index.
	server := serve(t, []string{db})
	bridged, _ := stdio(t, "DEVGLOBE_API_URL="+server.URL)
	for name, session := range map[string]*mcp.ClientSession{"stdio": local, "HTTP": server.session(t, ""), "bridge": bridged} {
		read, failure := readDeveloper(t, session, "Gopher")
		want := textOf(call(t, session, generated.ToolGetDeveloperProfile, `{"login":"gopher"}`))
		if failure != nil || read.Contents[0].Text != want || read.TTLMs != 0 {
			t.Errorf("%s: got %+v, %v", name, read, failure)
		}
		_, hidden := readDeveloper(t, session, "shy")
		_, unknown := readDeveloper(t, session, "nobody")
		if hidden == nil || hidden.Code != generated.CodeNotFound || *hidden != *unknown {
			t.Errorf("%s: a hidden login gave %v, and an unknown one %v", name, hidden, unknown)
		}
		if templates, err := session.ListResourceTemplates(t.Context(), nil); err != nil || len(templates.ResourceTemplates) != 1 {
			t.Errorf("%s: the templates are %+v, %v", name, templates, err)
		}
	}
	server.Kill()
	if _, failure := readDeveloper(t, bridged, "gopher"); failure == nil || failure.Code != generated.CodeUnavailable {
		t.Errorf("with the server down, the bridge gave %v", failure)
	}
}

func TestReadingAProfileCountsAsACall(t *testing.T) {
	session := serve(t, []string{newStore(t), "DEVGLOBE_ANONYMOUS_RATE_LIMIT=1"}).session(t, "")
	call(t, session, generated.ToolGetTrendingDevelopers, `{}`)
	if _, failure := readDeveloper(t, session, "gopher"); failure == nil || failure.Code != generated.CodeRateLimited {
		t.Errorf("got %v", failure)
	}
}

func TestPromptsCompleteSkillsAndPlaces(t *testing.T) {
	server, _ := serveDemo(t)
	session, _ := stdio(t, "DEVGLOBE_API_URL="+server.URL)
	for _, c := range []struct{ prompt, argument, typed, want string }{
		{generated.PromptFindDevelopers, "criteria", "", "TypeScript"},
		{generated.PromptFindDevelopers, "criteria", "types", "TypeScript"},
		{generated.PromptFindDevelopers, "criteria", "go, rust and kube", "go, rust and Kubernetes"},
		{generated.PromptFindDevelopers, "location", "Berl", "Berlin"},
		{generated.PromptFindCollaborators, "criteria", "senior machine le", "senior machine learning"},
		{generated.PromptFindCollaborators, "opportunityType", "men", "mentoring"},
	} {
		result, err := session.Complete(t.Context(), &mcp.CompleteParams{
			Ref: &mcp.CompleteReference{Type: "ref/prompt", Name: c.prompt}, Argument: mcp.CompleteParamsArgument{Name: c.argument, Value: c.typed},
		})
		if err != nil || !slices.ContainsFunc(result.Completion.Values, func(value string) bool { return strings.EqualFold(value, c.want) }) {
			t.Errorf("%q gave %+v, %v; want %q", c.typed, result, err, c.want)
		}
	}
}
