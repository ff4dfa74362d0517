package handlers

import (
	"context"

	"github.com/devglobe-mcp/devglobe/examples/conformance/generated"
)

func (h *Handlers) ReadTemplate(_ context.Context, in generated.ReadTemplateInput) (*generated.ReadTemplateOutput, error) {
	return &generated.ReadTemplateOutput{ID: in.ID, TemplateTest: true, Data: "Data for ID: " + in.ID}, nil
}
