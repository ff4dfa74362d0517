package web

import (
	"context"
	"slices"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
	"github.com/devglobe-mcp/devglobe/internal/telemetry"
)

const mostBars = 6

// barChart shows the largest groups of a search's matches.
type barChart struct {
	By   generated.GroupBy
	Bars []bar // longest first

	hasLargest bool // the largest group is among the bars
}

// Length is that of a bar beside the longest.
func (c barChart) Length(b bar) string { return percent(float64(b.Count), float64(c.Bars[0].Count)) }

// bar leads to a narrower search, which finds Count people.
type bar struct {
	Name    string
	Count   int
	Address string
}

// narrowing is a search for one group of another search's matches.
type narrowing struct {
	form searchForm
	// mayWiden says that it replaces a criterion or changes how one is read, so it may find people who did not match.
	mayWiden bool
}

// chartsOfMatches shows cities where the countries narrow nothing, as within one country or around a town.
func (p *Pages) chartsOfMatches(ctx context.Context, form searchForm) ([]barChart, error) {
	places, err := p.barChart(ctx, form, form, generated.GroupByCountry)
	if err == nil && !places.hasLargest {
		places, err = p.barChart(ctx, form, form, generated.GroupByCity)
	}
	if err != nil {
		return nil, err
	}
	languages, err := p.barChart(ctx, form, form, generated.GroupByLanguage)
	return withBars(places, languages), err
}

// chartsOfEverybody give a search that found nobody a way on, whoever is listed.
func (p *Pages) chartsOfEverybody(ctx context.Context) ([]barChart, error) {
	everybody := searchForm{Prefer: []string{"software"}} // a search must ask for something, and a wish removes nobody
	languages, err := p.barChart(ctx, everybody, searchForm{}, generated.GroupByLanguage)
	if err != nil {
		return nil, err
	}
	countries, err := p.barChart(ctx, everybody, searchForm{}, generated.GroupByCountry)
	return withBars(languages, countries), err
}

func withBars(charts ...barChart) []barChart {
	return slices.DeleteFunc(charts, func(chart barChart) bool { return len(chart.Bars) == 0 })
}

// barChart groups the matches of a search, and adds each group to the criteria of another: the same one, or an empty one.
func (p *Pages) barChart(ctx context.Context, grouped, base searchForm, by generated.GroupBy) (barChart, error) {
	grouped.GroupBy = by
	found, err := p.count(ctx, grouped)
	if err != nil {
		return barChart{}, err
	}
	groups := found.Groups
	if !base.isEmpty() { // a group that holds every match narrows nothing
		groups = slices.DeleteFunc(slices.Clone(groups), func(group generated.Group) bool { return group.Count == found.TotalMatches })
	}
	chart := barChart{By: by}
	for _, group := range groups[:min(len(groups), mostBars)] {
		b, err := p.barOf(ctx, group, narrowings(base, by, group, found.Interpretation.Skills), found.TotalMatches)
		if err != nil {
			return barChart{}, err
		}
		if b.Count > 0 {
			chart.Bars = append(chart.Bars, b)
			chart.hasLargest = chart.hasLargest || group == found.Groups[0]
		}
	}
	slices.SortStableFunc(chart.Bars, func(a, b bar) int { return b.Count - a.Count })
	return chart, nil
}

// barOf runs the search that a bar would lead to, since a filter does not always mean what a group does: beside a type
// of opportunity, a location is also where people would work. The bar is empty when no search stands for the group.
func (p *Pages) barOf(ctx context.Context, group generated.Group, ways []narrowing, matches int) (best bar, err error) {
	for _, way := range ways {
		found, err := p.count(ctx, way.form)
		if dispatch.CodeOf(err) == generated.CodeInvalidRequest {
			continue // such as one skill too many
		}
		if err != nil {
			return bar{}, err
		}
		b := bar{Name: group.Name, Count: found.TotalMatches, Address: way.form.address()}
		if b.Count == group.Count {
			return b, nil
		}
		if !way.mayWiden && b.Count < matches {
			best = b
		}
	}
	return best, nil
}

// narrowings lists the searches that may find a group, the plainest first. Skills are those that the search requires.
func narrowings(form searchForm, by generated.GroupBy, group generated.Group, skills []string) []narrowing {
	narrow := form
	switch {
	case by != generated.GroupByLanguage:
		narrow.Location, narrow.WithinKm = group.Key, 0
		if by == generated.GroupByCountry {
			narrow.Location = group.Name // a code may be read as a state
		}
		return []narrowing{{narrow, form.Location != ""}}
	case form.Language != "":
		// The field may hold alternatives, of which this is one. A second language can only be required as a skill.
		narrow.Language = group.Key
		form.Must = append(slices.Clone(form.Must), group.Key)
		return []narrowing{{narrow, true}, {form, false}}
	}
	narrow.Language = group.Key
	if len(form.Must) > 0 || len(skills) == 0 {
		return []narrowing{{narrow, false}}
	}
	// Beside a language, the words of "Raft people" only order the results, unless they are required in so many words.
	required := narrow
	required.Must = skills
	return []narrowing{{narrow, true}, {required, false}}
}

// count asks for as little of the people themselves as the tool allows.
func (p *Pages) count(ctx context.Context, form searchForm) (*generated.SearchDevelopersOutput, error) {
	form.Limit, form.Detail = 1, generated.DetailBrief
	return p.callSearch(telemetry.Unrecorded(ctx), form)
}
