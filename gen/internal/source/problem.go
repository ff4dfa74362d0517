// Package source reads YAML and JSON into one tree in which every value knows
// its place, and collects the problems that the generator finds at those places.
package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Pos is a place in a file. Lines and columns count from 1.
type Pos struct {
	File      string // With slashes, from the module's root.
	Line, Col int
}

// Start is the place of a file as a whole.
func Start(file string) Pos { return Pos{file, 1, 1} }

func (p Pos) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col) }

// Problem is one mistake.
type Problem struct {
	Pos     Pos
	Message string
	Rule    string // The id of the rule that found it, if one did.
}

// String is one line, with nothing in it that a terminal would act on.
func (p Problem) String() string {
	line := p.Pos.String() + ": " + p.Message
	if p.Rule != "" {
		line += " [" + p.Rule + "]"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, line)
}

// Problems collects mistakes so that all are reported together.
type Problems []Problem //nolint:errname // It is a list first, and an error only through Err.

// Add records a problem.
func (ps *Problems) Add(pos Pos, format string, args ...any) {
	*ps = append(*ps, Problem{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// Err returns the problems as an error, in file order and each once, or nil if there are none.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	sorted := slices.Clone(ps)
	slices.SortFunc(sorted, func(a, b Problem) int {
		return cmp.Or(
			cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line),
			cmp.Compare(a.Pos.Col, b.Pos.Col), cmp.Compare(a.Message, b.Message),
		)
	})
	return slices.Compact(sorted)
}

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, problem := range ps {
		lines[i] = problem.String()
	}
	return strings.Join(lines, "\n")
}
