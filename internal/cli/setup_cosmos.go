package cli

import (
	"context"
	"fmt"

	"github.com/devglobe-mcp/devglobe/internal/store/cosmos"
)

type setupCosmosCommand struct {
	Cosmos cosmosFlags `embed:""`
}

func (c *setupCosmosCommand) Run(ctx context.Context, con console) error {
	err := cosmos.Setup(ctx, cosmos.Config(c.Cosmos), func(container string, created bool) {
		if created {
			fmt.Fprintf(con.out, "Created the container %s.\n", container)
		} else {
			fmt.Fprintf(con.out, "Found the container %s.\n", container)
		}
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(con.out, "The database %s is ready.\n", c.Cosmos.Database)
	return nil
}
