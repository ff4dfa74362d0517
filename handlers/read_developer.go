package handlers

import (
	"context"

	"github.com/devglobe-mcp/devglobe/generated"
)

// ReadDeveloper serves a profile as a resource. No cache may keep it, as its owner may hide it at any time.
func (h *Handlers) ReadDeveloper(ctx context.Context, in generated.ReadDeveloperInput) (*generated.ReadDeveloperOutput, error) {
	return h.GetDeveloperProfile(ctx, generated.GetDeveloperProfileInput(in))
}
