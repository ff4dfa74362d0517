package handlers

import (
	"context"
	"errors"

	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/internal/consent"
	"github.com/devglobe-mcp/devglobe/internal/profile"
)

// agentAndLogin returns who is calling, and about whom.
func agentAndLogin(ctx context.Context, developerLogin string) (consent.Agent, string, error) {
	agent, ok := consent.AgentFrom(ctx)
	if !ok {
		return agent, "", generated.AuthenticationRequired("This tool needs an agent token.")
	}
	login, err := profile.ParseLogin(developerLogin)
	if err != nil {
		return agent, "", generated.InvalidRequest("developerLogin: %v.", err)
	}
	return agent, login, nil
}

func introduction(request *consent.Request) generated.Introduction {
	return generated.Introduction{
		ID:             request.ID,
		DeveloperLogin: request.DeveloperLogin,
		Status:         generated.IntroductionStatus(request.Status),
		CreatedAt:      request.CreatedAt,
		ExpiresAt:      request.ExpiresAt,
	}
}

// consentError gives each refusal its code, and passes any other failure on.
func consentError(err error) error {
	if limit, ok := errors.AsType[*consent.LimitError](err); ok {
		return generated.RateLimited(limit.RetryAfter, "This agent has reached its limit of %d introduction requests an hour. Wait, then repeat the call.", limit.Limit)
	}
	switch {
	case errors.Is(err, consent.ErrNoDeveloper):
		return noSuchDeveloper()
	case errors.Is(err, consent.ErrNotAccepting):
		return generated.Conflict("This developer does not accept introduction requests from this agent. Look for somebody else whose availableForAgents is true.")
	case errors.Is(err, consent.ErrNoRequest):
		return generated.NotFound("This agent has no request with that id and developerLogin. Check both; a request is kept for %.0f days after its last change.",
			consent.Retention.Hours()/24)
	default:
		return err
	}
}
