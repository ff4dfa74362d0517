package history

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

func TestGainersAndNewEntries(t *testing.T) {
	w := newWorld(t, person("ada", 1, 10), person("bob", 2, 100), person("cy", 3, 50), person("dee", 4, 40))
	w.record()
	before := w.pointsOf("ada")[0]
	w.pass(30)
	w.save(person("ada", 1, 1000), person("bob", 2, 200), person("dee", 4, 5), person("eve", 5, 7), person("fay", 6, 8))

	w.want(30, "ada bob", "fay eve")
	ada := w.trends(30).Gainers[0]
	if math.Abs(ada.Gain-(ada.Score.Total-before.Score)) > 1e-9 || ada.FormerRank != 5 || ada.GlobalRank != 2 {
		t.Errorf("ada gained %v from %v to %v, and went from rank %d to %d", ada.Gain, before.Score, ada.Score.Total, ada.FormerRank, ada.GlobalRank)
	}
	if trends, _ := w.history.Trending(t.Context(), 30, 1); summary(trends) != "gainers [ada], new [fay]" {
		t.Errorf("with a limit of 1: %s", summary(trends))
	}
}

func TestTooLittleHistoryListsNobody(t *testing.T) {
	w := newWorld(t, person("ada", 1, 10))
	w.want(1, "", "")
	w.record()
	w.pass(5)
	w.save(person("ada", 1, 1000), person("bob", 2, 5))
	w.want(5, "ada", "bob")
	w.want(6, "", "")
	if got := w.trends(6).HistoryDays; got != 5 {
		t.Errorf("there are %d days of history, want 5", got)
	}
}

func TestAScoreThatRoseThroughOthersIsNoGain(t *testing.T) {
	mixed := person("mixed", 2, 1000)
	mixed.Followers = new(int64(50))
	w := newWorld(t, person("still", 1, 10), mixed, person("measured", 3, 10))
	w.record()
	w.pass(1)
	mixed.TotalStars, mixed.Followers = new(int64(500)), new(int64(51))
	w.save(mixed, profile.Document{Login: "measured", GitHubID: 3, TotalCommits: new(int64(900))})
	w.check(w.directory.Unlist(t.Context(), 99))
	w.reindex()
	w.want(1, "", "")
}

func TestThoseWhoHideOrLeaveVanishByTheNextCall(t *testing.T) {
	for name, leave := range map[string]func(w *world, githubID int64){
		"hidden":   (*world).hide,
		"unlisted": func(w *world, githubID int64) { w.check(w.directory.Unlist(w.Context(), githubID)) },
		"removed": func(w *world, githubID int64) {
			w.check(w.directory.Remove(w.Context(), directory.Owner{GitHubID: githubID}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, person("ada", 1, 10), person("bob", 2, 10))
			w.record()
			w.pass(1)
			w.save(person("ada", 1, 1000), person("bob", 2, 100), person("cy", 3, 5))
			w.want(1, "ada bob", "cy")
			earlier := w.history.ranking.Load()

			leave(w, 1)
			leave(w, 3)
			w.reindex()
			w.want(1, "bob", "")
			// A large index answers from the earlier ranking for a few seconds.
			if got := summary(earlier.trends(w.index.View(), 1, 10)); got != "gainers [bob], new []" {
				t.Errorf("the earlier ranking gives %s", got)
			}
		})
	}
}

func TestHiddenHistoryLeavesNoTrace(t *testing.T) {
	w := newWorld(t)
	w.record()
	w.pass(3)
	w.hide(99)
	if days, points := w.trends(1).HistoryDays, w.pointsOf("giant"); days != 0 || points != nil {
		t.Errorf("hidden history shows as %d days and %v", days, points)
	}
}

func TestHistoryFollowsThePersonNotTheLogin(t *testing.T) {
	for name, firstID := range map[string]int64{"id known at the snapshot": 1, "id bound later": 0} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, person("ada", firstID, 10))
			w.record()
			w.pass(1)
			w.save(person("ada", 1, 100))
			w.want(1, "ada", "")

			w.pass(1)
			w.save(person("lovelace", 1, 100), person("ada", 2, 5000))
			w.want(1, "lovelace", "ada")
			if kept, inherited := len(w.pointsOf("lovelace")), len(w.pointsOf("ada")); kept != 1 || inherited != 0 {
				t.Errorf("the renamed person has %d points and the login's new holder %d", kept, inherited)
			}
		})
	}
}

func TestHistoryErasedWhileSomeoneWasAwayIsNotUsed(t *testing.T) {
	w := newWorld(t, person("ada", 1, 10), person("bob", 2, 10))
	w.record()
	w.pass(1)
	w.check(w.directory.Unlist(t.Context(), 1))
	w.check(w.directory.Unlist(t.Context(), 2))
	w.reindex()
	w.want(1, "", "")
	w.want(1, "", "")

	w.check(w.store.Delete(t.Context(), store.History, store.Key{Partition: "ada", ID: "ada:2026-06-01"}))
	w.pass(1)
	w.save(person("ada", 1, 100), person("bob", 2, 100))
	w.want(1, "bob", "ada")
}

func TestReadsWhatTheNodeServerStored(t *testing.T) {
	w := newWorld(t, person("Ada", 1, 1000), person("bob", 2, 1000))
	var docs []store.Document
	for _, d := range [][3]string{
		{"ada", "ada:2026-05-01", `"documentType":"impact-snapshot","day":"2026-05-01","score":6,"globalRank":null,"totalStars":10,"followers":null,"countryRank":4`},
		{"bob", "bob:badge", `"documentType":"milestone","day":"2026-05-01","score":1,"totalStars":1`},
		{"bob", "bob:soon", `"documentType":"impact-snapshot","day":"soon","score":1,"totalStars":1`},
	} {
		docs = append(docs, store.Document{Key: store.Key{Partition: d[0], ID: d[1]}, Body: fmt.Appendf(nil, `{"id":%q,"login":%q,%s}`, d[1], d[0], d[2])})
	}
	w.check(w.store.PutMany(t.Context(), store.History, docs))
	w.want(30, "Ada", "giant bob")
	if rank := w.trends(30).Gainers[0].FormerRank; rank != 0 {
		t.Errorf("an unknown rank is read as %d", rank)
	}
}

// The prepared windows must agree with the rule applied to each person's whole stored history.
func TestEveryWindowAgreesWithTheRule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	w := newWorld(t)
	for round := range 20 {
		var people []profile.Document
		for range 30 {
			n := random.Int64N(int64(60+5*round)) + 100
			people = append(people, person(fmt.Sprint("dev", n), n, int64(math.Exp(10*random.Float64()))))
		}
		w.save(people...)
		if round < 19 {
			w.record()
			w.pass(1 + random.IntN(12))
		}
	}

	view := w.index.View()
	histories := map[string][]Point{}
	for p := range view.Standings() {
		histories[p.Login] = w.pointsOf(p.Login)
	}
	for days := 1; days <= maxDays; days++ {
		var want Trends
		for p := range view.Standings() {
			developer := search.Developer{Public: profile.Public{Login: p.Login}}
			older := slices.DeleteFunc(slices.Clone(histories[p.Login]), func(point Point) bool { return point.Day.After(w.clock.AddDate(0, 0, -days)) })
			if len(older) == 0 {
				want.NewEntries = append(want.NewEntries, developer)
			} else if last := older[len(older)-1]; p.Figures.Stars.Value > last.Figures.Stars.Value && p.Score > last.Score {
				want.Gainers = append(want.Gainers, Gainer{Developer: developer, Gain: math.Round(10 * (p.Score - last.Score))})
			}
		}
		slices.SortStableFunc(want.Gainers, func(a, b Gainer) int { return cmp.Compare(b.Gain, a.Gain) })
		want.Gainers, want.NewEntries = want.Gainers[:min(10, len(want.Gainers))], want.NewEntries[:min(10, len(want.NewEntries))]
		if got := summary(w.trends(days)); got != summary(want) {
			t.Errorf("over %d days:\n got %s\nwant %s", days, got, summary(want))
		}
	}
}
