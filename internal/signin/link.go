package signin

import (
	"context"
	"net/http"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

const (
	// LinkLifetime is how long a sign-in link can be used.
	LinkLifetime = 15 * time.Minute
	// LinkPath is the page that a link opens.
	LinkPath = "/sign-in/link"
	// LinkParameter names the link's token, in its query and in the form of that page.
	LinkParameter = "token"
)

// linkHash takes no secret, so that the command that makes links needs none of the server's settings.
func linkHash(token string) string { return hashToken("link", token) }

// NewLink returns an address that signs someone in, once.
func NewLink(ctx context.Context, s store.Store, siteURL string, who Identity, now time.Time) (string, error) {
	token := newToken(walletKey(who.Owner))
	link := pass{Identity: who, Hash: linkHash(token), ExpiresAt: now.Add(LinkLifetime)}
	if err := storePass(ctx, s, link, now); err != nil {
		return "", err
	}
	return siteURL + LinkPath + "?" + LinkParameter + "=" + token, nil
}

// PeekLink returns who a link is for, or ErrInvalid. It does not use the link up, as chat and mail
// programs open links to preview them.
func (s *Sessions) PeekLink(ctx context.Context, token string) (Identity, error) {
	return findPass(ctx, s.store, token, linkHash(token), s.now())
}

// UseLink trades a link for a session, or returns ErrInvalid. Of several who try at once, one succeeds.
func (s *Sessions) UseLink(w http.ResponseWriter, r *http.Request, linkToken string) error {
	key, err := walletKeyOf(linkToken)
	if err != nil {
		return err
	}
	token := newToken(key)
	_, err = store.Update(r.Context(), s.store, store.SignIns, key, func(stored *wallet, _ bool) error {
		if _, traded := stored.find(s.hash(token), s.now()); traded {
			return store.ErrUnchanged // our own write, whose reply was lost
		}
		link, ok := stored.find(linkHash(linkToken), s.now())
		if !ok {
			return ErrInvalid
		}
		stored.drop(link.Hash)
		stored.add(s.session(token, link.Identity), s.now())
		return nil
	})
	if err != nil {
		return err
	}
	s.cookie.set(w, token)
	return nil
}
