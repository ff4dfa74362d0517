package consent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

// Ask is what an agent asks for.
type Ask struct {
	Login   string
	Project string
	Reason  string
}

// Request asks a developer for an introduction. Asking the same again within the response window returns
// the first request, so a retry after any failure is safe. Only a new request counts towards the limit.
// It refuses with ErrNoDeveloper, ErrNotAccepting or a [*LimitError].
func (s *Service) Request(ctx context.Context, agent Agent, ask Ask) (Request, error) {
	person, err := s.consenting(ctx, agent, ask.Login)
	if err != nil {
		return Request{}, err
	}
	earlier, err := s.requestsTo(ctx, &person)
	if err != nil {
		return Request{}, err
	}
	for _, request := range earlier {
		same := request.AgentID == agent.ID && request.Project == ask.Project && request.Reason == ask.Reason
		if same && s.now().Before(request.ExpiresAt) {
			return request, nil
		}
	}
	reserved, err := s.reserve(ctx, agent.ID, fingerprint(&person, ask))
	if err != nil {
		return Request{}, err
	}
	return s.create(ctx, Request{
		ID: reserved.RequestID, DeveloperLogin: person.Login, GitHubID: person.GitHubID,
		AgentID: agent.ID, Agent: agent, Reason: ask.Reason, Project: ask.Project,
		Status: Pending, CreatedAt: reserved.TakenAt, ExpiresAt: reserved.TakenAt.Add(ResponseWindow),
	})
}

// consenting returns the holder of the login if the agent may ask them.
func (s *Service) consenting(ctx context.Context, agent Agent, login string) (profile.Document, error) {
	person, err := s.directory.ByLogin(ctx, login)
	if errors.Is(err, directory.ErrNotFound) {
		return profile.Document{}, ErrNoDeveloper
	}
	if err != nil {
		return profile.Document{}, err
	}
	switch public, listed := person.Public(); {
	case !listed:
		return profile.Document{}, ErrNoDeveloper
	case !public.AvailableForAgents || person.Blocks(agent.ID):
		return profile.Document{}, ErrNotAccepting
	}
	return person, nil
}

// fingerprint tells one agent's requests apart, without keeping their text in the ledger.
func fingerprint(person *profile.Document, ask Ask) string {
	who := profile.LoginKey(person.Login)
	if person.GitHubID != 0 {
		who = fmt.Sprintf("#%d", person.GitHubID)
	}
	return digest(fmt.Sprintf("%q %q %q", who, ask.Project, ask.Reason))
}

// create stores the request, unless a twin or an earlier attempt just has.
func (s *Service) create(ctx context.Context, request Request) (Request, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return Request{}, err
	}
	err = s.store.Create(ctx, store.Requests, store.Document{Key: request.key(), Body: body})
	if err != nil && !errors.Is(err, store.ErrConflict) {
		return Request{}, err
	}
	return request, nil
}

// Outcome is all that an agent may learn about its request.
type Outcome struct {
	Request
	// ContactLogin is the present GitHub login of a developer who has accepted. It is empty before that,
	// and while no login is known to be theirs.
	ContactLogin string
}

// Status returns one of the agent's own requests, or ErrNoRequest. The login is the one that the request
// was made with, or the developer's present one.
func (s *Service) Status(ctx context.Context, agent Agent, login, id string) (Outcome, error) {
	request, err := s.lookUp(ctx, login, strings.ToLower(id))
	if err != nil {
		return Outcome{}, err
	}
	if request.AgentID != agent.ID {
		return Outcome{}, ErrNoRequest
	}
	outcome := Outcome{Request: request}
	switch person, err := s.addressee(ctx, &request); {
	case errors.Is(err, directory.ErrRemoved):
		return Outcome{}, ErrNoRequest
	case errors.Is(err, directory.ErrNotFound):
	case err != nil:
		return Outcome{}, err
	case request.Status == Accepted && person.HoldsLogin():
		outcome.ContactLogin = person.Login
	}
	return outcome, nil
}

func (s *Service) lookUp(ctx context.Context, login, id string) (Request, error) {
	doc, err := s.store.Get(ctx, store.Requests, requestKey(login, id))
	if err == nil {
		if request, ok := readRequest(doc, s.now()); ok {
			return request, nil
		}
		return Request{}, ErrNoRequest
	}
	if !errors.Is(err, store.ErrNotFound) {
		return Request{}, err
	}
	person, err := s.directory.ByLogin(ctx, login)
	if errors.Is(err, directory.ErrNotFound) || err == nil && !person.Listed() {
		return Request{}, ErrNoRequest
	}
	if err != nil {
		return Request{}, err
	}
	return s.requestTo(ctx, &person, id)
}

// addressee returns the person whom a request was made to, whatever has become of the login.
func (s *Service) addressee(ctx context.Context, request *Request) (profile.Document, error) {
	if request.GitHubID == 0 {
		return s.directory.HolderSince(ctx, request.DeveloperLogin, request.CreatedAt)
	}
	return s.directory.Find(ctx, directory.Owner{Login: request.DeveloperLogin, GitHubID: request.GitHubID})
}
