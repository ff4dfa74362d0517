package search

import (
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/place"
)

// corpus lets the query reader ask about the people of a view. It knows nothing of those who have left.
type corpus struct{ view *View }

func (c corpus) Count(key string) int { return c.view.count(term(skillField, key)) }

func (c corpus) InRepositories(key string) bool { return c.view.isWorkedOn(term(skillField, key)) }

func (c corpus) Share(key, other string, people int) bool {
	for i := range c.view.layers {
		layer := &c.view.layers[i]
		short, long := layer.table.List(term(skillField, key)), layer.table.List(term(skillField, other))
		if short.Len() > long.Len() {
			short, long = long, short
		}
		for id := range short.All() {
			if long.Weight(id) > 0 && layer.isLive(id) {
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
