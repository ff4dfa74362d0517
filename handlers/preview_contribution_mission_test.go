package handlers_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/handlers"
	"github.com/devglobe-mcp/devglobe/internal/github"
	"github.com/devglobe-mcp/devglobe/internal/github/simulated"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search"
)

func missionHub() *simulated.Server {
	return simulated.New(simulated.World{Repositories: []simulated.Repository{{
		FullName: "acme/widget", Language: "Go", HasGuide: true, PushedAt: time.Now(),
		Issues: []simulated.Issue{{Number: 7, Title: "Mend the parser", Labels: []string{"help wanted", "bug"}, UpdatedAt: time.Now()}},
	}}})
}

func previewMission(t *testing.T, config github.Config, login string) (*generated.PreviewContributionMissionOutput, error) {
	t.Helper()
	index, err := search.New(func(yield func(profile.Public, error) bool) {
		_ = yield(profile.Public{Login: "Ada", TopLanguage: "Go"}, nil) && yield(profile.Public{Login: "grace", TopLanguage: "COBOL"}, nil)
	})
	if err != nil {
		t.Fatal(err)
	}
	hub, err := github.New(config)
	if err != nil {
		t.Fatal(err)
	}
	dispatcher, err := generated.New(&handlers.Handlers{Index: index, GitHub: hub, Now: time.Now}, dispatch.Options{ValidateResults: true})
	if err != nil {
		t.Fatal(err)
	}
	session, err := dispatcher.Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	return generated.NewClient(session).PreviewContributionMission(t.Context(), generated.PreviewContributionMissionInput{Login: login})
}

func TestMissionOrNull(t *testing.T) {
	server := httptest.NewServer(missionHub())
	defer server.Close()
	config := github.Config{APIURL: server.URL}

	out, err := previewMission(t, config, "@ada")
	if err != nil || out.Mission == nil {
		t.Fatal(out, err)
	}
	if issue := out.Mission.Opportunity; out.ResultCount != 1 || out.Profile.Name != "Ada" || out.Mission.Type != "bug fix" ||
		issue.Repository != "acme/widget" || issue.Title != "Mend the parser" || issue.URL != "https://github.example/acme/widget/issues/7" {
		t.Errorf("%+v\n%+v", out, out.Mission)
	}
	if out, err := previewMission(t, config, "grace"); err != nil || out.Mission != nil || out.ResultCount != 0 {
		t.Error(out, err)
	}
	if _, err := previewMission(t, config, "nobody"); dispatch.CodeOf(err) != generated.CodeNotFound {
		t.Error(err)
	}
}

func TestGitHubFailuresHaveTheirCodes(t *testing.T) {
	for name, c := range map[string]struct {
		reply http.Handler
		code  dispatch.Code
		wait  int
	}{
		"primary limit":   {simulated.PrimaryLimit(10 * time.Minute), generated.CodeRateLimited, 600},
		"secondary limit": {simulated.SecondaryLimit(17 * time.Second), generated.CodeRateLimited, 17},
		"outage":          {simulated.Status(http.StatusBadGateway), generated.CodeUnavailable, 0},
		"hang":            {simulated.Hang(), generated.CodeUnavailable, 0},
		"broken reply":    {simulated.Body(`{"items":`), generated.CodeUpstreamError, 0},
		"rejected token":  {simulated.Status(http.StatusUnauthorized), generated.CodeUpstreamError, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			hub := missionHub()
			hub.Fail("/", simulated.Always, c.reply)
			_, err := previewMission(t, github.Config{APIURL: "http://github.invalid", Transport: hub}, "ada")
			if got, ok := errors.AsType[*dispatch.Error](err); !ok || got.Code != c.code || got.RetryAfterSeconds != c.wait || !got.Retryable {
				t.Errorf("%s: %#v", name, err)
			}
		})
	}
}
