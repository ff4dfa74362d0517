package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/archive"
	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/store"
	"github.com/devglobe-mcp/devglobe/internal/wiring"
)

type exportCommand struct {
	Store storeFlags `embed:""`
}

func (c *exportCommand) Run(ctx context.Context, con console) error {
	s, err := c.Store.openExisting(ctx)
	if err != nil {
		return err
	}
	defer s.Close()
	report := func(damaged directory.Damaged) {
		fmt.Fprintf(con.err, "devglobe: warning: %s\n", describeDamage(damaged))
	}
	if err := archive.Export(ctx, wiring.Directory(s, time.Now), con.out, report); err != nil {
		return fmt.Errorf("the export is incomplete: %w", err)
	}
	return nil
}

func describeDamage(damaged directory.Damaged) string {
	if damaged.Collection == store.Owners {
		return fmt.Sprintf("the owner's record %q is damaged; that person stays hidden until they sign in and choose again", damaged.Key)
	}
	return fmt.Sprintf("the profile %q is damaged, and is neither listed nor exported; import or sync it again", damaged.Key)
}
