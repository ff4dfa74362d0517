package consent

import (
	"context"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

// Status is where a request stands.
type Status string

// The statuses. Only Pending can change.
const (
	Pending  Status = "pending"
	Accepted Status = "accepted"
	Declined Status = "declined"
	Expired  Status = "expired"
)

// Request is a request for an introduction, as it is stored. Its reason and project are untrusted text.
type Request struct {
	ID             string    `json:"id"`
	DeveloperLogin string    `json:"developerLogin"`    // the login that it was made with
	GitHubID       int64     `json:"githubId,omitzero"` // the developer's, once it is known
	AgentID        string    `json:"agentId"`
	Agent          Agent     `json:"requesterAgent"`
	Reason         string    `json:"reason"`
	Project        string    `json:"project"`
	Status         Status    `json:"status"`
	CreatedAt      time.Time `json:"createdAt"`
	ExpiresAt      time.Time `json:"expiresAt"`
	RespondedAt    time.Time `json:"respondedAt,omitzero"`
}

func requestKey(login, id string) store.Key {
	return store.Key{Partition: profile.LoginKey(login), ID: id}
}

func (r *Request) key() store.Key { return requestKey(r.DeveloperLogin, r.ID) }

func (r *Request) retained(now time.Time) bool {
	return now.Before(r.CreatedAt.Add(Retention)) || now.Before(r.RespondedAt.Add(Retention))
}

// readRequest returns a stored request as it stands now, or false for one that must not be shown.
// Expiry is never written: it follows from the clock.
func readRequest(doc store.Document, now time.Time) (Request, bool) {
	request, err := store.Decode[Request](doc)
	if err != nil || !request.retained(now) {
		return Request{}, false
	}
	open := request.Status == Pending && now.Before(request.ExpiresAt)
	if !open && request.Status != Accepted && request.Status != Declined {
		request.Status = Expired
	}
	return request, true
}

// requestsTo returns the requests that were made to a person, under any of their logins.
func (s *Service) requestsTo(ctx context.Context, person *profile.Document) ([]Request, error) {
	docs, err := s.directory.DocumentsOf(ctx, store.Requests, person)
	if err != nil {
		return nil, err
	}
	now := s.now()
	requests := make([]Request, 0, len(docs))
	for _, doc := range docs {
		if request, ok := readRequest(doc, now); ok {
			requests = append(requests, request)
		}
	}
	return requests, nil
}
