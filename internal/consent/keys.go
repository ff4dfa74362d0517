package consent

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/devglobe-mcp/devglobe/internal/profile"
)

// Agent is an agent whose owner the operator has verified.
type Agent = profile.Agent

// Key lets an agent in. It holds only a hash of the token.
type Key struct {
	Agent
	TokenHash string `json:"tokenHash"`
}

// Keys are the agents that a server knows. Two keys may share an id, so that a token can be replaced without a gap.
type Keys []Key

const (
	tokenBytes    = 32
	maxLabelRunes = 200
)

// NewKey makes a token for an agent, and the key that accepts it.
func NewKey(id, name, owner string) (token string, key Key) {
	secret := make([]byte, tokenBytes)
	_, _ = rand.Read(secret) // it never fails
	token = base64.RawURLEncoding.EncodeToString(secret)
	return token, Key{Agent: Agent{ID: id, Name: name, Owner: owner}, TokenHash: digest(token)}
}

// ParseKeys reads a JSON array of keys. Blank text is no keys. Its errors quote nothing, as a token may
// have been pasted by mistake.
func ParseKeys(text string) (Keys, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	var keys Keys
	if err := json.Unmarshal([]byte(text), &keys); err != nil {
		return nil, errors.New(`it must be a JSON array of the objects that create-agent-key prints, as in [{"id":"…","name":"…","owner":"…","tokenHash":"…"}]`)
	}
	seen := make(map[string]int)
	for i := range keys {
		key := &keys[i]
		key.TokenHash = strings.ToLower(strings.TrimSpace(key.TokenHash))
		if err := key.Check(); err != nil {
			return nil, fmt.Errorf("key %d: %w", i+1, err)
		}
		if first, ok := seen[key.TokenHash]; ok {
			return nil, fmt.Errorf("key %d has the same tokenHash as key %d", i+1, first+1)
		}
		seen[key.TokenHash] = i
	}
	return keys, nil
}

// Check says what is wrong with a key.
func (k Key) Check() error {
	for _, label := range []struct{ field, text string }{{"id", k.ID}, {"name", k.Name}, {"owner", k.Owner}} {
		if strings.TrimSpace(label.text) == "" || utf8.RuneCountInString(label.text) > maxLabelRunes || strings.ContainsFunc(label.text, unicode.IsControl) {
			return fmt.Errorf("%s must be one line of 1 to %d characters", label.field, maxLabelRunes)
		}
	}
	if hash, err := hex.DecodeString(k.TokenHash); err != nil || len(hash) != sha256.Size {
		return errors.New("tokenHash must be the token's SHA-256 as 64 hexadecimal digits, never the token itself")
	}
	return nil
}

// Authenticate returns the agent that a token belongs to. It takes the same time whichever key matches.
func (keys Keys) Authenticate(token string) (agent Agent, ok bool) {
	if token == "" {
		return Agent{}, false
	}
	hash := []byte(digest(token))
	for _, key := range keys {
		if subtle.ConstantTimeCompare(hash, []byte(key.TokenHash)) == 1 {
			agent, ok = key.Agent, true
		}
	}
	return agent, ok
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

type agentKey struct{}

// WithAgent returns a context in which the agent is the authenticated caller.
func WithAgent(ctx context.Context, agent Agent) context.Context {
	return context.WithValue(ctx, agentKey{}, agent)
}

// AgentFrom returns the authenticated caller, if there is one.
func AgentFrom(ctx context.Context) (Agent, bool) {
	agent, ok := ctx.Value(agentKey{}).(Agent)
	return agent, ok
}
