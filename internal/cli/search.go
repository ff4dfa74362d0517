package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/handlers"
	"github.com/devglobe-mcp/devglobe/internal/search"
	"github.com/devglobe-mcp/devglobe/internal/wiring"
)

type searchCommand struct {
	Query              []string   `arg:"" optional:"" help:"Skills, a name or a login, and perhaps a place, in plain words."`
	Location           string     `placeholder:"PLACE" help:"Only people in this city, region or country."`
	Language           string     `placeholder:"NAME" help:"Only people who use this programming language."`
	OpportunityType    string     `placeholder:"KIND" help:"Only people who are open to this kind of opportunity."`
	AvailableForAgents bool       `help:"Only people who accept requests from agents."`
	Limit              *int       `placeholder:"N" help:"The most results to show."`
	Cursor             string     `placeholder:"CURSOR" help:"Go on from an earlier page."`
	JSON               bool       `name:"json" help:"Print the tool's result as JSON."`
	Site               siteFlags  `embed:""`
	Store              storeFlags `embed:""`
}

func (c *searchCommand) Run(ctx context.Context, con console) error {
	tools, err := c.tools(ctx)
	if err != nil {
		return err
	}
	arguments, err := json.Marshal(struct {
		generated.SearchDevelopersInput
		Limit *int `json:"limit"` // so that a limit of 0 is refused, not left out
	}{generated.SearchDevelopersInput{
		Query: strings.Join(c.Query, " "), Location: c.Location, Language: c.Language, Cursor: c.Cursor,
		OpportunityType: generated.OpportunityType(c.OpportunityType), AvailableForAgents: c.AvailableForAgents,
	}, c.Limit})
	if err != nil {
		return err
	}
	result, failure := tools.Call(ctx, generated.ToolSearchDevelopers, arguments)
	if failure != nil {
		return errors.New(printable(failure.Message))
	}
	if c.JSON {
		_, err := fmt.Fprintln(con.out, result.Text)
		return err
	}
	var found generated.SearchDevelopersOutput
	if err := json.Unmarshal([]byte(result.Text), &found); err != nil {
		return err
	}
	return printResults(con.out, &found)
}

func (c *searchCommand) tools(ctx context.Context) (*dispatch.Dispatcher, error) {
	siteURL, err := c.Site.site(defaultAddress)
	if err != nil {
		return nil, err
	}
	s, err := c.Store.openExisting(ctx)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	index, err := search.New(wiring.Directory(s, time.Now).Listed(ctx))
	if err != nil {
		return nil, err
	}
	return generated.New(&handlers.Handlers{SiteURL: siteURL, Index: index, Now: time.Now}, dispatch.Options{})
}

func printResults(out io.Writer, found *generated.SearchDevelopersOutput) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if len(found.Results) > 0 {
		fmt.Fprintln(table, "LOGIN\tNAME\tLOCATION\tLANGUAGE\tSCORE\tEVIDENCE")
		for _, person := range found.Results {
			var evidence string
			if len(person.WhyMatched) > 0 {
				evidence = person.WhyMatched[0]
			}
			fmt.Fprintf(table, "%s\t%.24s\t%.28s\t%.16s\t%.1f\t%s\n", person.Login, printable(person.Name),
				printable(person.Location), printable(person.TopLanguage), *person.Score, printable(evidence))
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintf(table, "%d of %d matches", found.ResultCount, found.TotalMatches)
	reading := found.Interpretation
	if len(reading.Skills) > 0 {
		fmt.Fprint(table, " for ", printable(strings.Join(reading.Skills, ", ")))
	}
	if len(reading.Places) > 0 {
		fmt.Fprint(table, " in ", printable(strings.Join(reading.Places, "; ")))
	}
	fmt.Fprintln(table, ".")
	for _, note := range reading.Notes {
		fmt.Fprintln(table, printable(note))
	}
	for _, suggestion := range found.Suggestions {
		fmt.Fprintf(table, "%s (%d)\n", printable(suggestion.Message), suggestion.TotalMatches)
	}
	if found.NextCursor != "" {
		fmt.Fprintln(table, "For more, add --cursor="+found.NextCursor)
	}
	return table.Flush()
}

// printable keeps a stranger's text from steering the terminal or breaking a row.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}
