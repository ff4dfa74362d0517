package handlers

import (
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
	return &generated.GetIntroductionStatusOutput{Request: h.outcome(&outcome)}, nil
}
