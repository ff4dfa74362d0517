package place

import (
	"fmt"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/place/gazetteer"
)

// Around returns a test for the towns within so many kilometres of the filter's. It reports false if the filter
// names a place without a centre, such as a country.
func (f Filter) Around(km int) (near func(Key) bool, ok bool) {
	towns := f.towns()
	return func(key Key) bool {
		p := at(key)
		return p.Kind == gazetteer.City && slices.ContainsFunc(towns, func(town Key) bool { return at(town).Centre.Within(float64(km), p.Centre) })
	}, len(towns) > 0
}

// towns returns the town of each place, or nil if one has none. A region that only bears a town's name is passed over.
func (f Filter) towns() (towns []Key) {
	for i, key := range f.Keys {
		switch p := at(key); {
		case p.Kind == gazetteer.City:
			towns = append(towns, key)
		case p.Kind == gazetteer.Metro:
			towns = append(towns, p.City)
		case !f.hasNamesake || i == 0:
			return nil
		}
	}
	return towns
}

// TownLabel names the towns that [Filter.Around] measures from.
func (f Filter) TownLabel() string { return filterOf(f.towns()).Label }

// Offsets is a range of offsets from UTC, in hours of standard time.
type Offsets struct{ Min, Max float64 }

// String writes the range as "UTC-5 to UTC+5.5".
func (o Offsets) String() string {
	if o.Min == o.Max {
		return fmt.Sprintf("UTC%+g", o.Min)
	}
	return fmt.Sprintf("UTC%+g to UTC%+g", o.Min, o.Max)
}

// Contains reports whether all of a place lies in the range.
func (o Offsets) Contains(key Key) bool {
	own := at(key).Offsets
	return own.Known && o.Min <= hours(own.Min) && hours(own.Max) <= o.Max
}

// Offsets returns the range that the filter's places span, if it is known.
func (f Filter) Offsets() (Offsets, bool) {
	var all gazetteer.Offsets
	for i, key := range f.Keys {
		if !f.hasNamesake || i == 0 {
			all = all.Union(at(key).Offsets)
		}
	}
	// These take in Russia, but nobody means Siberia by their time zones.
	if last, ok := map[string]int8{"Europe": 3, "Eastern Europe": 3, "EMEA": 4}[f.Label]; ok {
		all.Max = 4 * last
	}
	return Offsets{hours(all.Min), hours(all.Max)}, all.Known
}

func hours(quarters int8) float64 { return float64(quarters) / 4 }

// CountryCode returns the ISO 3166 alpha-2 code of a key that is a country.
func CountryCode(key Key) (string, bool) {
	code, ok := table().Codes[key]
	return code, ok
}

// CountryOf returns the country that a place lies in or is. It is 0 for a group of countries.
func CountryOf(key Key) Key { return at(key).Country }

// IsTown reports whether a key is a city or a town, rather than a district of one or a wider place.
func IsTown(key Key) bool { return at(key).Kind == gazetteer.City && at(key).City == 0 }

// Name returns the name of a place alone: "Munich".
func Name(key Key) string { return at(key).Name }

// Label returns the name of a place with what it lies in: "Munich, Bavaria, Germany".
func Label(key Key) string { return label(at(key)) }
