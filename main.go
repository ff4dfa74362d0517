// Command devglobe is an MCP server through which AI agents find open-source developers and ask for introductions.
package main

import (
	"os"

	"github.com/devglobe-mcp/devglobe/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
