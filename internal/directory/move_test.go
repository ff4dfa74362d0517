package directory_test

import (
	"errors"
	"testing"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
	"github.com/devglobe-mcp/devglobe/internal/store/cosmostest"
)

func (w *world) signIn(login string, githubID int64) {
	w.t.Helper()
	_, err := w.SignIn(w.t.Context(), directory.Owner{Login: login, GitHubID: githubID})
	if !errors.Is(err, directory.ErrNotFound) {
		w.must(err)
	}
}

// withAda gives the world a person who has opted in, with a bio, a request and a snapshot that say "ada's".
func withAda(w *world) {
	w.save(`{"login":"ada","bio":"ada's",` + measured("2026-01-01") + `}`)
	w.choose(directory.Owner{Login: "ada"}, accepts(true))
	w.putDocuments("ada", "ada's")
	w.signIn("ada", 1)
}

func (w *world) wantAdaWholeAt(login string) {
	w.t.Helper()
	person, listed := w.get(login).Public()
	if !listed || person.GitHubID != 1 || person.Bio != "ada's" || !person.AvailableForAgents {
		w.t.Errorf("%s is %+v", login, person)
	}
	equal(w.t, "documents", w.documents(login), "ada's ada's")
}

func TestFirstIDBinds(t *testing.T) {
	for name, bind := range map[string]func(*world){
		"import":  func(w *world) { w.save(`{"login":"ada","githubId":1}`) },
		"avatar":  func(w *world) { w.save(`{"login":"ada","avatarUrl":"https://avatars.example/u/1?v=4"}`) },
		"sign-in": func(w *world) { w.signIn("Ada", 1) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.save(`{"login":"ada","bio":"ada's"}`)
			w.choose(directory.Owner{Login: "ada"}, accepts(true))
			w.putDocuments("ada", "ada's")
			bind(w)
			w.wantAdaWholeAt("ada")
			if _, err := w.Find(t.Context(), directory.Owner{Login: "ada"}); !errors.Is(err, directory.ErrNotFound) {
				t.Errorf("an owner without an id got a bound profile: %v", err)
			}
		})
	}
}

func TestRenameAndOlderFiles(t *testing.T) {
	for name, rename := range map[string]func(*world){
		"dated file":   func(w *world) { w.save(`{"login":"countess","githubId":1,` + measured("2026-02-01") + `}`) },
		"undated file": func(w *world) { w.save(`{"login":"countess","githubId":1}`) },
		"sign-in":      func(w *world) { w.signIn("countess", 1) },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			withAda(w)
			rename(w)
			saved := w.save(
				`{"login":"ada","githubId":1,"bio":"old",`+measured("2026-01-01")+`}`,
				`{"login":"ada","githubId":1,"bio":"old"}`,
				`{"login":"ada","bio":"old"}`,
				`{"login":"byron","githubId":1,"bio":"old",`+measured("2020-01-01")+`}`,
			)
			equal(t, "older files", saved, directory.Saved{Outdated: 4})
			w.wantListed("countess#1+")
			w.wantAdaWholeAt("countess")

			w.now = w.now.AddDate(0, 1, 0)
			w.save(`{"login":"ada","githubId":1,` + measured("2026-07-01") + `}`)
			w.wantListed("ada#1+")
			w.wantAdaWholeAt("ada")
		})
	}
}

func TestRenameThatAnotherProgramDidNotFollow(t *testing.T) {
	interrupt(t, func(w *world) {
		w.put(store.Profiles, store.Key{ID: "ada"},
			`{"login":"ada","avatarUrl":"/u/1","bio":"ada's","followers":1,`+measured("2026-01-01")+`,`+optedIn("2026-01-01")+`}`)
		w.put(store.Profiles, store.Key{ID: "countess"}, `{"login":"countess","avatarUrl":"/u/1","followers":2,`+measured("2026-02-01")+`}`)
		w.putDocuments("ada", "ada's")
	}, func(w *world) error {
		_, err := w.SignIn(t.Context(), directory.Owner{Login: "countess", GitHubID: 1})
		return err
	}, func(w *world, _ int) {
		w.signIn("countess", 1)
		w.wantListed("countess#1+")
		w.wantAdaWholeAt("countess")
		equal(t, "followers", *w.get("countess").Followers, 2)
	})
}

func TestRenameKeepsTheFieldsOfAnotherProgram(t *testing.T) {
	db := cosmostest.Start(t).NewDatabase()
	w := worldOn(t, db.Open(t))
	db.Add(t, db.Profiles, `{"id":"Ada","login":"Ada","avatarUrl":"/u/1","email":"ada@example.com"}`)
	w.save(`{"login":"ada","githubId":2}`)
	w.save(`{"login":"byron","githubId":1}`, `{"login":"countess","githubId":1}`)
	emails := map[any]any{}
	for _, item := range db.Items(t, db.Profiles) {
		emails[item["id"]] = item["email"]
	}
	equal(t, "e-mail addresses", emails, map[any]any{"ada": nil, "countess": "ada@example.com"})

	w.must(w.Remove(t.Context(), ada))
	w.wantErased("example.com")
}

func TestTakeoverInheritsNothing(t *testing.T) {
	for name, takeOver := range map[string]func(*world){
		"import": func(w *world) { w.save(`{"login":"ada","githubId":2}`) },
		"sign-in": func(w *world) {
			w.signIn("ada", 2)
			w.wantListed("")
			w.must(w.Add(t.Context(), profile.Document{Login: "ada", GitHubID: 2}))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			withAda(w)
			takeOver(w)
			w.save(
				`{"login":"ada","bio":"ada's",`+optedIn("2026-01-01")+`}`,
				`{"login":"ada","githubId":1,"bio":"ada's",`+measured("2026-01-01")+`}`,
			)
			w.wantListed("ada#2")
			equal(t, "bio", w.get("ada").Bio, nil)
			equal(t, "documents", w.documents("ada"), "")

			w.putDocuments("ada", "newcomer's")
			w.signIn("countess", 1)
			w.wantListed("ada#2 countess#1+")
			w.wantAdaWholeAt("countess")
			equal(t, "documents", w.documents("ada"), "newcomer's newcomer's")
		})
	}
}

func TestSwapSurvivesInterruption(t *testing.T) {
	swap := []string{`{"login":"bob","githubId":1,` + measured("2026-01-01") + `}`, `{"login":"ada","githubId":2,` + measured("2026-03-01") + `}`}
	interrupt(t, func(w *world) {
		withAda(w)
		w.save(`{"login":"bob","githubId":2,` + measured("2026-03-01") + `}`)
		w.putDocuments("bob", "bob's")
	}, func(w *world) error {
		_, err := w.Save(t.Context(), w.decode(swap...))
		return err
	}, func(w *world, _ int) {
		equal(t, "people exported meanwhile", len(w.export()), 2)
		w.save(swap...)
		w.wantListed("ada#2 bob#1+")
		w.wantAdaWholeAt("bob")
		equal(t, "documents", w.documents("ada"), "bob's bob's")
	})
}

func TestReturnSurvivesInterruption(t *testing.T) {
	interrupt(t, func(w *world) {
		withAda(w)
		w.signIn("countess", 1)
	}, func(w *world) error {
		_, err := w.SignIn(t.Context(), ada)
		return err
	}, func(w *world, _ int) {
		w.signIn("ada", 1)
		w.wantListed("ada#1+")
		w.wantAdaWholeAt("ada")
	})
}
