package directory

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

// Belongings returns a person's documents in a collection that is partitioned by login, as requests and
// history are, from under every login that they have had.
func (d *Directory) Belongings(ctx context.Context, c store.Collection, doc *profile.Document) ([]store.Document, error) {
	v := d.view(ctx)
	var all []store.Document
	for _, login := range v.logins(OwnerOf(doc)) {
		holds := !doc.Displaced && sameLogin(login, doc.Login)
		all = append(all, v.belongingsAt(c, login, doc.GitHubID, holds)...)
	}
	return all, v.err
}

// History returns a person's history as it is stored, oldest first, for them to download.
func (d *Directory) History(ctx context.Context, doc *profile.Document) ([]json.RawMessage, error) {
	entries, err := d.Belongings(ctx, store.History, doc)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(entries, func(a, b store.Document) int { return cmp.Compare(a.Key.ID, b.Key.ID) })
	history := []json.RawMessage{}
	v := d.view(ctx)
	if doc.Displaced {
		if waiting := v.displaced.get(idKey(doc.GitHubID)); waiting != nil {
			for _, snapshot := range waiting.History {
				history = append(history, v.encode(snapshot))
			}
		}
	}
	for _, entry := range entries {
		history = append(history, entry.Body)
	}
	return history, v.err
}

// logins returns every login that the person is known to have had, in lower case.
func (v *view) logins(person Owner) []string {
	var known identity
	if person.GitHubID != 0 {
		known = v.identity(person.GitHubID)
	}
	if person.Login == "" {
		return known.logins()
	}
	return known.including(person.Login).logins()
}

// belongingsAt returns the documents under a login that carry the id. Those that carry none belong to
// whoever holds the login.
func (v *view) belongingsAt(c store.Collection, login string, githubID int64, holds bool) (docs []store.Document) {
	v.do(func() (err error) {
		docs, err = v.store.List(v.ctx, c, login)
		return err
	})
	type signed struct {
		GitHubID int64 `json:"githubId"`
	}
	return slices.DeleteFunc(docs, func(doc store.Document) bool {
		if signature := decodeJSON[signed](doc.Body); signature != nil && signature.GitHubID != 0 {
			return signature.GitHubID != githubID
		}
		return !holds
	})
}

func (v *view) deleteAll(c store.Collection, docs []store.Document) {
	for _, doc := range docs {
		v.do(func() error { return v.store.Delete(v.ctx, c, doc.Key) })
	}
}
