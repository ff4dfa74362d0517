// Package handlers holds what each tool does, one file a tool. Arguments arrive validated, with their defaults filled in.
package handlers

import (
	"time"

	"github.com/devglobe-mcp/devglobe/internal/consent"
	"github.com/devglobe-mcp/devglobe/internal/github"
	"github.com/devglobe-mcp/devglobe/internal/history"
	"github.com/devglobe-mcp/devglobe/internal/search"
)

// Handlers is what the tools work with.
type Handlers struct {
	SiteURL string // without a final slash
	Index   *search.Index
	History *history.History
	GitHub  *github.Client
	// GitHubURL is the site that contact URLs point to, without a final slash. Empty means github.com.
	GitHubURL string
	Consent   *consent.Service
	Now       func() time.Time
}
