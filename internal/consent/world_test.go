package consent_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/consent"
	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
	"github.com/devglobe-mcp/devglobe/internal/store/faulty"
	"github.com/devglobe-mcp/devglobe/internal/store/sqlite"
)

var (
	scout = consent.Agent{ID: "scout", Name: "Scout", Owner: "Example Org"}
	rival = consent.Agent{ID: "rival/#2", Name: "Rival", Owner: "Other Org"}
	ada   = directory.Owner{Login: "ada", GitHubID: 1}
)

// world is one store, and a clock that only the test moves.
type world struct {
	*server
	t       *testing.T
	open    func() store.Store
	elapsed atomic.Int64
}

// server is what one process has: its own handle on the store, and its own service.
type server struct {
	*consent.Service
	people *directory.Directory
	store  *faulty.Store
}

func newWorld(t *testing.T, limit int) *world {
	t.Helper()
	path := filepath.Join(t.TempDir(), "devglobe.db")
	return worldOn(t, limit, func() store.Store {
		file, err := sqlite.Open(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { file.Close() })
		return file
	})
}

func worldOn(t *testing.T, limit int, open func() store.Store) *world {
	t.Helper()
	w := &world{t: t, open: open}
	w.server = w.start(limit)
	return w
}

func (w *world) start(limit int) *server {
	w.t.Helper()
	s := &server{store: &faulty.Store{Store: w.open()}}
	s.people = directory.New(s.store, w.now, consent.Documents{})
	s.Service = consent.New(s.store, s.people, limit, w.now)
	return s
}

func (w *world) now() time.Time {
	return time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(w.elapsed.Load()))
}

func (w *world) wait(d time.Duration) { w.elapsed.Add(int64(d)) }

func (w *world) must(err error) {
	w.t.Helper()
	w.want(err, nil)
}

func (w *world) want(got, want error) {
	w.t.Helper()
	if !errors.Is(got, want) {
		w.t.Fatalf("got %v, want %v", got, want)
	}
}

func accepts(yes bool) func(*profile.Settings) {
	return func(s *profile.Settings) {
		s.AIProfile.Visibility, s.AIProfile.ContactPolicy = profile.VisibilityPublic, profile.ContactVerifiedAgents
		s.AIProfile.AcceptsAgentRequests = yes
	}
}

// join lists a person who accepts requests.
func (w *world) join(owner directory.Owner) {
	w.t.Helper()
	_, err := w.people.Save(w.t.Context(), []profile.Document{{Login: owner.Login, GitHubID: owner.GitHubID}})
	w.must(err)
	w.must(w.people.UpdateSettings(w.t.Context(), owner, accepts(true)))
}

// crowd lists n more people, and returns their logins.
func (w *world) crowd(n int) []string {
	w.t.Helper()
	logins := make([]string, n)
	for i := range logins {
		logins[i] = fmt.Sprint("person", i)
		w.join(directory.Owner{Login: logins[i], GitHubID: int64(100 + i)})
	}
	return logins
}

func (w *world) request(agent consent.Agent, ask consent.Ask) consent.Request {
	w.t.Helper()
	request, err := w.Request(w.t.Context(), agent, ask)
	w.must(err)
	return request
}

func (w *world) signIn(login string, githubID int64) {
	w.t.Helper()
	if _, err := w.people.SignIn(w.t.Context(), directory.Owner{Login: login, GitHubID: githubID}); !errors.Is(err, directory.ErrNotFound) {
		w.must(err)
	}
}

// ask is the nth of the different things that an agent may ask of a login.
func ask(login string, n int) consent.Ask {
	return consent.Ask{Login: login, Project: fmt.Sprint("Project ", n), Reason: fmt.Sprint("We would like your review of part ", n)}
}

func (w *world) stored(c store.Collection) (bodies []string) {
	w.t.Helper()
	for doc, err := range w.store.Scan(w.t.Context(), c) {
		w.must(err)
		bodies = append(bodies, string(doc.Body))
	}
	return bodies
}
