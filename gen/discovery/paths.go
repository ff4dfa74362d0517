// Package discovery serves the generated files through which agents find a server: its cards, catalogues, skills and OpenAPI description.
//
// The generator writes them for the address [Placeholder]. [Load] puts in the real one, so that moving a server needs no regeneration.
package discovery

import "strings"

// Where a server answers, below its address.
const (
	EndpointPath    = "/mcp"
	CardPath        = "/mcp/server-card"
	FullCardPath    = "/.well-known/mcp/server-card.json"
	AICatalogPath   = "/.well-known/ai-catalog.json"
	APICatalogPath  = "/.well-known/api-catalog"
	SkillsIndexPath = skillsPath + "index.json"
	OpenAPIPath     = "/openapi.json"
	RegistryPath    = "/server.json"
	LLMsPath        = "/llms.txt"
	AuthPath        = "/auth.md"
	DocsPath        = "/docs/"
	GuidePath       = DocsPath + "mcp-server"

	skillsPath = "/.well-known/agent-skills/"
)

// Where a server whose auth scheme has oauth answers as well. Some clients start a sign-in on merely finding
// metadata for [EndpointPath], or at the root of /.well-known/, so there is none.
const (
	OAuthEndpointPath    = EndpointPath + "/oauth"
	IssuerPath           = "/oauth"
	ResourceMetadataPath = "/.well-known/oauth-protected-resource" + OAuthEndpointPath
	IssuerMetadataPath   = "/.well-known/oauth-authorization-server" + IssuerPath
)

// The media types of the files.
const (
	CardType       = "application/mcp-server-card+json"
	AICatalogType  = "application/ai-catalog+json"
	APICatalogType = `application/linkset+json; profile="https://www.rfc-editor.org/info/rfc9727"`
	JSONType       = "application/json"
	MarkdownType   = "text/markdown; charset=utf-8"
	TextType       = "text/plain; charset=utf-8"
)

// OverviewFile holds the [Overview]. It is for the program's own pages, and has no path.
const OverviewFile = "overview.json"

// fixedFiles are the files that every server has, by path.
var fixedFiles = map[string]struct{ name, contentType string }{
	CardPath:        {"server-card.json", CardType},
	FullCardPath:    {"server-card-full.json", JSONType},
	AICatalogPath:   {"ai-catalog.json", AICatalogType},
	APICatalogPath:  {"api-catalog.json", APICatalogType},
	SkillsIndexPath: {"agent-skills/index.json", JSONType},
	OpenAPIPath:     {"openapi.json", JSONType},
	RegistryPath:    {"server.json", JSONType},
	LLMsPath:        {"llms.txt", TextType},
	AuthPath:        {"auth.md", MarkdownType},
}

// SkillPath returns where the skill of that name is served.
func SkillPath(name string) string {
	return skillsPath + name + "/SKILL.md"
}

// FileName returns the name of the generated file that is served at path.
func FileName(path string) string {
	if file, ok := fixedFiles[path]; ok {
		return file.name
	}
	return strings.TrimPrefix(path, "/.well-known/")
}
