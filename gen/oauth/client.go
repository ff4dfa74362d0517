package oauth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"github.com/zitadel/oidc/v3/pkg/oidc"
	"github.com/zitadel/oidc/v3/pkg/op"

	"github.com/devglobe-mcp/devglobe/gen/dispatch/validate"
	"github.com/devglobe-mcp/devglobe/gen/serve"
)

const (
	maxMetadataBytes = 16 << 10
	maxRedirects     = 10
	maxRedirectBytes = 2000 // of all together, as a registered client's id holds them
	maxNameRunes     = 80
)

var (
	grantTypes = []string{string(oidc.GrantTypeCode), string(oidc.GrantTypeRefreshToken)}
	// A browser does not hand these to an application.
	browserSchemes = []string{"javascript", "vbscript", "data", "blob", "file", "about", "ftp", "ws", "wss", "view-source"}
)

// metadata is what a client says of itself, in a registration or in its document.
type metadata struct {
	Name      string   `json:"client_name,omitempty"`
	Redirects []string `json:"redirect_uris"`
}

// clean checks the redirects, and makes the name fit to show.
func (m *metadata) clean() error {
	if len(m.Redirects) == 0 || len(m.Redirects) > maxRedirects || len(strings.Join(m.Redirects, "")) > maxRedirectBytes {
		return fmt.Errorf("redirect_uris must have 1 to %d entries, of at most %d bytes together", maxRedirects, maxRedirectBytes)
	}
	if slices.ContainsFunc(m.Redirects, func(redirect string) bool { return !isSafeRedirect(redirect) }) {
		return errors.New("a redirect URI must use https, http on loopback or an application's own scheme, with no user name or fragment")
	}
	isUnprintable := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }
	m.Name = validate.Clip(strings.Join(strings.FieldsFunc(m.Name, isUnprintable), " "), maxNameRunes)
	return nil
}

func isSafeRedirect(redirect string) bool {
	address, err := url.Parse(redirect)
	isNotASCII := func(r rune) bool { return r > unicode.MaxASCII }
	if err != nil || address.User != nil || strings.ContainsAny(redirect, `#\`) || strings.ContainsFunc(address.Host, isNotASCII) {
		return false
	}
	switch address.Scheme {
	case "https":
		return address.Hostname() != ""
	case "http":
		return serve.IsLoopback(address.Hostname())
	}
	return address.Scheme != "" && !slices.Contains(browserSchemes, address.Scheme)
}

// register stores nothing: the client's id is its metadata, encrypted. So strangers cannot fill the store.
func (s *Server) register(w http.ResponseWriter, r *http.Request) {
	var asked metadata
	if body := serve.Body(r); len(body) > maxMetadataBytes || json.Unmarshal(body, &asked) != nil {
		sendError(w, http.StatusBadRequest, "invalid_client_metadata", fmt.Sprintf("the metadata must be a JSON object of at most %d bytes", maxMetadataBytes))
		return
	}
	if err := asked.clean(); err != nil {
		sendError(w, http.StatusBadRequest, "invalid_redirect_uri", err.Error())
		return
	}
	sendJSON(w, http.StatusCreated, &oauthex.ClientRegistrationResponse{
		ClientID:         s.encrypter.encrypt(forClient, asked),
		ClientIDIssuedAt: s.config.Now(),
		ClientRegistrationMetadata: oauthex.ClientRegistrationMetadata{
			ClientName: asked.Name, RedirectURIs: asked.Redirects, GrantTypes: grantTypes,
			ResponseTypes: []string{string(oidc.ResponseTypeCode)}, TokenEndpointAuthMethod: string(oidc.AuthMethodNone),
		},
	})
}

func (s *Server) findClient(ctx context.Context, id string) (*client, error) {
	found := &client{id: id}
	if isDocumentURL(id) {
		var err error
		found.metadata, err = s.documents.get(ctx, id)
		return found, err
	}
	if !s.encrypter.decrypt(forClient, id, &found.metadata) {
		return nil, errors.New("it is not registered here")
	}
	return found, nil
}

// client is a public client: it has no secret, and PKCE ties a code to it.
type client struct {
	id string
	metadata
}

// These implement op.Client. A native client may use https, its own scheme, or loopback on any port.

func (c *client) GetID() string                     { return c.id }
func (c *client) RedirectURIs() []string            { return c.Redirects }
func (*client) ApplicationType() op.ApplicationType { return op.ApplicationTypeNative }
func (*client) AuthMethod() oidc.AuthMethod         { return oidc.AuthMethodNone }
func (*client) ResponseTypes() []oidc.ResponseType  { return []oidc.ResponseType{oidc.ResponseTypeCode} }
func (*client) GrantTypes() []oidc.GrantType {
	return []oidc.GrantType{oidc.GrantTypeCode, oidc.GrantTypeRefreshToken}
}

// The rest of op.Client is for OpenID Connect, which is not served.

func (*client) PostLogoutRedirectURIs() []string                             { return nil }
func (*client) LoginURL(string) string                                       { return "" }
func (*client) AccessTokenType() op.AccessTokenType                          { return op.AccessTokenTypeBearer }
func (*client) IDTokenLifetime() time.Duration                               { return 0 }
func (*client) DevMode() bool                                                { return false }
func (*client) RestrictAdditionalIdTokenScopes() func([]string) []string     { return nil }
func (*client) RestrictAdditionalAccessTokenScopes() func([]string) []string { return nil }
func (*client) IsScopeAllowed(string) bool                                   { return false }
func (*client) IDTokenUserinfoClaimsAssertion() bool                         { return false }
func (*client) ClockSkew() time.Duration                                     { return 0 }
