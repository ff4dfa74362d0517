package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/devglobe-mcp/devglobe/internal/store/sqlite"
)

type backupCommand struct {
	Store storeFlags `embed:""`
	File  string     `arg:"" help:"The new file to write."`
}

func (c *backupCommand) Run(ctx context.Context, con console) error {
	if c.Store.usesCosmos() {
		return errors.New("the store is in Cosmos DB: use the account's own backups or devglobe copy-store from-cosmos, or name a SQLite store with --db")
	}
	if c.File == "-" {
		return errors.New("a backup is checked on the disk, so it cannot go to standard output: name a file")
	}
	if err := storeFileExists(c.Store.file()); err != nil {
		return err
	}
	contents, err := sqlite.Backup(ctx, c.Store.file(), c.File)
	if err != nil {
		return err
	}
	fmt.Fprintf(con.out, "Backed up %s to %s, and checked the copy:\n", c.Store.file(), c.File)
	printContents(con, contents)
	return nil
}
