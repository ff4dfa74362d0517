package directory_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/devglobe-mcp/devglobe/internal/consent"
	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/signin"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

var scout = consent.Agent{ID: "scout", Name: "Scout", Owner: "Example"}

func (w *world) introductions() *consent.Service {
	return consent.New(w.store, w.Directory, 1000, w.clock)
}

func (w *world) ask(login, reason string) consent.Request {
	w.t.Helper()
	request, err := w.introductions().Request(w.t.Context(), scout, consent.Ask{Login: login, Project: reason, Reason: reason})
	w.must(err)
	return request
}

func (w *world) newLink(owner directory.Owner) {
	w.t.Helper()
	_, err := signin.NewLink(w.t.Context(), w.store, "https://devglobe.example", signin.Identity{Owner: owner}, w.now)
	w.must(err)
}

func (w *world) download(owner directory.Owner) string {
	w.t.Helper()
	data, err := w.Download(w.t.Context(), owner)
	w.must(err)
	text, err := json.Marshal(data)
	w.must(err)
	return string(text)
}

func TestDownloadHoldsAllOfTheOwnersDataAndNoOneElses(t *testing.T) {
	w := newWorld(t)
	withAda(w)
	w.save(`{"login":"bob","githubId":2,` + optedIn("2026-01-01") + `}`)
	w.putDocuments("bob", "bob's")
	w.ask("ada", "for ada")
	w.ask("bob", "for bob")
	w.signIn("countess", 1)
	w.newLink(directory.Owner{Login: "countess", GitHubID: 1})
	w.newLink(directory.Owner{Login: "bob", GitHubID: 2})

	for former, meanwhile := range []func(){func() {}, func() { w.signIn("countess", 2) }} {
		meanwhile()
		got := w.download(ada)
		formerLogins := []string{`"formerLogins":["ada"]`, `"formerLogins":["countess","ada"]`}[former]
		for _, want := range []string{formerLogins, `"bio":"ada's"`, `"note":"ada's"`, `"reason":"for ada"`, `"sessions":[{"login":"countess"`} {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %s", got, want)
			}
		}
		if strings.Contains(got, "bob") || strings.Contains(got, "hash") {
			t.Errorf("%s holds too much", got)
		}
	}
}

func TestRemovalReachesEveryPart(t *testing.T) {
	w := newWorld(t)
	withAda(w)
	w.ask("ada", "for ada")
	w.newLink(ada)
	w.newLink(directory.Owner{Login: "ada"})
	w.save(`{"login":"ada","removedAt":"2026-06-01T00:00:00Z"}`)
	w.wantErased("for ada")
	w.wantErased("ada's")
	w.wantErased("expiresAt")
}

func TestHistoryOfSomebodyDisplacedInFormat1(t *testing.T) {
	w := newWorld(t)
	w.put(store.Identities, store.Key{ID: "id-1"}, `{"former":["ada"]}`)
	w.put(store.Displaced, store.Key{ID: "id-1"}, `{"profile":{"login":"ada","githubId":1,"displaced":true},
		"history":[{"documentType":"impact-snapshot","login":"ada","day":"2026-01-01","note":"ada's"}]}`)
	w.save(`{"login":"ada","githubId":1,"displaced":true,"hidden":false}`)
	if got := w.download(ada); !strings.Contains(got, "ada's") {
		t.Errorf("the download is %s", got)
	}
	w.signIn("countess", 1)
	equal(t, "documents", w.documents("countess"), "ada's")
}
