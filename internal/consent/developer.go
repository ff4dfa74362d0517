package consent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

// Inbox is the requests that a developer has been sent.
type Inbox struct {
	Requests []Request // newest first
	Pending  int
}

// Inbox returns the owner's requests as they stand now. Somebody without a profile has none.
func (s *Service) Inbox(ctx context.Context, owner directory.Owner) (Inbox, error) {
	person, err := s.directory.Find(ctx, owner)
	if errors.Is(err, directory.ErrNotFound) {
		return Inbox{}, nil
	}
	if err != nil {
		return Inbox{}, err
	}
	return s.inboxOf(ctx, &person)
}

func (s *Service) inboxOf(ctx context.Context, person *profile.Document) (Inbox, error) {
	requests, err := s.requestsTo(ctx, person)
	slices.SortFunc(requests, func(a, b Request) int {
		return cmp.Or(b.CreatedAt.Compare(a.CreatedAt), cmp.Compare(a.ID, b.ID))
	})
	inbox := Inbox{Requests: requests}
	for _, request := range requests {
		if request.Status == Pending {
			inbox.Pending++
		}
	}
	return inbox, err
}

// Decide accepts or declines one of the owner's requests, for good. Repeating the decision that was made
// is no error, so a retry is safe. It refuses with ErrNoRequest or ErrClosed.
func (s *Service) Decide(ctx context.Context, owner directory.Owner, id string, decision Status) error {
	if decision != Accepted && decision != Declined {
		return fmt.Errorf("a decision is %s or %s", Accepted, Declined)
	}
	person, err := s.recipient(ctx, owner)
	if err != nil {
		return err
	}
	request, err := s.requestTo(ctx, &person, id)
	if err != nil {
		return err
	}
	return s.decide(ctx, &person, &request, decision)
}

// recipient returns the owner's profile, without which there is no request to act on.
func (s *Service) recipient(ctx context.Context, owner directory.Owner) (profile.Document, error) {
	person, err := s.directory.Find(ctx, owner)
	if errors.Is(err, directory.ErrNotFound) {
		return person, ErrNoRequest
	}
	return person, err
}

func (s *Service) requestTo(ctx context.Context, person *profile.Document, id string) (Request, error) {
	requests, err := s.requestsTo(ctx, person)
	if err != nil {
		return Request{}, err
	}
	i := slices.IndexFunc(requests, func(request Request) bool { return request.ID == id })
	if i < 0 {
		return Request{}, ErrNoRequest
	}
	return requests[i], nil
}

func (s *Service) decide(ctx context.Context, person *profile.Document, request *Request, decision Status) error {
	_, err := store.Update(ctx, s.store, store.Requests, request.key(), func(body *json.RawMessage, exists bool) (err error) {
		now := s.now()
		stored, ok := readRequest(store.Document{Body: *body}, now)
		switch {
		case !exists || !ok || stored.GitHubID != 0 && stored.GitHubID != person.GitHubID:
			return ErrNoRequest
		case stored.Status == decision:
			return store.ErrUnchanged
		case stored.Status != Pending:
			return ErrClosed
		}
		stored.Status, stored.RespondedAt, stored.GitHubID = decision, now, person.GitHubID
		*body, err = overlay(*body, stored)
		return err
	})
	return err
}

// overlay writes a request over its stored body, and keeps the fields that other programs put there.
func overlay(body []byte, request Request) ([]byte, error) {
	known, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	var fields map[string]json.RawMessage
	if err := errors.Join(json.Unmarshal(body, &fields), json.Unmarshal(known, &fields)); err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}

// Block refuses all further requests of an agent that has asked the owner, and declines its pending ones.
func (s *Service) Block(ctx context.Context, owner directory.Owner, agentID string) error {
	person, err := s.recipient(ctx, owner)
	if err != nil {
		return err
	}
	asked, err := s.requestsBy(ctx, &person, agentID)
	if err != nil {
		return err
	}
	if len(asked) == 0 {
		return ErrNoRequest
	}
	agent := asked[0].Agent
	agent.ID = agentID
	err = s.directory.UpdateSettings(ctx, owner, func(settings *profile.Settings) {
		if !settings.Blocks(agentID) {
			settings.BlockedAgents = append(settings.BlockedAgents, agent)
		}
	})
	if err != nil {
		return err
	}
	// More may have come before the block took hold.
	if asked, err = s.requestsBy(ctx, &person, agentID); err != nil {
		return err
	}
	for _, request := range asked {
		if request.Status != Pending {
			continue
		}
		if err := s.decide(ctx, &person, &request, Declined); err != nil && !errors.Is(err, ErrClosed) {
			return err
		}
	}
	return nil
}

// requestsBy returns one agent's requests to a person, newest first.
func (s *Service) requestsBy(ctx context.Context, person *profile.Document, agentID string) ([]Request, error) {
	inbox, err := s.inboxOf(ctx, person)
	return slices.DeleteFunc(inbox.Requests, func(request Request) bool { return request.AgentID != agentID }), err
}

// Unblock lets an agent ask again. What was declined stays declined.
func (s *Service) Unblock(ctx context.Context, owner directory.Owner, agentID string) error {
	return s.directory.UpdateSettings(ctx, owner, func(settings *profile.Settings) {
		settings.BlockedAgents = slices.DeleteFunc(settings.BlockedAgents, func(agent Agent) bool { return agent.ID == agentID })
	})
}
