package directory_test

import (
	"errors"
	"testing"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

func withRenamedAda(w *world) {
	withAda(w)
	w.signIn("countess", 1)
	w.putDocuments("countess", "ada's too")
}

func TestRemovalIsForGood(t *testing.T) {
	here := newWorld(t)
	withRenamedAda(here)
	here.must(here.Remove(t.Context(), ada))
	here.wantErased("ada's")
	here.wantErased("aiProfile")
	tombstones := []string{
		`{"login":"ada","githubId":1,"removedAt":"2026-06-01T00:00:00Z"}`,
		`{"login":"countess","githubId":1,"removedAt":"2026-06-01T00:00:00Z"}`,
	}
	equal(t, "export", here.export(), tombstones)

	elsewhere := newWorld(t)
	withAda(elsewhere)
	elsewhere.save(tombstones...)

	for _, w := range []*world{here, elsewhere} {
		w.now = w.now.AddDate(1, 0, 0)
		fresh := `"bio":"ada's",` + measured("2027-01-01") + `}`
		saved := w.save(`{"login":"ada",`+fresh, `{"login":"Countess",`+fresh, `{"login":"ada","githubId":1,`+fresh, `{"login":"third","githubId":1,`+fresh)
		equal(t, "saved", saved, directory.Saved{Blocked: 4})
		if err := w.Add(t.Context(), profile.Document{Login: "ada", GitHubID: 1}); !errors.Is(err, directory.ErrRemoved) {
			t.Errorf("adding again: %v", err)
		}
		w.wantListed("")
		w.wantErased("ada's")

		w.save(`{"login":"ada","githubId":2}`)
		w.putDocuments("ada", "newcomer's")
		w.save(tombstones...)
		w.must(w.FinishRemovals(t.Context()))
		w.wantListed("ada#2")
		equal(t, "documents", w.documents("ada"), "newcomer's newcomer's")
	}
}

func TestTombstoneWithoutID(t *testing.T) {
	removed := func() *world {
		w := newWorld(t)
		w.save(`{"login":"ada","bio":"ada's"}`, `{"login":"bob","githubId":2}`)
		w.putDocuments("ada", "ada's")
		w.must(w.Remove(t.Context(), directory.Owner{Login: "ada"}))
		w.wantErased("ada's")
		return w
	}

	w := removed()
	saved := w.save(`{"login":"ada"}`, `{"login":"ada","githubId":1}`, `{"login":"countess","githubId":1}`, `{"login":"ada","githubId":3}`)
	equal(t, "the first id binds", saved, directory.Saved{Blocked: 3, Added: 1})
	w.wantListed("ada#3 bob#2")

	w = removed()
	w.signIn("ada", 2)
	w.wantListed("ada#2")
}

func TestInterruptedRemovalIsFinished(t *testing.T) {
	interrupt(t, withRenamedAda, func(w *world) error {
		return w.Remove(t.Context(), ada)
	}, func(w *world, writes int) {
		if writes > 0 {
			w.wantListed("")
			w.must(w.FinishRemovals(t.Context()))
			w.wantErased("ada's")
		}
	})
}

func TestAnotherProgramCannotBringBackARemovedProfile(t *testing.T) {
	w := newWorld(t)
	withAda(w)
	w.must(w.Remove(t.Context(), ada))
	w.put(store.Profiles, store.Key{ID: "ada"}, `{"login":"ada","bio":"ada's"}`)
	w.put(store.Profiles, store.Key{ID: "countess"}, `{"login":"countess","bio":"ada's","avatarUrl":"https://avatars.example/u/1"}`)
	w.wantListed("")
	w.must(w.FinishRemovals(t.Context()))
	w.wantErased("ada's")
}
