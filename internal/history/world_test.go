package history

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search"
	"github.com/devglobe-mcp/devglobe/internal/store"
	"github.com/devglobe-mcp/devglobe/internal/store/storetest"
)

// world is one server on a real store, with a clock that the test moves.
type world struct {
	*testing.T
	clock     time.Time
	store     store.Store
	directory *directory.Directory
	index     *search.Index
	history   *History
}

// newWorld lists the people, and someone far ahead who keeps the maxima still.
func newWorld(t *testing.T, people ...profile.Document) *world {
	w := &world{T: t, clock: time.Date(2026, 6, 1, 9, 0, 0, 0, time.UTC), store: storetest.Open(t)}
	w.directory = directory.New(w.store, w.now, Documents{})
	var err error
	w.index, err = search.New(w.directory.Listed(t.Context()))
	w.check(err)
	w.history = w.replica()
	w.save(append(people, person("giant", 99, 1_000_000))...)
	return w
}

func person(login string, githubID, stars int64) profile.Document {
	return profile.Document{Login: login, GitHubID: githubID, TotalStars: &stars}
}

func (w *world) now() time.Time    { return w.clock }
func (w *world) pass(days int)     { w.clock = w.clock.AddDate(0, 0, days) }
func (w *world) replica() *History { return New(w.store, w.index, w.now) }

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) save(people ...profile.Document) {
	w.Helper()
	for i := range people {
		people[i].MetricsUpdatedAt = w.clock
	}
	_, err := w.directory.Save(w.Context(), people)
	w.check(err)
	w.reindex()
}

func (w *world) reindex() {
	w.Helper()
	w.check(w.index.Reload(w.directory.Listed(w.Context())))
}

func (w *world) hide(githubID int64) {
	w.Helper()
	w.check(w.directory.UpdateSettings(w.Context(), directory.Owner{GitHubID: githubID}, func(s *profile.Settings) {
		s.HistoryVisibility = profile.VisibilityPrivate
	}))
	w.reindex()
}

func (w *world) record() int {
	w.Helper()
	written, err := w.history.Record(w.Context(), w.clock)
	w.check(err)
	return written
}

func (w *world) trends(days int) Trends {
	w.Helper()
	trends, err := w.history.Trending(w.Context(), days, 10)
	w.check(err)
	return trends
}

// want checks the logins of both lists, on this server and on one that starts now.
func (w *world) want(days int, gainers, newEntries string) {
	w.Helper()
	restarted, err := w.replica().Trending(w.Context(), days, 10)
	w.check(err)
	want := fmt.Sprintf("gainers [%s], new [%s]", gainers, newEntries)
	for server, trends := range map[string]Trends{"running": w.trends(days), "restarted": restarted} {
		if got := summary(trends); got != want {
			w.Errorf("over %d days the %s server has %s, want %s", days, server, got, want)
		}
	}
}

func summary(trends Trends) string {
	var gainers, newEntries []string
	for _, g := range trends.Gainers {
		gainers = append(gainers, g.Login)
	}
	for _, d := range trends.NewEntries {
		newEntries = append(newEntries, d.Login)
	}
	return fmt.Sprintf("gainers [%s], new [%s]", strings.Join(gainers, " "), strings.Join(newEntries, " "))
}

func (w *world) pointsOf(login string) []Point {
	w.Helper()
	developer, _ := w.index.View().Lookup(login)
	points, err := Of(w.Context(), w.store, &developer.Public)
	w.check(err)
	return points
}

func (w *world) stored() (docs []store.Document) {
	w.Helper()
	for doc, err := range w.store.Scan(w.Context(), store.History) {
		w.check(err)
		docs = append(docs, doc)
	}
	return docs
}
