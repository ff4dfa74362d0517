// Package wiring lists the packages that keep documents in the store, so that every rename, removal,
// download and restore reaches all of them.
package wiring

import (
	"time"

	"github.com/devglobe-mcp/devglobe/internal/agentkey"
	"github.com/devglobe-mcp/devglobe/internal/consent"
	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/history"
	"github.com/devglobe-mcp/devglobe/internal/notify"
	"github.com/devglobe-mcp/devglobe/internal/profilesync"
	"github.com/devglobe-mcp/devglobe/internal/signin"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

var parts = []directory.Part{
	agentkey.Documents{},
	consent.Documents{},
	history.Documents{},
	profilesync.Documents{},
	notify.Documents{},
	signin.Documents{},
}

// Directory returns the directory of a store, with every part.
func Directory(s store.Store, now func() time.Time) *directory.Directory {
	return directory.New(s, now, parts...)
}
