package cli

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/consent"
)

type createAgentKeyCommand struct {
	ID    string `required:"" help:"A short, lasting name for the agent. Its requests, its limit and blocks go by it."`
	Name  string `required:"" help:"The agent's name, as developers are shown it."`
	Owner string `required:"" help:"The person or organisation that answers for it, as developers are shown it."`
}

func (c *createAgentKeyCommand) Run(con console) error {
	token, key := consent.NewKey(strings.TrimSpace(c.ID), strings.TrimSpace(c.Name), strings.TrimSpace(c.Owner))
	if err := key.Check(); err != nil {
		return fmt.Errorf("--%w", err)
	}
	object, err := json.Marshal(key)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(con.out, `Give this token to the agent's owner. It is shown once, and stored nowhere:

%s

Add this object to the JSON array in DEVGLOBE_AGENT_KEYS, and restart the server:

%s
`, token, object)
	return err
}
