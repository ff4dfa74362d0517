package web

import (
	"net/http"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/consent"
)

type requestsPage struct {
	Open, Closed []shownRequest
	Available    bool
	Retention    time.Duration
}

type shownRequest struct {
	consent.Request
	Open, Granted, Blocked bool
}

func (p *Pages) requests(v *visit) error {
	page := requestsPage{Retention: consent.Retention}
	if doc := v.viewer.Profile; doc != nil {
		view, _ := doc.Public()
		page.Available = view.AvailableForAgents
		for _, request := range v.viewer.Inbox.Requests {
			shown := shownRequest{
				Request: request,
				Open:    request.Status == consent.Pending,
				Granted: request.Status == consent.Accepted,
				Blocked: doc.Blocks(request.AgentID),
			}
			if shown.Open {
				page.Open = append(page.Open, shown)
			} else {
				page.Closed = append(page.Closed, shown)
			}
		}
	}
	return p.render(v, http.StatusOK, "requests", "Agent requests", page)
}

func (p *Pages) decide(decision consent.Status, notice string) handler {
	return func(v *visit) error {
		if err := p.config.Consent.Decide(v.r.Context(), v.viewer.Owner, v.field("id"), decision); err != nil {
			return err
		}
		return v.done("/account/requests", notice)
	}
}

func (p *Pages) block(v *visit) error {
	return p.changed(v, "/account/requests", "blocked", p.config.Consent.Block(v.r.Context(), v.viewer.Owner, v.field("agent")))
}
