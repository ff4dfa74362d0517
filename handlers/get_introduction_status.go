package handlers

import (
	"cmp"
	"context"

	"github.com/devglobe-mcp/devglobe/generated"
)

// GetIntroductionStatus tells an agent what became of one of its requests.
func (h *Handlers) GetIntroductionStatus(ctx context.Context, in generated.GetIntroductionStatusInput) (*generated.GetIntroductionStatusOutput, error) {
	agent, login, err := agentAndLogin(ctx, in.DeveloperLogin)
	if err != nil {
		return nil, err
	}
	outcome, err := h.Consent.Status(ctx, agent, login, in.ID)
	if err != nil {
		return nil, consentError(err)
	}
	request := introduction(&outcome.Request)
	if outcome.ContactLogin != "" {
		request.Contact = &generated.IntroductionContact{
			Type: generated.IntroductionContactTypeGithub,
			URL:  cmp.Or(h.GitHubURL, "https://github.com") + "/" + outcome.ContactLogin,
		}
	}
	return &generated.GetIntroductionStatusOutput{Request: request}, nil
}
