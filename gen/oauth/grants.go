package oauth

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"time"
)

// maxGrants bounds the sign-ins of one key. A further one ends the one that was refreshed longest ago.
const maxGrants = 100

var errGrantEnded = errors.New("the grant has ended")

// Grant is one sign-in. It holds nothing that could be used as a token.
type Grant struct {
	ID string `json:"id"`
	// Current names the one code or refresh token that is still unused.
	Current   string    `json:"current"`
	ExpiresAt time.Time `json:"expiresAt"`
}

// GrantStore keeps the grants of each key.
type GrantStore interface {
	Grants(ctx context.Context, keyID string) ([]Grant, error)
	// UpdateGrants replaces a key's grants in one atomic step. It may call change several times, also with its own result.
	UpdateGrants(ctx context.Context, keyID string, change func([]Grant) []Grant) error
}

// MemoryGrants is the [GrantStore] of a server that runs once, and whose users may sign in again after a restart.
type MemoryGrants struct {
	mu    sync.Mutex
	byKey map[string][]Grant
}

// Grants implements [GrantStore].
func (m *MemoryGrants) Grants(_ context.Context, keyID string) ([]Grant, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.byKey[keyID]), nil
}

// UpdateGrants implements [GrantStore].
func (m *MemoryGrants) UpdateGrants(_ context.Context, keyID string, change func([]Grant) []Grant) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byKey == nil {
		m.byKey = map[string][]Grant{}
	}
	m.byKey[keyID] = change(m.byKey[keyID])
	return nil
}

// claims are what a code or a token says.
type claims struct {
	KeyID     string `json:"k"`
	GrantID   string `json:"g"`
	Client    string `json:"c"`           // The fingerprint of its id.
	Serial    string `json:"s,omitempty"` // Of a code or a refresh token; see Grant.Current.
	ExpiresAt int64  `json:"e"`

	// A code is also bound to these.
	Challenge string `json:"p,omitempty"`
	Redirect  string `json:"r,omitempty"` // A fingerprint.
}

// read returns the claims of a code or a token that is genuine and has not expired.
func (s *Server) read(p purpose, text string) (c claims, ok bool) {
	ok = s.encrypter.decrypt(p, text, &c) && s.config.Now().Unix() < c.ExpiresAt
	return c, ok
}

// withoutGrant also drops the expired ones, so that no job has to.
func (s *Server) withoutGrant(grants []Grant, id string) []Grant {
	return slices.DeleteFunc(grants, func(g Grant) bool { return g.ID == id || !s.config.Now().Before(g.ExpiresAt) })
}

func (s *Server) addGrant(ctx context.Context, keyID string) (Grant, error) {
	grant := Grant{ID: rand.Text(), Current: rand.Text(), ExpiresAt: s.config.Now().Add(codeLifetime)}
	return grant, s.config.Grants.UpdateGrants(ctx, keyID, func(grants []Grant) []Grant {
		grants = append(s.withoutGrant(grants, grant.ID), grant)
		return grants[max(0, len(grants)-maxGrants):]
	})
}

// renewGrant uses up a code or a refresh token. One that was used before has been copied, so it ends its grant.
func (s *Server) renewGrant(ctx context.Context, used claims) (Grant, error) {
	if err := s.config.Keys.Check(ctx, used.KeyID); err != nil {
		return Grant{}, err
	}
	renewed := Grant{ID: used.GrantID, Current: rand.Text(), ExpiresAt: s.config.Now().Add(refreshLifetime)}
	var isUnused bool
	err := s.config.Grants.UpdateGrants(ctx, used.KeyID, func(grants []Grant) []Grant {
		isUnused = slices.ContainsFunc(grants, func(g Grant) bool { return g.Current == used.Serial || g.Current == renewed.Current })
		if grants = s.withoutGrant(grants, used.GrantID); isUnused {
			grants = append(grants, renewed)
		}
		return grants
	})
	if err == nil && !isUnused {
		err = errGrantEnded
	}
	return renewed, err
}

func (s *Server) endGrant(ctx context.Context, c claims) error {
	return s.config.Grants.UpdateGrants(ctx, c.KeyID, func(grants []Grant) []Grant { return s.withoutGrant(grants, c.GrantID) })
}

// checkGrant returns nil while both the grant and its key hold.
func (s *Server) checkGrant(ctx context.Context, c claims) error {
	if err := s.config.Keys.Check(ctx, c.KeyID); err != nil {
		return err
	}
	grants, err := s.config.Grants.Grants(ctx, c.KeyID)
	if err == nil && !slices.ContainsFunc(grants, func(g Grant) bool { return g.ID == c.GrantID }) {
		return errGrantEnded
	}
	return err
}

// isRefusal tells a grant that is over from one that could not be checked.
func isRefusal(err error) bool { return errors.Is(err, errGrantEnded) || errors.Is(err, ErrUnknownKey) }
