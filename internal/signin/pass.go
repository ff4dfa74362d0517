// Package signin establishes who is at a browser: through GitHub or by a single-use link, and then by a session.
package signin

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

// ErrInvalid means that a link, a session or a return from GitHub is unknown, used up or too old.
var ErrInvalid = errors.New("the sign-in is not valid")

// maxPasses bounds one person's document. A further pass pushes out the oldest.
const maxPasses = 20

// Identity is who has signed in.
type Identity struct {
	Owner directory.Owner `json:"owner"`
	// Draft is what GitHub shows in public about a person who has no profile here yet.
	Draft *profile.Document `json:"draft,omitzero"`
}

// pass is a link or a session. Only the hash of its token is stored.
type pass struct {
	Identity
	Hash      string    `json:"hash"`
	ExpiresAt time.Time `json:"expiresAt"`
}

// wallet holds all passes of one person, so that one conditional write turns a link into a session,
// and one deletion signs the person out everywhere.
type wallet struct {
	Passes []pass `json:"passes"`
}

func (w *wallet) find(hash string, now time.Time) (pass, bool) {
	for _, p := range w.Passes {
		if hmac.Equal([]byte(p.Hash), []byte(hash)) && p.ExpiresAt.After(now) {
			return p, true
		}
	}
	return pass{}, false
}

// add may be repeated, as a write whose reply was lost is.
func (w *wallet) add(p pass, now time.Time) {
	w.dropExpired(now)
	w.drop(p.Hash)
	w.Passes = append(w.Passes, p)
	w.Passes = w.Passes[max(0, len(w.Passes)-maxPasses):]
}

func (w *wallet) drop(hash string) {
	w.Passes = slices.DeleteFunc(w.Passes, func(p pass) bool { return p.Hash == hash })
}

func (w *wallet) dropExpired(now time.Time) {
	w.Passes = slices.DeleteFunc(w.Passes, func(p pass) bool { return !p.ExpiresAt.After(now) })
}

func walletKey(owner directory.Owner) store.Key {
	if owner.GitHubID != 0 {
		return store.Key{ID: "id-" + strconv.FormatInt(owner.GitHubID, 10)}
	}
	return store.Key{ID: "login-" + profile.LoginKey(owner.Login)}
}

// A token is the key of its wallet, a dot, and 130 random bits.
var tokenSpelling = regexp.MustCompile(`^(id-[0-9]{1,19}|login-[a-z0-9_-]{1,39})\.[A-Z2-7]{26,}$`)

func newToken(key store.Key) string { return key.ID + "." + rand.Text() }

func walletKeyOf(token string) (store.Key, error) {
	match := tokenSpelling.FindStringSubmatch(token)
	if match == nil {
		return store.Key{}, ErrInvalid
	}
	return store.Key{ID: match[1]}, nil
}

func hashToken(key, token string) string { return hex.EncodeToString(keyedHash(key, token)) }

func keyedHash(key, text string) []byte {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(text))
	return mac.Sum(nil)
}

func storePass(ctx context.Context, s store.Store, p pass, now time.Time) error {
	_, err := store.Update(ctx, s, store.SignIns, walletKey(p.Owner), func(w *wallet, _ bool) error {
		w.add(p, now)
		return nil
	})
	return err
}

func findPass(ctx context.Context, s store.Store, token, hash string, now time.Time) (Identity, error) {
	key, err := walletKeyOf(token)
	if err != nil {
		return Identity{}, err
	}
	w, err := store.Read[wallet](ctx, s, store.SignIns, key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return Identity{}, err
	}
	p, ok := w.find(hash, now)
	if !ok {
		return Identity{}, ErrInvalid
	}
	return p.Identity, nil
}

// Purge deletes what is kept about people whose links and sessions have all ended.
func Purge(ctx context.Context, s store.Store, now time.Time) error {
	for doc, err := range s.Scan(ctx, store.SignIns) {
		if err != nil {
			return err
		}
		if err := purgeWallet(ctx, s, doc, now); err != nil {
			return err
		}
	}
	return nil
}

func purgeWallet(ctx context.Context, s store.Store, doc store.Document, now time.Time) error {
	w, err := store.Decode[wallet](doc)
	if w.dropExpired(now); err != nil || len(w.Passes) > 0 {
		return err
	}
	// The scan may have read it long ago, and the store has no conditional delete. This write fails if the person
	// has signed in since. One who does so between it and the deletion has to sign in again.
	err = s.Replace(ctx, store.SignIns, doc)
	if errors.Is(err, store.ErrConflict) {
		return nil
	}
	if err != nil {
		return err
	}
	return s.Delete(ctx, store.SignIns, doc.Key)
}
