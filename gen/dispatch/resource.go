package dispatch

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func (d *Dispatcher) addResource(r Resource) {
	listing := &mcp.Resource{Name: r.Name, URI: r.URI, Title: r.Title, Description: r.Description, MIMEType: r.MIMEType}
	d.server.AddResource(listing, func(ctx context.Context, _ *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		text := r.Text
		if r.Read != nil {
			err := recovered(func() (err error) {
				text, err = r.Read(ctx)
				return err
			})
			if err != nil {
				return nil, protocolError(d.failure(ctx, r.Name, err))
			}
		}
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: text}}}, nil
	})
}

// resource returns the resource with the given URI, or the zero Resource.
func (d *Dispatcher) resource(uri string) Resource {
	for _, r := range d.spec.Resources {
		if r.URI == uri {
			return r
		}
	}
	return Resource{}
}
