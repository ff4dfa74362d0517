package notify_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/consent"
	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/notify"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
	"github.com/devglobe-mcp/devglobe/internal/store/faulty"
	"github.com/devglobe-mcp/devglobe/internal/store/storetest"
	"github.com/devglobe-mcp/devglobe/internal/wiring"
)

const (
	day     = 24 * time.Hour
	address = "ada@example.org"
)

var ada = directory.Owner{Login: "ada", GitHubID: 1}

// world is one store with a mail server, and a clock that only the test moves.
type world struct {
	*notify.Service
	t        *testing.T
	store    *faulty.Store
	people   *directory.Directory
	requests *consent.Service
	mailer   *notify.Mailer
	elapsed  atomic.Int64
	asked    int
	log      strings.Builder

	mu       sync.Mutex
	down     error
	received []notify.Message
}

func newWorld(t *testing.T, people ...directory.Owner) *world {
	t.Helper()
	return worldOn(t, storetest.Open(t), people...)
}

func worldOn(t *testing.T, s store.Store, people ...directory.Owner) *world {
	t.Helper()
	w := &world{t: t, store: &faulty.Store{Store: s}}
	w.people = wiring.Directory(w.store, w.now)
	w.requests = consent.New(w.store, w.people, 1000, w.now)
	w.Service = notify.New(w.store, w.people, w.requests, "https://site.example", w.now)
	w.requests.Announce, w.mailer = w.Announce, w.newMailer()
	for _, owner := range people {
		_, err := w.people.Save(t.Context(), []profile.Document{{Login: owner.Login, GitHubID: owner.GitHubID}})
		w.must(err)
		w.must(w.people.UpdateSettings(t.Context(), owner, func(s *profile.Settings) {
			s.AIProfile.Visibility, s.AIProfile.ContactPolicy, s.AIProfile.AcceptsAgentRequests = profile.VisibilityPublic, profile.ContactVerifiedAgents, true
		}))
	}
	return w
}

func (w *world) newMailer() *notify.Mailer {
	return notify.NewMailer(w.Service, w, slog.New(slog.NewTextHandler(&w.log, nil)))
}

func (w *world) now() time.Time {
	return time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(w.elapsed.Load()))
}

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

// Send implements notify.Sender.
func (w *world) Send(_ context.Context, message notify.Message) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.down == nil {
		w.received = append(w.received, message)
	}
	return w.down
}

// mailAfter lets time pass, and returns the messages that have arrived, of which there must be so many.
func (w *world) mailAfter(d time.Duration, count int) []notify.Message {
	w.t.Helper()
	w.elapsed.Add(int64(d))
	if err := w.mailer.SendDue(w.t.Context()); !errors.Is(w.down, notify.ErrRejected) {
		w.want(err, w.down)
	}
	arrived := w.received
	if w.received = nil; len(arrived) != count {
		w.t.Fatalf("%d messages arrived, want %d: %+v", len(arrived), count, arrived)
	}
	return arrived
}

var tokenInLink = regexp.MustCompile(`\?token=(\S+)`)

func tokenOf(text string) string { return tokenInLink.FindStringSubmatch(text)[1] }

func (w *world) subscribe(owner directory.Owner) {
	w.t.Helper()
	w.must(w.SetAddress(w.t.Context(), owner, address))
	w.must(w.Confirm(w.t.Context(), tokenOf(w.mailAfter(0, 1)[0].Body)))
}

// ask makes a request to Ada, each time from another agent.
func (w *world) ask(reason string) consent.Request {
	w.t.Helper()
	w.asked++
	agent := consent.Agent{ID: fmt.Sprint("agent", w.asked), Name: "Scout", Owner: "Example Org", Contact: "https://org.example"}
	request, err := w.requests.Request(w.t.Context(), agent, consent.Ask{Login: "ada", Project: "Lantern", Reason: reason, ReplyTo: "mailto:x@org.example"})
	w.must(err)
	return request
}

func (w *world) feedToken(owner directory.Owner) string {
	w.t.Helper()
	settings, err := w.Settings(w.t.Context(), owner)
	w.must(err)
	return settings.FeedToken
}
