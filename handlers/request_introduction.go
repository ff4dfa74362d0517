package handlers

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/internal/consent"
)

// RequestIntroduction asks a developer for an introduction, or returns the same request if it was made before.
func (h *Handlers) RequestIntroduction(ctx context.Context, in generated.RequestIntroductionInput) (*generated.RequestIntroductionOutput, error) {
	agent, login, err := agentAndLogin(ctx, in.DeveloperLogin)
	if err != nil {
		return nil, err
	}
	reason, err := trimmedToAtLeast(generated.RequestIntroductionReasonMinLength, "reason", in.Reason)
	if err != nil {
		return nil, err
	}
	project, err := trimmedToAtLeast(generated.RequestIntroductionProjectMinLength, "project", in.Project)
	if err != nil {
		return nil, err
	}
	request, err := h.Consent.Request(ctx, agent, consent.Ask{Login: login, Project: project, Reason: reason})
	if err != nil {
		return nil, consentError(err)
	}
	return &generated.RequestIntroductionOutput{Request: introduction(&request), Message: nextStep(request.Status)}, nil
}

// trimmedToAtLeast keeps spaces from making up a text's minimum length.
func trimmedToAtLeast(minimum int, argument, text string) (string, error) {
	if text = strings.TrimSpace(text); utf8.RuneCountInString(text) < minimum {
		return "", generated.InvalidRequest("%s: give at least %d characters, not counting the spaces around them.", argument, minimum)
	}
	return text, nil
}

func nextStep(status consent.Status) string {
	switch status {
	case consent.Accepted:
		return "This request was made before, and the developer accepted it. " + generated.ToolGetIntroductionStatus + " gives the contact."
	case consent.Declined:
		return "This request was made before, and the developer declined it. Respect their answer."
	default:
		return "The request is waiting for the developer, who has until expiresAt to decide. Keep its id, and check later with " +
			generated.ToolGetIntroductionStatus + "."
	}
}
