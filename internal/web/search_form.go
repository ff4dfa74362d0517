package web

import (
	"fmt"
	"maps"
	"math"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/devglobe-mcp/devglobe/generated"
)

// searchForm is the search tool's input, as the form and the page's address hold it.
type searchForm generated.SearchDevelopersInput

// fieldLabels names the field that stands for each argument, so that a visitor never reads an argument's name.
var fieldLabels = map[string]string{
	"query":            "Search",
	"location":         "Location",
	"language":         "Language",
	"opportunityType":  "Open to",
	"must":             "Required skills",
	"prefer":           "Nice to have",
	"exclude":          "Without",
	"withinKm":         "Distance",
	"utcOffsetMin":     "Time zone from",
	"utcOffsetMax":     "Time zone to",
	"maxFollowers":     "Most followers",
	"activeWithinDays": "Last active",
}

// An argument is named in quotes, perhaps with an index, or else by a name that is no word.
var argumentName = regexp.MustCompile(`"(\w+)(?:\[\d+\])?"|\b([a-z]+[A-Z]\w*)`)

// inPlainWords rewrites the tool's refusal for a visitor.
func inPlainWords(message string) string {
	message = strings.Replace(message, "each entry of must, prefer and exclude is one", "type one", 1)
	return argumentName.ReplaceAllStringFunc(message, func(name string) string {
		parts := argumentName.FindStringSubmatch(name)
		if label, ok := fieldLabels[parts[1]+parts[2]]; ok {
			return "“" + label + "”"
		}
		return name
	})
}

// searchForm reads the address. The fault, if any, is about a value that is no number.
func (v *visit) searchForm() (form searchForm, fault string) {
	text := func(name string) string { return strings.TrimSpace(v.query(name)) }
	number := func(name, argument string) *float64 {
		if text(name) == "" {
			return nil
		}
		value, err := strconv.ParseFloat(text(name), 64)
		if err != nil || math.IsNaN(value) || math.Abs(value) > math.MaxInt32 {
			fault = fmt.Sprintf("“%s” must be a number of at most nine digits.", fieldLabels[argument])
			return nil
		}
		return &value
	}
	form = searchForm{
		Query:              text("q"),
		Location:           text("location"),
		Language:           text("language"),
		OpportunityType:    generated.OpportunityType(text("opportunity")),
		AvailableForAgents: text("available") != "",
		Must:               splitSkills(text("must")),
		Prefer:             splitSkills(text("prefer")),
		Exclude:            splitSkills(text("exclude")),
		UTCOffsetMin:       number("from", "utcOffsetMin"),
		UTCOffsetMax:       number("to", "utcOffsetMax"),
		Cursor:             text("cursor"),
	}
	if km := number("km", "withinKm"); km != nil {
		form.WithinKm = int(*km)
	}
	if followers := number("followers", "maxFollowers"); followers != nil {
		form.MaxFollowers = new(int(*followers))
	}
	if days := number("active", "activeWithinDays"); days != nil {
		form.ActiveWithinDays = int(*days)
	}
	return form, fault
}

var betweenSkills = regexp.MustCompile(`(?i)[,;]| and `)

// splitSkills reads "Go or Rust, Kubernetes" as two entries.
func splitSkills(text string) (skills []string) {
	for _, skill := range betweenSkills.Split(text, -1) {
		if skill = strings.TrimSpace(skill); skill != "" {
			skills = append(skills, skill)
		}
	}
	return skills
}

// Values is the reverse of [visit.searchForm]. It has no empty value.
func (f searchForm) Values() url.Values {
	values := url.Values{
		"q":           {f.Query},
		"location":    {f.Location},
		"language":    {f.Language},
		"opportunity": {string(f.OpportunityType)},
		"must":        {strings.Join(f.Must, ", ")},
		"prefer":      {strings.Join(f.Prefer, ", ")},
		"exclude":     {strings.Join(f.Exclude, ", ")},
		"cursor":      {f.Cursor},
	}
	if f.AvailableForAgents {
		values.Set("available", "on")
	}
	if f.WithinKm != 0 {
		values.Set("km", strconv.Itoa(f.WithinKm))
	}
	if f.UTCOffsetMin != nil {
		values.Set("from", fmt.Sprint(*f.UTCOffsetMin))
	}
	if f.UTCOffsetMax != nil {
		values.Set("to", fmt.Sprint(*f.UTCOffsetMax))
	}
	if f.MaxFollowers != nil {
		values.Set("followers", strconv.Itoa(*f.MaxFollowers))
	}
	if f.ActiveWithinDays != 0 {
		values.Set("active", strconv.Itoa(f.ActiveWithinDays))
	}
	maps.DeleteFunc(values, func(_ string, texts []string) bool { return texts[0] == "" })
	return values
}

func (f searchForm) address() string { return "/?" + f.Values().Encode() }

func (f searchForm) isEmpty() bool { return len(f.firstPage().Values()) == 0 }

// firstPage returns the criteria alone.
func (f searchForm) firstPage() searchForm {
	f.Cursor = ""
	return f
}

// Filters lists the filters in force, each as a link to the search without it.
func (f searchForm) Filters() (links []link) {
	add := func(label string, names ...string) {
		values := f.firstPage().Values()
		if !slices.ContainsFunc(names, values.Has) {
			return
		}
		for _, name := range names {
			values.Del(name)
		}
		links = append(links, link{label, "/?" + values.Encode()})
	}
	values := f.Values()
	if f.Location != "" {
		add("In "+f.Location, "location", "km")
	}
	add(within(f.WithinKm), "km")
	add("Uses "+f.Language, "language")
	add("Open to "+strings.ToLower(label(f.OpportunityType)), "opportunity")
	add("Accepts introductions", "available")
	add("Required: "+values.Get("must"), "must")
	add("Nice to have: "+values.Get("prefer"), "prefer")
	add("Without "+values.Get("exclude"), "exclude")
	add(describeZones(f.UTCOffsetMin, f.UTCOffsetMax), "from", "to")
	if f.MaxFollowers != nil {
		add("At most "+counted(*f.MaxFollowers, "follower"), "followers")
	}
	add("Active in the past "+period(f.ActiveWithinDays), "active")
	return links
}

func describeZones(from, to *float64) string {
	switch {
	case from != nil && to != nil:
		return zoneName(*from) + " to " + zoneName(*to)
	case from != nil:
		return zoneName(*from) + " and east"
	case to != nil:
		return zoneName(*to) + " and west"
	}
	return ""
}

// zoneName writes an offset in hours as "UTC+5:30".
func zoneName(hours float64) string {
	minutes := int(math.Round(math.Abs(hours) * 60))
	name := fmt.Sprintf("UTC+%d", minutes/60)
	if hours < 0 {
		name = strings.Replace(name, "+", "−", 1)
	}
	if minutes%60 != 0 {
		name += fmt.Sprintf(":%02d", minutes%60)
	}
	return name
}

func within(km int) string { return fmt.Sprintf("Within %d km", km) }

// period completes "the past …".
func period(days int) string {
	switch days {
	case 1:
		return "day"
	case 7:
		return "week"
	case 365:
		return "year"
	}
	return counted(days, "day")
}

// option is one of a select element.
type option struct {
	Value, Label string
	Selected     bool
}

// options offers the usual values and also the chosen one, which an address may have set to any.
func options[T int | float64](usual []T, chosen *T, name func(T) string) (offered []option) {
	if chosen != nil {
		usual = append(usual, *chosen)
	}
	slices.Sort(usual)
	for _, value := range slices.Compact(usual) {
		offered = append(offered, option{fmt.Sprint(value), name(value), chosen != nil && value == *chosen})
	}
	return offered
}

func unlessZero(value int) *int {
	if value == 0 {
		return nil
	}
	return &value
}

// Distances are the options of the distance around a town.
func (f searchForm) Distances() []option {
	return options([]int{10, 25, 50, 100, 250, 500}, unlessZero(f.WithinKm), within)
}

// Periods are the options of the last activity.
func (f searchForm) Periods() []option {
	return options([]int{7, 30, 90, 365}, unlessZero(f.ActiveWithinDays), func(days int) string { return "Past " + period(days) })
}

// Zones are the options of either end of the time zones.
func (searchForm) Zones(chosen *float64) []option {
	offsets := []float64{-3.5, 3.5, 4.5, 5.5, 5.75, 6.5, 9.5}
	for hours := generated.SearchDevelopersUTCOffsetMinMin; hours <= generated.SearchDevelopersUTCOffsetMaxMax; hours++ {
		offsets = append(offsets, float64(hours))
	}
	return options(offsets, chosen, zoneName)
}

// Opportunities are the options of what people are open to.
func (f searchForm) Opportunities() (offered []option) {
	for _, kind := range generated.OpportunityTypeValues() {
		offered = append(offered, option{string(kind), label(kind), kind == f.OpportunityType})
	}
	return offered
}

// MoreFilters counts the filters in force among those that the form folds away.
func (f searchForm) MoreFilters() (count int) {
	values := f.Values()
	for _, names := range [][]string{{"must"}, {"prefer"}, {"exclude"}, {"opportunity"}, {"km"}, {"from", "to"}, {"followers"}, {"active"}} {
		if slices.ContainsFunc(names, values.Has) {
			count++
		}
	}
	return count
}
