package place

import (
	"cmp"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/place/gazetteer"
)

// Weights are on the scale of prominence, where 1 is a tenfold population.
const (
	notable = 4.7 // a place that people name without saying where it is
	major   = 5.7 // one known around the world

	commaBonus       = 4   // "Paris, Texas" is the small Paris
	slashBonus       = 1.2 // "Amsterdam / New York" is not Amsterdam in New York
	nearbyBonus      = 1.5 // "Cambridge, Boston"
	sameCountryBonus = 1
)

// finding is a place that a text names, and the word at which it does.
type finding struct {
	key   Key
	start int
}

// resolve first takes the addresses in a text, which are names that confirm each
// other, and then the remaining names that are credible by themselves.
func resolve(text string, by reader) []Key {
	words := splitWords(text)
	mentions := findMentions(words, by)
	var found []finding
	for {
		a := bestAddress(mentions)
		if a.parts == nil {
			break
		}
		found = append(found, finding{a.key, a.parts[0].start})
		mentions = slices.DeleteFunc(mentions, func(m *mention) bool { return slices.Contains(a.parts, m) })
	}
	slices.SortStableFunc(mentions, func(a, b *mention) int { return cmp.Compare(b.best(nil).weight, a.best(nil).weight) })
	for _, m := range mentions {
		if c := m.best(found); credible(m, c, words, found) {
			found = append(found, finding{c.key, m.start})
		}
	}
	return narrowest(found)
}

// address is a place together with the mentions that name it and what it lies in.
type address struct {
	key   Key
	parts []*mention
	gain  float32 // over reading each part by itself
}

func bestAddress(mentions []*mention) (best address) {
	if len(mentions) < 2 {
		return best
	}
	var loss, gains [maxMentions]float32
	for i, m := range mentions {
		loss[i] = m.best(nil).weight
	}
	for i, m := range mentions {
		for _, c := range m.candidates {
			if !canStartAddress(m, c) {
				continue
			}
			gain, confirmed := c.weight-loss[i], false
			for j := range mentions {
				gains[j] = max(0, support(mentions, i, j, c)-loss[j])
				gain += gains[j]
				confirmed = confirmed || gains[j] > 0
			}
			if confirmed && gain > best.gain {
				best = address{key: c.key, gain: gain, parts: []*mention{m}}
				for j, part := range mentions {
					if gains[j] > 0 {
						best.parts = append(best.parts, part)
					}
				}
			}
		}
	}
	return best
}

// canStartAddress keeps the words of a sentence from being read as hamlets: "somewhere deep in Texas".
func canStartAddress(m *mention, c candidate) bool {
	return m.alone || c.weight >= notable || !m.ordinary && !m.fictional && c.role != gazetteer.Code
}

// support is the weight, with its bonus, of the best reading of mentions[j] that
// confirms a candidate of mentions[i]. It is 0 if there is none.
func support(mentions []*mention, i, j int, inner candidate) (best float32) {
	if i == j {
		return 0
	}
	var bonus float32 = commaBonus
	for _, between := range mentions[min(i, j)+1 : max(i, j)+1] {
		if between.gap == gazetteer.Slash {
			bonus = slashBonus
		}
	}
	for _, outer := range mentions[j].candidates {
		switch {
		case outer.role == gazetteer.Code && !mentions[j].upper && !mentions[j].alone:
		case encloses(outer.key, inner.key):
			best = max(best, outer.weight+bonus)
		case bonus == commaBonus && adjoins(outer.key, inner.key):
			best = max(best, outer.weight+nearbyBonus)
		}
	}
	return best
}

// sovereigns are the countries that people add after a territory with a code of its own.
var sovereigns = map[string]string{
	"HK": "CN", "MO": "CN", "TW": "CN", "PR": "US", "GU": "US", "VI": "US", "AX": "FI", "FO": "DK", "GL": "DK",
	"RE": "FR", "GP": "FR", "MQ": "FR", "GF": "FR", "NC": "FR", "PF": "FR", "IM": "GB", "JE": "GB", "GG": "GB", "GI": "GB",
}

func encloses(outer, inner Key) bool {
	p, wide := at(inner), at(outer)
	switch {
	case outer == inner:
		return false
	case wide.Kind == gazetteer.Area:
		return slices.Contains(table().Nations[p.Country].Areas, outer)
	case wide.Kind == gazetteer.Country && outer != p.Country:
		return sovereigns[table().Nations[p.Country].Code] == table().Nations[outer].Code
	}
	return outer == p.Country || outer == p.Region || outer == p.County || outer == p.Metro || outer == p.City
}

// adjoins reports whether suburb lies in the metro area whose core is city.
func adjoins(city, suburb Key) bool {
	return city != suburb && at(at(suburb).Metro).City == city
}

// credible reports whether a name that nothing confirms is meant as a place.
func credible(m *mention, c candidate, words []gazetteer.Word, found []finding) bool {
	kind := at(c.key).Kind
	wide := kind <= gazetteer.Country
	whole := m.start == 0 && m.end == len(words)
	// A place abroad from those found needs to be set apart, or to be unmistakable.
	stray := len(found) > 0 && !sharesCountry(found, c.key) && !setApart(m, words)
	switch {
	case c.key == 0 || m.fictional:
		return false
	case c.role == gazetteer.Code:
		return m.alone && !stray && (m.upper || whole || !m.ordinary && m.gap == gazetteer.Comma) && (wide || c.weight >= 4)
	case wide:
		return c.role != gazetteer.Alternate || !m.ordinary || whole
	case stray:
		return c.weight >= major && m.alone && !m.ordinary
	case m.ordinary:
		return m.alone && c.weight >= notable+0.2 || c.weight >= major+0.3
	case m.alone:
		return len(found) == 0 || c.weight >= notable
	}
	return c.weight >= notable+0.3
}

// setApart reports whether a mention is an item of a list, as in "Berlin / Lund".
func setApart(m *mention, words []gazetteer.Word) bool {
	next := m.end
	return m.gap == gazetteer.Slash ||
		m.start == 0 && next < len(words) && (words[next].Before == gazetteer.Slash || slices.Contains(conjunctions, words[next].Text))
}

func sharesCountry(found []finding, key Key) bool {
	return slices.ContainsFunc(found, func(f finding) bool { return at(f.key).Country == at(key).Country })
}

// narrowest returns the places in the order of the text, without those that only enclose another.
func narrowest(found []finding) []Key {
	slices.SortFunc(found, func(a, b finding) int { return cmp.Compare(a.start, b.start) })
	var keys []Key
	for _, f := range found {
		redundant := slices.ContainsFunc(found, func(other finding) bool {
			return at(f.key).Kind <= gazetteer.Region && at(other.key).Kind > at(f.key).Kind && encloses(f.key, other.key)
		})
		if !redundant && !slices.Contains(keys, f.key) {
			keys = append(keys, f.key)
		}
	}
	return keys
}
