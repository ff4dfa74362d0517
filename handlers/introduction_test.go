package handlers_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/handlers"
	"github.com/devglobe-mcp/devglobe/internal/consent"
	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store/storetest"
	"github.com/devglobe-mcp/devglobe/internal/wiring"
)

// introductions is a server on which Ada accepts requests, Bob does not, and an agent may make one an hour.
type introductions struct {
	*generated.Client
	service *consent.Service
	now     time.Time
}

func newIntroductions(t *testing.T) *introductions {
	t.Helper()
	x := &introductions{now: time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)}
	s, clock := storetest.Open(t), func() time.Time { return x.now }
	people := wiring.Directory(s, clock)
	x.service = consent.New(s, people, 1, clock)
	optedIn := profile.Settings{Claimed: new(true), AIProfile: &profile.AIProfile{
		Visibility: profile.VisibilityPublic, AcceptsAgentRequests: true, ContactPolicy: profile.ContactVerifiedAgents,
	}}
	if _, err := people.Save(t.Context(), []profile.Document{{Login: "Ada", Settings: optedIn}, {Login: "bob"}}); err != nil {
		t.Fatal(err)
	}
	tools, err := generated.New(&handlers.Handlers{Consent: x.service}, dispatch.Options{
		ValidateResults: true,
		Authorize: func(ctx context.Context, _, _ string) (context.Context, error) {
			return consent.WithAgent(ctx, consent.Agent{ID: "scout"}), nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	session, err := tools.Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	x.Client = generated.NewClient(session)
	return x
}

func introductionTo(login, project string) generated.RequestIntroductionInput {
	return generated.RequestIntroductionInput{DeveloperLogin: login, Project: project, Reason: "We would value your review."}
}

func TestIntroductionDisclosesTheURLOnlyOnceAccepted(t *testing.T) {
	for _, decision := range []consent.Status{consent.Accepted, consent.Declined} {
		x := newIntroductions(t)
		asked, err := x.RequestIntroduction(t.Context(), introductionTo("@ada", "Example"))
		if err != nil {
			t.Fatal(err)
		}
		want := generated.Introduction{
			ID: asked.Request.ID, DeveloperLogin: "Ada", Status: generated.IntroductionStatusPending,
			CreatedAt: x.now, ExpiresAt: x.now.AddDate(0, 0, 14),
		}
		if asked.Request != want {
			t.Errorf("got %+v, want %+v", asked.Request, want)
		}
		if err := x.service.Decide(t.Context(), directory.Owner{Login: "ada"}, want.ID, decision); err != nil {
			t.Fatal(err)
		}

		want.Status = generated.IntroductionStatus(decision)
		again, err := x.RequestIntroduction(t.Context(), introductionTo("ADA", " Example\n"))
		if err != nil || again.Request != want || !strings.Contains(again.Message, string(decision)) {
			t.Errorf("asking again gave %+v, %v", again, err)
		}
		status, err := x.GetIntroductionStatus(t.Context(), generated.GetIntroductionStatusInput{ID: want.ID, DeveloperLogin: "https://github.com/ada"})
		if err != nil {
			t.Fatal(err)
		}
		contact := status.Request.Contact
		if (contact != nil) != (decision == consent.Accepted) || contact != nil && contact.URL != "https://github.com/Ada" {
			t.Errorf("once %s, the contact is %+v", decision, contact)
		}
	}
}

func TestIntroductionRefusals(t *testing.T) {
	x := newIntroductions(t)
	padded := introductionTo("ada", "Example")
	padded.Reason = "Hello" + strings.Repeat(" ", 20)
	for ask, want := range map[generated.RequestIntroductionInput]dispatch.Code{
		introductionTo("nobody", "Example"):  generated.CodeNotFound,
		introductionTo("bob", "Example"):     generated.CodeConflict,
		introductionTo("ada bob", "Example"): generated.CodeInvalidRequest,
		introductionTo("ada", "  "):          generated.CodeInvalidRequest,
		padded:                               generated.CodeInvalidRequest,
	} {
		if _, err := x.RequestIntroduction(t.Context(), ask); dispatch.CodeOf(err) != want {
			t.Errorf("%+v: got %v, want %s", ask, err, want)
		}
	}

	asked, err := x.RequestIntroduction(t.Context(), introductionTo("ada", "First"))
	if err != nil {
		t.Fatalf("a refusal took the one slot: %v", err)
	}
	x.now = x.now.Add(1500 * time.Millisecond)
	_, err = x.RequestIntroduction(t.Context(), introductionTo("ada", "Second"))
	if refusal, ok := errors.AsType[*dispatch.Error](err); !ok || refusal.Code != generated.CodeRateLimited || refusal.RetryAfterSeconds != 3599 {
		t.Errorf("got %#v, want a wait of 3599 seconds", err)
	}
	_, err = x.GetIntroductionStatus(t.Context(), generated.GetIntroductionStatusInput{ID: asked.Request.ID, DeveloperLogin: "bob"})
	if dispatch.CodeOf(err) != generated.CodeNotFound {
		t.Errorf("under another login: %v", err)
	}
}
