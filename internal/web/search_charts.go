package web

import (
	"context"
	"slices"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/generated"
)

const mostBars = 6

// barChart shows the largest groups of a search's matches.
type barChart struct {
	By   generated.GroupBy
	Bars []bar // longest first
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

// chartsOfMatches takes an answer that is grouped by country. Within one country, it shows the cities.
func (p *Pages) chartsOfMatches(ctx context.Context, form searchForm, found *generated.SearchDevelopersOutput) ([]barChart, error) {
	place := generated.GroupByCountry
	if len(found.Groups) > 0 && found.Groups[0].Count == found.TotalMatches {
		place = generated.GroupByCity
	}
	return p.charts(ctx, form, form, place, generated.GroupByLanguage)
}

// chartsOfEverybody give a search that found nobody a way on, whoever is listed.
func (p *Pages) chartsOfEverybody(ctx context.Context) ([]barChart, error) {
	everybody := searchForm{Prefer: []string{"software"}} // a search must ask for something, and a wish removes nobody
	return p.charts(ctx, everybody, searchForm{}, generated.GroupByLanguage, generated.GroupByCountry)
}

// charts groups the matches of a search, and adds each group to the criteria of another: the same one, or an empty one.
func (p *Pages) charts(ctx context.Context, grouped, base searchForm, kinds ...generated.GroupBy) (charts []barChart, err error) {
	for _, by := range kinds {
		grouped.GroupBy = by
		found, err := p.count(ctx, grouped)
		if err != nil {
			return nil, err
		}
		groups := found.Groups
		if !base.isEmpty() { // a group that holds every match narrows nothing
			groups = slices.DeleteFunc(groups, func(group generated.Group) bool { return group.Count == found.TotalMatches })
		}
		chart := barChart{By: by}
		for _, group := range groups[:min(len(groups), mostBars)] {
			b, err := p.barOf(ctx, group, narrowings(base, by, group, found.Interpretation.Skills), found.TotalMatches)
			if err != nil {
				return nil, err
			}
			if b.Count > 0 {
				chart.Bars = append(chart.Bars, b)
			}
		}
		if len(chart.Bars) > 0 {
			slices.SortStableFunc(chart.Bars, func(a, b bar) int { return b.Count - a.Count })
			charts = append(charts, chart)
		}
	}
	return charts, nil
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
	return p.callSearch(ctx, form)
}
