package oauth

import (
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"github.com/zitadel/oidc/v3/pkg/oidc"

	"github.com/devglobe-mcp/devglobe/gen/discovery"
)

func (s *Server) describeResource(w http.ResponseWriter, _ *http.Request) {
	sendJSON(w, http.StatusOK, oauthex.ProtectedResourceMetadata{
		Resource: s.resource(), ResourceName: s.config.Title, ResourceDocumentation: s.config.SiteURL + discovery.AuthPath,
		AuthorizationServers: []string{s.issuer()}, ScopesSupported: []string{s.config.Scheme}, BearerMethodsSupported: []string{"header"},
	})
}

// issuerMetadata leaves out jwks_uri: nothing is signed, and clients refuse an empty URL.
type issuerMetadata struct {
	oauthex.AuthServerMeta
	JWKSURI string `json:"jwks_uri,omitempty"`
}

func (s *Server) describeIssuer(w http.ResponseWriter, _ *http.Request) {
	site, noSecret := s.config.SiteURL, []string{string(oidc.AuthMethodNone)}
	sendJSON(w, http.StatusOK, issuerMetadata{AuthServerMeta: oauthex.AuthServerMeta{
		Issuer:                s.issuer(),
		AuthorizationEndpoint: site + authorizePath,
		TokenEndpoint:         site + tokenPath,
		RevocationEndpoint:    site + revokePath,
		RegistrationEndpoint:  site + registerPath,
		ServiceDocumentation:  site + discovery.AuthPath,

		ScopesSupported:                            []string{s.config.Scheme},
		ResponseTypesSupported:                     []string{string(oidc.ResponseTypeCode)},
		ResponseModesSupported:                     []string{string(oidc.ResponseModeQuery)},
		GrantTypesSupported:                        grantTypes,
		TokenEndpointAuthMethodsSupported:          noSecret,
		RevocationEndpointAuthMethodsSupported:     noSecret,
		CodeChallengeMethodsSupported:              []string{string(oidc.CodeChallengeMethodS256)},
		ClientIDMetadataDocumentSupported:          true,
		AuthorizationResponseIssParameterSupported: true,
	}})
}
