package cli

import (
	"context"
	"path/filepath"

	"github.com/adrg/xdg"

	"github.com/devglobe-mcp/devglobe/internal/store"
	"github.com/devglobe-mcp/devglobe/internal/store/sqlite"
)

// storeFlags choose the store. Every command that uses one embeds them.
type storeFlags struct {
	DB string `name:"db" env:"DEVGLOBE_DB" placeholder:"FILE" help:"The SQLite store (default: devglobe/devglobe.db in your data folder)."`
}

func (f storeFlags) open(ctx context.Context) (store.Store, error) {
	path := f.DB
	if path == "" {
		path = filepath.Join(xdg.DataHome, "devglobe", "devglobe.db")
	}
	s, err := sqlite.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return s, nil
}
