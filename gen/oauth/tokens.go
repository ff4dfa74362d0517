package oauth

import (
	"context"
	"net/http"

	"github.com/zitadel/oidc/v3/pkg/oidc"
	"github.com/zitadel/oidc/v3/pkg/op"
)

// tokenServer is what the library's token and revocation endpoints call, once they have read and checked a request.
type tokenServer struct {
	op.UnimplementedServer
	*Server
}

func (s *Server) tokenHandler() http.Handler {
	endpoints := op.Endpoints{Token: op.NewEndpoint(tokenPath), Revocation: op.NewEndpoint(revokePath)}
	return op.RegisterServer(tokenServer{Server: s}, endpoints, op.WithServerCORSOptions(nil))
}

// VerifyClient fetches no document: a code or a token says which client it is for.
func (t tokenServer) VerifyClient(ctx context.Context, r *op.Request[op.ClientCredentials]) (op.Client, error) {
	id := r.Data.ClientID
	if isDocumentURL(id) {
		return &client{id: id}, nil
	}
	found, err := t.findClient(ctx, id)
	if err != nil {
		return nil, op.NewStatusError(oidc.ErrInvalidClient().WithDescription("the client is not registered here"), http.StatusUnauthorized)
	}
	return found, nil
}

func (t tokenServer) CodeExchange(ctx context.Context, r *op.ClientRequest[oidc.AccessTokenRequest]) (*op.Response, error) {
	code, ok := t.read(forCode, r.Data.Code)
	if !ok || code.Client != fingerprint(r.Client.GetID()) || code.Redirect != fingerprint(r.Data.RedirectURI) {
		return nil, oidc.ErrInvalidGrant().WithDescription("the code has expired, or is not for this client and redirect_uri")
	}
	if err := op.AuthorizeCodeChallenge(r.Data.CodeVerifier, &oidc.CodeChallenge{Challenge: code.Challenge, Method: oidc.CodeChallengeMethodS256}); err != nil {
		return nil, err
	}
	if failure := t.checkResource(r.Form); failure != nil {
		return nil, failure
	}
	return t.issue(ctx, code)
}

func (t tokenServer) RefreshToken(ctx context.Context, r *op.ClientRequest[oidc.RefreshTokenRequest]) (*op.Response, error) {
	token, ok := t.read(forRefresh, r.Data.RefreshToken)
	if !ok || token.Client != fingerprint(r.Client.GetID()) {
		return nil, oidc.ErrInvalidGrant().WithDescription("the refresh token has expired, or is not for this client")
	}
	if failure := t.checkResource(r.Form); failure != nil {
		return nil, failure
	}
	return t.issue(ctx, token)
}

func (t tokenServer) issue(ctx context.Context, used claims) (*op.Response, error) {
	grant, err := t.renewGrant(ctx, used)
	if isRefusal(err) {
		return nil, oidc.ErrInvalidGrant().WithDescription("it was used before, or the sign-in or its key has ended; sign in again")
	} else if err != nil {
		return nil, t.outage(err)
	}
	access := claims{KeyID: used.KeyID, GrantID: grant.ID, Client: used.Client, ExpiresAt: t.config.Now().Add(accessLifetime).Unix()}
	refresh := access
	refresh.Serial, refresh.ExpiresAt = grant.Current, grant.ExpiresAt.Unix()
	return op.NewResponse(oidc.AccessTokenResponse{
		AccessToken: t.encrypter.encrypt(forAccess, access), TokenType: oidc.BearerToken, ExpiresIn: uint64(accessLifetime.Seconds()),
		RefreshToken: t.encrypter.encrypt(forRefresh, refresh), Scope: []string{t.config.Scheme},
	}), nil
}

// Revocation ends the whole grant. An unknown token is no error, by RFC 7009.
func (t tokenServer) Revocation(ctx context.Context, r *op.ClientRequest[oidc.RevocationRequest]) (*op.Response, error) {
	for _, p := range []purpose{forRefresh, forAccess} {
		if token, ok := t.read(p, r.Data.Token); ok && token.Client == fingerprint(r.Client.GetID()) {
			if err := t.endGrant(ctx, token); err != nil {
				return nil, t.outage(err)
			}
		}
	}
	return op.NewResponse(nil), nil
}

func (t tokenServer) outage(err error) error {
	t.logOutage(err)
	return op.NewStatusError(&oidc.Error{ErrorType: temporarilyUnavailable, Description: outageMessage}, http.StatusServiceUnavailable)
}
