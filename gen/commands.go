package main

import (
	"github.com/devglobe-mcp/devglobe/gen/internal/generate"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

func (p *project) generate() error {
	_, files, err := generate.Generate(p.files)
	if err != nil {
		return err
	}
	changed, err := generate.Write(p.dir, files)
	if err != nil {
		return err
	}
	if len(changed.Outdated)+len(changed.Stale) > 0 {
		p.say("generated %d files: %d written, %d stale removed", len(files), len(changed.Outdated), len(changed.Stale))
	}
	return nil
}

func (p *project) check() error {
	_, files, err := generate.Generate(p.files)
	if err != nil {
		return err
	}
	difference, err := generate.Compare(p.files, files)
	if err != nil {
		return err
	}
	var problems source.Problems
	for _, name := range difference.Outdated {
		problems.Add(source.Start(name), "the file is missing or out of date; run the generator")
	}
	for _, name := range difference.Stale {
		problems.Add(source.Start(name), "the file is stale, as no definition yields it; run the generator")
	}
	return problems.Err()
}
