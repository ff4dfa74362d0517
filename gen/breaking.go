package main

import (
	"context"
	"flag"
	"io"

	"github.com/devglobe-mcp/devglobe/gen/internal/breaking"
	"github.com/devglobe-mcp/devglobe/gen/internal/load"
)

func (p *project) breaking(args []string) error {
	flags := flag.NewFlagSet("breaking", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	ref := flags.String("against", "", "")
	if flags.Parse(args) != nil || *ref == "" || flags.NArg() > 0 {
		return errUsage
	}
	// Without lint, whose complaint about an example or a skill would hide the change that caused it.
	current, problems := load.Load(p.files)
	if err := problems.Err(); err != nil {
		return err
	}
	if err := breaking.Against(context.Background(), p.dir, *ref, current); err != nil {
		return err
	}
	p.say("nothing breaks a client of %s", *ref)
	return nil
}
