package directory_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
	"github.com/devglobe-mcp/devglobe/internal/store/faulty"
	"github.com/devglobe-mcp/devglobe/internal/store/storetest"
	"github.com/devglobe-mcp/devglobe/internal/wiring"
)

// world is a directory on a real store, with a clock that only the test moves.
type world struct {
	*directory.Directory
	t     testing.TB
	store *faulty.Store
	now   time.Time
}

func newWorld(t testing.TB) *world {
	t.Helper()
	return worldOn(t, storetest.Open(t))
}

func worldOn(t testing.TB, s store.Store) *world {
	w := &world{t: t, store: &faulty.Store{Store: s}, now: time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)}
	w.Directory = wiring.Directory(w.store, w.clock)
	return w
}

func (w *world) clock() time.Time { return w.now }

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// optedIn is the part of a record that opts in to introductions, as of a day.
func optedIn(day string) string { return settingsOf(day, true) }

func settingsOf(day string, accepts bool) string {
	return fmt.Sprintf(`"claimed":true,"aiProfile":{"visibility":"public","acceptsAgentRequests":%t,"contactPolicy":"verified-agents","updatedAt":"%sT00:00:00Z"}`, accepts, day)
}

func measured(day string) string { return `"metricsUpdatedAt":"` + day + `T00:00:00Z"` }

func accepts(yes bool) func(*profile.Settings) {
	return func(s *profile.Settings) {
		s.AIProfile.Visibility, s.AIProfile.ContactPolicy = profile.VisibilityPublic, profile.ContactVerifiedAgents
		s.AIProfile.AcceptsAgentRequests = yes
	}
}

func (w *world) decode(records ...string) []profile.Document {
	w.t.Helper()
	var docs []profile.Document
	for _, record := range records {
		doc, err := profile.Decode([]byte(record))
		w.must(err)
		docs = append(docs, doc)
	}
	return docs
}

func (w *world) save(records ...string) directory.Saved {
	w.t.Helper()
	saved, err := w.Save(w.t.Context(), w.decode(records...))
	w.must(err)
	return saved
}

// put writes a document as another program would.
func (w *world) put(c store.Collection, key store.Key, body string) {
	w.t.Helper()
	w.must(w.store.Store.PutMany(w.t.Context(), c, []store.Document{{Key: key, Body: []byte(body)}}))
}

// putDocuments gives the holder of a login a request and a snapshot without an id, as the Node server did.
func (w *world) putDocuments(login, note string) {
	w.t.Helper()
	w.put(store.Requests, store.Key{Partition: login, ID: note}, fmt.Sprintf(`{"developerLogin":%q,"note":%q}`, login, note))
	w.put(store.History, store.Key{Partition: login, ID: login + ":2026-01-01"},
		fmt.Sprintf(`{"documentType":"impact-snapshot","login":%q,"day":"2026-01-01","note":%q}`, login, note))
}

// documents returns the notes on the requests, and then on the snapshots, of the holder of a login.
func (w *world) documents(login string) string {
	w.t.Helper()
	var notes []string
	for _, c := range []store.Collection{store.Requests, store.History} {
		docs, err := w.DocumentsOf(w.t.Context(), c, w.get(login))
		w.must(err)
		for _, doc := range docs {
			stored, err := store.Decode[struct{ Note string }](doc)
			w.must(err)
			notes = append(notes, stored.Note)
		}
	}
	return strings.Join(notes, " ")
}

func (w *world) get(login string) *profile.Document {
	w.t.Helper()
	doc, err := w.ByLogin(w.t.Context(), login)
	w.must(err)
	return &doc
}

func (w *world) choose(owner directory.Owner, change func(*profile.Settings)) {
	w.t.Helper()
	w.must(w.UpdateSettings(w.t.Context(), owner, change))
}

func (w *world) everybody() map[string]profile.Public {
	w.t.Helper()
	people := make(map[string]profile.Public)
	for person, err := range w.Listed(w.t.Context()) {
		w.must(err)
		people[profile.LoginKey(person.Login)] = person
	}
	return people
}

// wantListed checks who is listed, each written as login#id, with a plus if they are available for agents.
func (w *world) wantListed(want string) {
	w.t.Helper()
	var got []string
	for _, person := range w.everybody() {
		entry := fmt.Sprintf("%s#%d", person.Login, person.GitHubID)
		if person.AvailableForAgents {
			entry += "+"
		}
		got = append(got, entry)
	}
	slices.Sort(got)
	equal(w.t, "listed", strings.Join(got, " "), want)
}

func (w *world) export() []string {
	w.t.Helper()
	var lines []string
	for doc, err := range w.Export(w.t.Context()) {
		w.must(err)
		line, err := json.Marshal(doc)
		w.must(err)
		lines = append(lines, string(line))
	}
	return lines
}

// wantErased checks that the text is nowhere in the store.
func (w *world) wantErased(text string) {
	w.t.Helper()
	for _, c := range store.Collections {
		for doc, err := range w.store.Scan(w.t.Context(), c) {
			w.must(err)
			if strings.Contains(string(doc.Body), text) {
				w.t.Errorf("%s still holds %s", c, doc.Body)
			}
		}
	}
}

// interrupt stops an operation after each of its writes in turn, in a new world each time, and checks that world.
func interrupt(t *testing.T, prepare func(*world), operation func(*world) error, check func(w *world, writes int)) {
	t.Helper()
	for writes := 0; !t.Failed(); writes++ {
		w := newWorld(t)
		prepare(w)
		w.store.Write = faulty.StopAfter(writes)
		err := operation(w)
		w.store.Write = nil
		if check(w, writes); t.Failed() {
			t.Logf("when stopped after %d writes", writes)
		}
		if err == nil {
			return
		}
	}
}
