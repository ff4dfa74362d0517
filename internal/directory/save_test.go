package directory_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
	"github.com/devglobe-mcp/devglobe/internal/store/faulty"
)

var ada = directory.Owner{Login: "ada", GitHubID: 1}

func TestAbsentFieldsKeepTheirValues(t *testing.T) {
	w := newWorld(t)
	equal(t, "first", w.save(`{"login":"ada","bio":"one","followers":5,"specialTags":["x"]}`), directory.Saved{Added: 1})
	equal(t, "second", w.save(`{"login":"ADA","followers":0,"bio":null,"specialTags":[]}`), directory.Saved{Updated: 1})
	equal(t, "export", w.export(), []string{`{"login":"ADA","bio":"one","followers":0,"specialTags":[]}`})
}

func TestNewestFiguresWinInAnyOrder(t *testing.T) {
	older := `{"login":"ADA","bio":"old","location":"Rome","followers":1,` + measured("2026-01-01") + `,"nomination":{"status":"pending"},` + optedIn("2026-03-01") + `}`
	newer := `{"login":"ada","location":"Oslo","followers":2,` + measured("2026-02-01") + `,"nomination":{"status":"approved"},` + settingsOf("2026-01-01", false) + `}`
	want := []string{`{"login":"ada","bio":"old","location":"Oslo","followers":2,` + measured("2026-02-01") + `,"nomination":{"status":"approved"},` + optedIn("2026-03-01") + `}`}
	for _, records := range [][]string{{older, newer}, {newer, older}} {
		w := newWorld(t)
		w.save(records...)
		equal(t, "export", w.export(), want)
		equal(t, "the older again", w.save(older), directory.Saved{Older: 1})
		equal(t, "export", w.export(), want)
	}
}

func TestNewerFiguresDoNotFreezeAProfile(t *testing.T) {
	w := newWorld(t)
	w.save(`{"login":"ada","followers":1,"nomination":{"status":"pending"},`+measured("2026-02-01")+`}`, `{"login":"bob","followers":1,`+measured("2099-01-01")+`}`)
	w.save(`{"login":"ada","nomination":{"status":"approved"},`+measured("2026-01-01")+`}`, `{"login":"ada","followers":2}`, `{"login":"bob","followers":2,`+measured("2026-01-01")+`}`)
	w.wantListed("ada#0 bob#0")
	equal(t, "followers", []int64{*w.get("ada").Followers, *w.get("bob").Followers}, []int64{2, 2})
}

func TestRepeatedImportWritesNothing(t *testing.T) {
	w := newWorld(t)
	records := []string{
		`{"login":"ada","githubId":1,` + optedIn("2026-01-01") + `}`,
		`{"login":"bob","avatarUrl":"https://avatars.example/u/2?v=4"}`,
		`{"login":"cy"}`,
		`{"login":"gone","githubId":4,"removedAt":"2026-01-01T00:00:00Z"}`,
	}
	equal(t, "first", w.save(records...), directory.Saved{Added: 3, Removed: 1})
	w.store.Write = faulty.StopAfter(0)
	equal(t, "again", w.save(records...), directory.Saved{Unchanged: 4})
}

func TestImportCannotUndoAnOwnersChoice(t *testing.T) {
	for _, dated := range []string{"2026-01-01", "2026-06-01", "2099-01-01"} {
		for _, first := range []string{`{"login":"ada","githubId":1,` + optedIn(dated) + `}`, `{"login":"ada","githubId":1}`} {
			w := newWorld(t)
			w.save(first)
			w.choose(ada, accepts(false))
			w.save(`{"login":"ada",` + optedIn(dated) + `}`)
			w.wantListed("ada#1")

			w.choose(ada, accepts(true))
			w.save(`{"login":"ada",`+optedIn(dated)+`}`, `{"login":"ada","claimed":false}`)
			w.wantListed("ada#1+")
		}
	}
}

func TestOwnerCanOptOutOfTheLastDateThereIs(t *testing.T) {
	w := newWorld(t)
	w.save(`{"login":"ada","githubId":1,"claimed":true,"aiProfile":{"visibility":"public","acceptsAgentRequests":true,
		"contactPolicy":"verified-agents","updatedAt":"9999-12-31T23:59:59.999Z"}}`)
	w.choose(ada, accepts(false))
	w.wantListed("ada#1")
}

func TestNewerImportedSettingsWin(t *testing.T) {
	w := newWorld(t)
	w.save(`{"login":"ada","githubId":1}`)
	w.choose(ada, accepts(true))
	w.now = w.now.AddDate(0, 1, 0)
	w.save(`{"login":"ada",` + settingsOf("2026-06-15", false) + `}`)
	w.wantListed("ada#1")
}

// during runs other work between an import's reading of profiles and its writing of them.
func (w *world) during(other func()) {
	w.store.Write = func(c store.Collection, apply func() error) error {
		if c == store.Profiles {
			w.store.Write = nil
			other()
		}
		return apply()
	}
}

func TestImportLosesNothingThatRacesWithIt(t *testing.T) {
	races := map[string]struct {
		other func(*world)
		want  string
	}{
		"the owner opts out":    {func(w *world) { w.choose(ada, accepts(false)) }, "ada#1"},
		"another file opts out": {func(w *world) { w.save(`{"login":"ada",` + settingsOf("2026-02-01", false) + `}`) }, "ada#1"},
		"the owner removes it":  {func(w *world) { w.must(w.Remove(t.Context(), ada)) }, ""},
		"the owner is renamed":  {func(w *world) { w.signIn("countess", 1) }, "countess#1+"},
	}
	for name, race := range races {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.save(`{"login":"ada","githubId":1,` + optedIn("2026-01-01") + `}`)
			w.during(func() { race.other(w) })
			w.save(`{"login":"ada","githubId":1,"followers":9,` + optedIn("2026-01-01") + `}`)
			w.wantListed(race.want)
		})
	}
}

func TestFutureSettingsLoseARaceWithTheOwner(t *testing.T) {
	w := newWorld(t)
	w.save(`{"login":"ada","githubId":1,` + optedIn("2026-01-01") + `}`)
	w.during(func() { w.choose(ada, accepts(false)) })
	w.save(`{"login":"ada",` + optedIn("2099-01-01") + `}`)
	w.wantListed("ada#1")
}

func TestUnlistingKeepsSettings(t *testing.T) {
	w := newWorld(t)
	old := `{"login":"ada","githubId":1,` + measured("2026-01-01") + `}`
	w.save(old)
	w.choose(ada, accepts(true))
	w.must(w.Unlist(t.Context(), 1))
	w.save(old)
	w.wantListed("")

	w.now = w.now.AddDate(0, 0, 1)
	w.save(`{"login":"ada","githubId":1,` + measured("2026-06-02") + `}`)
	w.wantListed("ada#1+")

	w.must(w.Unlist(t.Context(), 1))
	w.signIn("ada", 1)
	w.wantListed("ada#1+")
}

func TestProfilesOfAnotherProgram(t *testing.T) {
	w := newWorld(t)
	w.put(store.Profiles, store.Key{ID: "ada"}, `{"id":"Ada","login":"Ada","avatarUrl":"https://avatars.example/u/1?v=4","followers":"12",`+optedIn("2026-01-01")+`}`)
	w.put(store.Profiles, store.Key{ID: "broken"}, `{"login":["?"]}`)
	w.signIn("countess", 1)
	w.wantListed("countess#1+")

	w.put(store.Profiles, store.Key{ID: "bob"}, `{"login":"bob","avatarUrl":"https://avatars.example/u/2"}`)
	w.wantListed("bob#2 countess#1+")
	w.signIn("robert", 2)
	w.wantListed("countess#1+ robert#2")

	w.choose(ada, accepts(false))
	w.put(store.Profiles, store.Key{ID: "countess"}, `{"login":"countess","avatarUrl":"https://avatars.example/u/1",`+optedIn("2026-01-01")+`}`)
	w.wantListed("countess#1 robert#2")

	equal(t, "mending", w.save(`{"login":"broken"}`), directory.Saved{Added: 1})
}

func TestDamagedChoicesHideThePerson(t *testing.T) {
	w := newWorld(t)
	w.save(`{"login":"ada","githubId":1,`+optedIn("2026-01-01")+`}`, `{"login":"bob"}`)
	w.put(store.Owners, store.Key{ID: "id-1"}, `{"settings":7}`)
	w.wantListed("bob#0")
	w.choose(ada, func(s *profile.Settings) { s.Hidden = nil })
	w.wantListed("ada#1+ bob#0")
}

func batch(first, n int) []profile.Document {
	docs := make([]profile.Document, n)
	for i := range docs {
		id := int64(first + i + 1)
		docs[i] = profile.Document{
			Login: fmt.Sprintf("p%08x", uint32(id)*2654435761), GitHubID: id, Bio: new("Builds parsers and storage engines"),
			Location: new("Leipzig, Germany"), Followers: new(id % 900), TotalStars: new(id % 7000),
			Languages:        []profile.Language{{Name: "Go", Percent: 70}, {Name: "Rust", Percent: 30}},
			ContributedRepos: []profile.ContributedRepo{{FullName: "example/engine", Stars: 977, Topics: []string{"database", "sql"}, Contributions: 149}},
			MetricsUpdatedAt: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC),
		}
	}
	return docs
}

func (w *world) fill(n int) {
	for first := 0; first < n; first += 1000 {
		_, err := w.Save(w.t.Context(), batch(first, 1000))
		w.must(err)
	}
}

func TestListedStopsWhenAsked(t *testing.T) {
	w := newWorld(t)
	w.fill(3000)
	for _, err := range w.Listed(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		break
	}
	equal(t, "listed", len(w.everybody()), 3000)
}

func BenchmarkDirectory(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		var w *world
		step := func(name string, work func()) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					work()
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/profile")
			})
		}
		step("first save", func() { w = newWorld(b); w.fill(n) })
		step("same again", func() { w.fill(n) })
		step("listed", func() {
			for _, err := range w.Listed(b.Context()) {
				w.must(err)
			}
		})
	}
}
