package handlers

import (
	"context"
	"errors"
	"fmt"

	"github.com/devglobe-mcp/devglobe/examples/conformance/generated"
	"github.com/devglobe-mcp/devglobe/gen/dispatch"
)

func (h *Handlers) TestStreamingElicitation(context.Context, generated.TestStreamingElicitationInput) (string, error) {
	return "The user agreed.", nil
}

func (h *Handlers) TestMissingCapability(ctx context.Context, _ generated.TestMissingCapabilityInput, ask generated.TestMissingCapabilityQuestions) (string, error) {
	return ask.Word(ctx)
}

func (h *Handlers) Greet(ctx context.Context, _ generated.GreetInput, ask generated.GreetQuestions) (string, error) {
	user, err := ask.UserName(ctx)
	return "Hello, " + user.Name + "!", err
}

func (h *Handlers) Capital(ctx context.Context, _ generated.CapitalInput, ask generated.CapitalQuestions) (string, error) {
	return ask.CapitalQuestion(ctx)
}

func (h *Handlers) ListRoots(ctx context.Context, _ generated.ListRootsInput, ask generated.ListRootsQuestions) (string, error) {
	roots, err := ask.ClientRoots(ctx)
	return fmt.Sprintf("The client works in %v.", roots), err
}

// Agree and Guarded leave the state to the dispatcher, which refuses one that it did not sign.
func (h *Handlers) Agree(ctx context.Context, _ generated.AgreeInput, ask generated.AgreeQuestions) (string, error) {
	answer, err := ask.Confirm(ctx)
	return fmt.Sprintf("state-ok: the answer is %t.", answer.Ok), err
}

func (h *Handlers) Guarded(ctx context.Context, _ generated.GuardedInput, ask generated.GuardedQuestions) (string, error) {
	answer, err := ask.Confirm(ctx)
	return fmt.Sprintf("The answer is %t.", answer.Ok), err
}

// AskAll joins the errors, so that its three questions go out in one round.
func (h *Handlers) AskAll(ctx context.Context, _ generated.AskAllInput, ask generated.AskAllQuestions) (string, error) {
	user, userErr := ask.UserName(ctx)
	greeting, greetingErr := ask.Greeting(ctx)
	roots, rootsErr := ask.ClientRoots(ctx)
	return fmt.Sprintf("%s %s works in %v.", greeting, user.Name, roots), errors.Join(userErr, greetingErr, rootsErr)
}

func (h *Handlers) Interview(ctx context.Context, _ generated.InterviewInput, ask generated.InterviewQuestions) (string, error) {
	user, err := ask.Step1(ctx)
	if err != nil {
		return "", err
	}
	favourite, err := ask.Step2(ctx)
	return user.Name + " likes " + favourite.Color + ".", err
}

func (h *Handlers) Adapt(ctx context.Context, _ generated.AdaptInput, ask generated.AdaptQuestions) (string, error) {
	user, err := ask.UserName(ctx)
	if errors.Is(err, dispatch.ErrCannotAsk) {
		return ask.Greeting(ctx)
	}
	return "Hello, " + user.Name + "!", err
}
