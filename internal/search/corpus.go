package search

import (
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/place"
)

// corpus lets the query reader ask about the people of a view. It knows nothing of those who have left.
type corpus struct{ view *View }

func (c corpus) Count(key string) int { return c.view.count(term(skillField, key)) }

func (c corpus) InRepositories(key string) bool {
	t := term(skillField, key)
	for i := range c.view.layers {
		layer := &c.view.layers[i]
		for _, entry := range layer.table.List(t) {
			if entry.Tier() >= mentions {
				break
			}
			if layer.isLive(entry.ID()) {
				return true
			}
		}
	}
	return false
}

func (c corpus) Share(key, other string, people int) bool {
	for i := range c.view.layers {
		layer := &c.view.layers[i]
		short, long := layer.table.List(term(skillField, key)), layer.table.List(term(skillField, other))
		if len(short) > len(long) {
			short, long = long, short
		}
		for _, entry := range short {
			if _, both := long.TierOf(entry.ID()); both && layer.isLive(entry.ID()) {
				if people--; people <= 0 {
					return true
				}
			}
		}
	}
	return false
}

func (c corpus) InNames(word string) bool {
	return c.view.count(term(nameField, word)) > 0 || c.HasLogin(word)
}

func (c corpus) Residents(places []place.Key) int {
	count := 0
	for _, key := range places {
		count += c.view.count(placeTerm(key))
	}
	return count
}

func (c corpus) HasFullName(joined string) bool { return c.view.count(term(fullNameField, joined)) > 0 }

func (c corpus) HasLogin(login string) bool {
	return c.view.count(loginTerm(login)) > 0
}

func (c corpus) HasRepository(fullName string) bool {
	return c.view.count(term(repositoryField, strings.ToLower(fullName))) > 0
}
