package handlers

import (
	"context"

	"github.com/devglobe-mcp/devglobe/generated"
)

// WithdrawIntroduction takes back one of an agent's pending requests.
func (h *Handlers) WithdrawIntroduction(ctx context.Context, in generated.WithdrawIntroductionInput) (*generated.WithdrawIntroductionOutput, error) {
	agent, login, err := agentAndLogin(ctx, in.DeveloperLogin)
	if err != nil {
		return nil, err
	}
	request, err := h.Consent.Withdraw(ctx, agent, login, in.ID)
	if err != nil {
		return nil, consentError(err)
	}
	return &generated.WithdrawIntroductionOutput{Request: introduction(&request)}, nil
}
