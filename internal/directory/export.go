package directory

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

// Export yields every profile with its settings, listed or not, and then the tombstones: all that
// [Directory.Save] needs to make the same directory again. Only owners' own records are held in memory.
func (d *Directory) Export(ctx context.Context) iter.Seq2[profile.Document, error] {
	return func(yield func(profile.Document, error) bool) {
		v := d.view(ctx)
		wanted := true
		emit := func(stored *profile.Document) bool {
			if doc := v.withChoices(stored); doc != nil {
				wanted = yield(*doc, nil)
			}
			return wanted
		}
		for chunk := range v.chunks() {
			for _, doc := range chunk.held {
				if !emit(doc) {
					return
				}
			}
		}
		v.displaced.scan(func(stored store.Document) bool {
			displaced := decodeJSON[displacedProfile](stored.Body)
			if displaced == nil {
				return true
			}
			// After an interrupted move a person can be both displaced and under a login.
			lookup := d.view(ctx)
			doc := lookup.find(Owner{GitHubID: displaced.Profile.GitHubID})
			if v.err = lookup.err; v.err != nil {
				return false
			}
			return doc != nil && !doc.Displaced || emit(&displaced.Profile)
		})
		if wanted && v.err != nil {
			yield(profile.Document{}, v.err)
			return
		}
		for _, tombstone := range v.tombstones() {
			wanted = wanted && yield(tombstone, nil)
		}
	}
}

// tombstones returns one document for each login of each removed person.
func (v *view) tombstones() []profile.Document {
	var docs []profile.Document
	for _, person := range v.removedPeople() {
		record := v.owners.get(person.key())
		logins := record.Logins
		if person.GitHubID == 0 {
			logins = []string{person.Login}
		}
		for _, login := range logins {
			docs = append(docs, profile.Document{Login: login, GitHubID: person.GitHubID, RemovedAt: record.RemovedAt})
		}
	}
	slices.SortFunc(docs, func(a, b profile.Document) int {
		return cmp.Or(cmp.Compare(a.Login, b.Login), cmp.Compare(a.GitHubID, b.GitHubID))
	})
	return docs
}
