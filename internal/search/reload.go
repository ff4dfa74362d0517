package search

import (
	"iter"
	"maps"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
)

// Reload makes the index hold exactly these people, with scores that are up to date. After an error it is unchanged.
// What [Index.Apply] is told meanwhile is newer, and wins.
func (x *Index) Reload(people iter.Seq2[profile.Public, error]) error {
	x.reloading.Lock()
	defer x.reloading.Unlock()

	x.writing.Lock()
	old := x.View()
	x.freshLogins = map[string]bool{}
	x.writing.Unlock()

	difference, err := old.differenceTo(people)

	x.writing.Lock()
	if err == nil {
		difference.outgoing = slices.DeleteFunc(difference.outgoing, func(login string) bool { return x.freshLogins[profile.LoginKey(login)] })
		difference.incoming = withoutLogins(difference.incoming, slices.Collect(maps.Keys(x.freshLogins)))
		x.apply(difference)
	}
	x.freshLogins = nil
	x.writing.Unlock()

	x.Rebuild()
	return err
}

// differenceTo finds the batch that turns the view into these people. It needs no second copy of those who are the same.
func (v *View) differenceTo(people iter.Seq2[profile.Public, error]) (*batch, error) {
	same := make(map[*layer]postings.Set, len(v.layers))
	for i := range v.layers {
		same[&v.layers[i]] = postings.Set(nil).Reset(len(v.layers[i].records))
	}
	var incoming builder
	for person, err := range people {
		if err != nil {
			return nil, err
		}
		packed := incoming.pack(&person)
		if at, listed := v.find(person.Login); listed && at.record() == packed {
			same[at.layer].Add(at.id)
		} else {
			incoming.add(&person, packed)
		}
	}
	var outgoing []string
	for layer, kept := range same {
		for id := range layer.ids() {
			if !kept.Has(id) {
				outgoing = append(outgoing, layer.records[id].Login())
			}
		}
	}
	return &batch{outgoing, incoming.flush()}, nil
}
