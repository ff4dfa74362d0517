package web

import (
	"context"
	"net/http"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/internal/history"
)

type developerPage struct {
	Profile   generated.DeveloperProfile
	GitHubURL string
	Own       bool
	History   *chart // nil when it is hidden, just as when there is none
}

func (p *Pages) developer(v *visit) error {
	result, err := p.callProfile(v.r.Context(), v.r.PathValue("login"))
	if code := dispatch.CodeOf(err); code == generated.CodeNotFound || code == generated.CodeInvalidRequest {
		return errNoDeveloper
	}
	if err != nil {
		return err
	}
	person := result.Value.(*generated.GetDeveloperProfileOutput).Profile
	v.noIndex = !p.isClaimed(v.r.Context(), person.Login)
	return p.render(v, http.StatusOK, "developer", person.Name, developerPage{
		Profile:   person,
		GitHubURL: p.config.GitHubURL,
		Own:       v.viewer != nil && v.viewer.Listed() && v.viewer.Login() == person.Login,
		History:   p.historyOf(v.r.Context(), person.Login),
	})
}

// isClaimed is false when the store is down: only someone who is known to have claimed a page gets it indexed.
func (p *Pages) isClaimed(ctx context.Context, login string) bool {
	ctx, cancel := context.WithTimeout(ctx, extrasTimeout)
	defer cancel()
	doc, err := p.config.Directory.ByLogin(ctx, login)
	return err == nil && isClaimed(&doc)
}

// historyOf returns nil when the store is down, as the rest of the page comes from the index.
func (p *Pages) historyOf(ctx context.Context, login string) *chart {
	view := p.config.Index.View()
	person, ok := view.Lookup(login)
	if !ok {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, extrasTimeout)
	defer cancel()
	points, err := history.Of(ctx, p.config.Store, &person, view.Maxima())
	if err != nil {
		return nil
	}
	return newChart(points, history.Point{Day: p.config.Now(), Score: person.Score.Total})
}

func (p *Pages) agents(v *visit) error {
	return p.render(v, http.StatusOK, "agents", "Connect an agent", p.config.Discovery)
}
