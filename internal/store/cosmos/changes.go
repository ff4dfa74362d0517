package cosmos

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

// overlap is how far each round of changes looks back before the last. An item's time is in whole seconds,
// and a stale read shows it late.
const overlap = 10 * time.Second

// idlePause is the wait between rounds once nothing has been written for the overlap. A change must show
// within 5 seconds, so this leaves two for the service to replicate it and for us to fetch it.
const idlePause = 3 * time.Second

// mark is what a [store.Mark] holds. A round lists the ids and entity tags of what was written since a time
// by the service's clock, a page a call, and fetches only the documents that it has not yet delivered.
type mark struct {
	Since        int64            `json:"since"`
	NextSince    int64            `json:"nextSince,omitzero"` // known from the first page of a round
	Continuation string           `json:"continuation,omitzero"`
	Delivered    map[string]int64 `json:"delivered,omitempty"` // the time of each state, while a round can list it
}

func stateOf(it item) string { return it.address.id + it.etag }

// Mark implements [store.Store]. It asks for nothing but the service's time, as ours may differ.
func (s *Store) Mark(ctx context.Context, _ store.Collection) (store.Mark, error) {
	col := s.collection(format)
	page, err := col.page(ctx, interactive, "c.id", col.withKeys([]store.Key{{}}), "")
	if err != nil {
		return "", err
	}
	return store.Mark(encode(mark{Since: page.serverTime.Add(-overlap).Unix()})), nil
}

// Changes implements [store.Store].
func (s *Store) Changes(ctx context.Context, c store.Collection, since store.Mark) (store.Changes, error) {
	m := mark{Delivered: make(map[string]int64)}
	if json.Unmarshal([]byte(since), &m) != nil {
		return store.Changes{}, errors.New("the mark is not one of this store")
	}
	col := s.collection(c)
	recent := filter{where: col.everything().where + " AND c._ts >= @argument", argument: m.Since}
	page, err := col.page(ctx, interactive, "c.id, c._etag, "+col.keyColumns(), recent, m.Continuation)
	if err != nil {
		return store.Changes{}, err
	}
	var keys []store.Key
	for _, row := range page.rows {
		it, err := col.parse(row)
		if err != nil {
			return store.Changes{}, err
		}
		if _, delivered := m.Delivered[stateOf(it)]; !delivered {
			keys = append(keys, col.keyOf(it.fields))
		}
	}
	found, err := col.find(ctx, retryWindowFor(len(keys)), keys...)
	if err == nil && c == store.Profiles {
		err = s.forgetAmbiguousAddresses(ctx, found)
	}
	if err != nil {
		return store.Changes{}, err
	}
	m.advance(page, found)
	changes := store.Changes{Documents: col.documents(found), Next: store.Mark(encode(m)), More: m.Continuation != ""}
	if len(page.rows) == 0 && len(m.Delivered) == 0 {
		changes.Pause = idlePause
	}
	return changes, nil
}

// advance notes the states that were fetched, not those that were listed: if the fetch was stale, the
// next round finds the newer state undelivered.
func (m *mark) advance(page page, found map[store.Key]copies) {
	if m.Continuation == "" {
		m.NextSince = page.serverTime.Add(-overlap).Unix()
	}
	for _, all := range found {
		for _, it := range all {
			if it.modified >= m.NextSince {
				m.Delivered[stateOf(it)] = it.modified
			}
		}
	}
	if m.Continuation = page.continuation; m.Continuation == "" {
		m.Since, m.NextSince = m.NextSince, 0
		maps.DeleteFunc(m.Delivered, func(_ string, modified int64) bool { return modified < m.Since })
	}
}
