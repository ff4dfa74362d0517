package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/devglobe-mcp/devglobe/gen/internal/breaking"
	"github.com/devglobe-mcp/devglobe/gen/internal/lint"
)

func printRules(stdout io.Writer) error {
	table := tabwriter.NewWriter(stdout, 0, 0, 2, ' ', 0)
	for _, waivable := range []bool{false, true} {
		if waivable {
			fmt.Fprintln(table, "\nLint rules that a definition can list under waive:")
		} else {
			fmt.Fprintln(table, "Lint rules that always apply:")
		}
		for _, rule := range lint.Rules {
			if rule.Waivable == waivable {
				fmt.Fprintf(table, "  %s\t%s\n", rule.ID, rule.Purpose)
			}
		}
	}
	fmt.Fprintln(table, "\nRules of the breaking command:")
	for _, rule := range breaking.Rules {
		fmt.Fprintf(table, "  %s\t%s\n", rule.ID, rule.Purpose)
	}
	return table.Flush()
}
