package notify_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/notify"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
	"github.com/devglobe-mcp/devglobe/internal/store/faulty"
)

func (w *world) stored() (all string) {
	w.t.Helper()
	for _, c := range (notify.Documents{}).Collections() {
		for doc, err := range w.store.Scan(w.t.Context(), c) {
			w.must(err)
			all += doc.Key.ID + string(doc.Body)
		}
	}
	return all
}

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	w := newWorld(t, ada)
	for typed, want := range map[string]string{
		" Ada <Ada@Example.ORG>\u200b ": "Ada@example.org", "mailto:a+b@example.org": "a+b@example.org", "a@bücher.example": "a@xn--bcher-kva.example",
	} {
		w.must(w.SetAddress(t.Context(), ada, typed))
		if to := w.mailAfter(0, 1)[0].To; to != want {
			t.Errorf("%q is sent to %q", typed, to)
		}
	}
	for _, typed := range []string{
		"ada", "ada@localhost", "a@example.org, b@example.org", "a@example.org\r\nBcc: b@example.org", `"a b"@example.org`, `"a@b.example"@example.org`,
		"a%b.example@example.org", "a@[127.0.0.1]", "ä@example.org", strings.Repeat("a", 250) + "@example.org",
	} {
		w.want(w.SetAddress(t.Context(), ada, typed), notify.ErrBadAddress)
	}
}

func TestConfirmationsCannotFloodAStranger(t *testing.T) {
	var accounts []directory.Owner
	for n := range 6 {
		accounts = append(accounts, directory.Owner{Login: fmt.Sprint("user", n), GitHubID: int64(n + 1)})
	}
	w := newWorld(t, accounts...)
	for n, account := range accounts {
		var want error
		if n >= 3 {
			want = notify.ErrTooManyConfirmations
		}
		w.want(w.SetAddress(t.Context(), account, fmt.Sprintf("S%stranger+%d@example.org", strings.Repeat(".", n%2), n)), want)
	}
	w.mailAfter(0, 3)
	w.must(w.people.Remove(t.Context(), accounts[1]))
	w.mailAfter(time.Hour, 0)
	w.want(w.ResendConfirmation(t.Context(), accounts[0]), notify.ErrTooManyConfirmations)

	// Nor can one account write to many.
	for n := range 5 {
		w.must(w.SetAddress(t.Context(), accounts[5], fmt.Sprintf("other%d@example.org", n)))
	}
	w.want(w.SetAddress(t.Context(), accounts[5], "one-more@example.org"), notify.ErrTooManyConfirmations)

	w.mailAfter(7*day, 0)
	w.must(w.Purge(t.Context()))
	if stored := w.stored(); strings.Contains(stored, "example.org") || strings.Contains(stored, "askedAt") {
		t.Errorf("still stored: %s", stored)
	}
	w.must(w.SetAddress(t.Context(), accounts[0], "stranger@example.org"))
}

func TestConfirmationLinkOpensOnlyItsAddressForADay(t *testing.T) {
	w := newWorld(t, ada)
	w.must(w.SetAddress(t.Context(), ada, "own@example.org"))
	own := tokenOf(w.mailAfter(0, 1)[0].Body)
	w.must(w.SetAddress(t.Context(), ada, "stranger@example.org"))
	late := tokenOf(w.mailAfter(0, 1)[0].Body)
	for _, token := range []string{own, "", "id-1.", "id-2" + late[4:], late + "A"} {
		w.want(w.Confirm(t.Context(), token), notify.ErrBadToken)
	}
	w.mailAfter(day, 0)
	w.want(w.Confirm(t.Context(), late), notify.ErrBadToken)
}

func TestUnsubscribing(t *testing.T) {
	w := newWorld(t, ada)
	w.subscribe(ada)
	w.ask("The first request")
	token := tokenOf(w.mailAfter(0, 1)[0].UnsubscribeURL)
	w.want(w.Unsubscribe(t.Context(), token+"A"), notify.ErrBadToken)
	for range 2 {
		w.ask("Queued, and then not wanted")
		w.must(w.Unsubscribe(t.Context(), token))
		w.must(w.Unsubscribe(t.Context(), token))
		if stored := w.stored(); strings.Contains(stored, address) {
			t.Errorf("still stored: %s", stored)
		}
		w.mailAfter(15*day, 0)
		w.subscribe(ada) // the old link must work again
	}
}

func TestLinksFollowTheirPersonAndNotTheLogin(t *testing.T) {
	withoutID := directory.Owner{Login: "ada"}
	w := newWorld(t, withoutID)
	w.subscribe(withoutID)
	w.must(w.ResetFeed(t.Context(), withoutID, ""))
	feed := w.feedToken(withoutID)
	w.ask("Asked before the id was known")

	_, err := w.people.SignIn(t.Context(), ada)
	w.must(err)
	_, err = w.Feed(t.Context(), feed)
	w.must(err)
	unsubscribe := tokenOf(w.mailAfter(0, 1)[0].UnsubscribeURL)

	_, err = w.people.SignIn(t.Context(), directory.Owner{Login: "countess", GitHubID: 1})
	w.must(err)
	w.must(w.people.Add(t.Context(), profile.Document{Login: "ada", GitHubID: 2}))
	if body, err := w.Feed(t.Context(), w.feedToken(ada)); err != nil || !strings.Contains(string(body), "requests to countess") {
		t.Errorf("after a rename the feed is %s, %v", body, err)
	}
	w.must(w.Unsubscribe(t.Context(), unsubscribe))
	w.mailAfter(12*day, 0)
}

func TestFeed(t *testing.T) {
	w := newWorld(t, ada)
	_, err := w.Feed(t.Context(), "id-1."+strings.Repeat("A", 26))
	w.want(err, notify.ErrBadToken)
	w.must(w.ResetFeed(t.Context(), ada, ""))
	old := w.feedToken(ada)
	w.must(w.ResetFeed(t.Context(), ada, old))
	token := w.feedToken(ada)
	w.must(w.ResetFeed(t.Context(), ada, old))
	_, err = w.Feed(t.Context(), old)
	w.want(err, notify.ErrBadToken)

	const markup = "</content><script>]]>&amp;"
	w.ask(markup + "\x00")
	body, err := w.Feed(t.Context(), token)
	w.must(err)
	var feed struct {
		XMLName  xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
		Contents []string `xml:"entry>content"`
	}
	if w.must(xml.Unmarshal(body, &feed)); len(feed.Contents) != 1 || !strings.Contains(feed.Contents[0], markup) {
		t.Errorf("the feed is %s", body)
	}
	w.must(w.CloseFeed(t.Context(), ada))
	_, err = w.Feed(t.Context(), token)
	w.want(err, notify.ErrBadToken)
}

func TestDownloadAndRemoval(t *testing.T) {
	w := newWorld(t, ada)
	w.must(w.SetAddress(t.Context(), ada, address))
	confirmation := tokenOf(w.mailAfter(0, 1)[0].Body)
	w.must(w.Confirm(t.Context(), confirmation))
	w.must(w.ResetFeed(t.Context(), ada, ""))
	feed := w.feedToken(ada)
	w.ask("Queued when the profile is removed")

	data, err := w.people.Download(t.Context(), ada)
	w.must(err)
	text, err := json.Marshal(data)
	if w.must(err); !strings.Contains(string(text), address) || !strings.Contains(string(text), feed) || strings.Contains(string(text), confirmation) {
		t.Errorf("the download is %s", text)
	}

	w.must(w.people.Remove(t.Context(), ada))
	w.mailAfter(time.Minute, 0)
	_, err = w.Feed(t.Context(), feed)
	if w.want(err, notify.ErrBadToken); w.stored() != "" {
		t.Errorf("still stored: %s", w.stored())
	}
}

func (w *world) copy() *world {
	w.t.Helper()
	other := newWorld(w.t)
	other.elapsed.Store(w.elapsed.Load())
	for _, c := range store.Collections {
		w.must(store.Overlay(w.t.Context(), w.store, other.store, c, nil))
	}
	return other
}

func TestRestoreUndoesNoUnsubscriptionOrReset(t *testing.T) {
	for name, atBackup := range map[string]directory.Owner{"with an id": ada, "with an id learnt since": {Login: "ada"}} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, atBackup)
			w.subscribe(atBackup)
			w.must(w.ResetFeed(t.Context(), atBackup, ""))
			old := w.feedToken(atBackup)
			w.ask("In the backup's outbox")
			backup := w.copy()

			unsubscribe := tokenOf(w.mailAfter(time.Hour, 1)[0].UnsubscribeURL)
			_, err := w.people.SignIn(t.Context(), ada)
			w.must(err)
			w.must(w.Unsubscribe(t.Context(), unsubscribe))
			w.must(w.ResetFeed(t.Context(), ada, old))

			// Either store may be the older one.
			for _, pair := range [][2]*world{{w.copy(), backup}, {backup, w}} {
				restored := pair[0]
				_, err := restored.people.Restore(t.Context(), pair[1].store)
				w.must(err)
				restored.mailAfter(2*time.Hour, 0)
				_, err = restored.Feed(t.Context(), old)
				w.want(err, notify.ErrBadToken)
				_, err = restored.Feed(t.Context(), w.feedToken(ada))
				if w.must(err); strings.Contains(restored.stored(), address) {
					t.Errorf("still stored: %s", restored.stored())
				}
			}
		})
	}
}

func TestSubscriptionOfAnImportedOwnerOutlastsLearningTheID(t *testing.T) {
	w := newWorld(t)
	_, err := w.people.Save(t.Context(), []profile.Document{{Login: "ada", Settings: profile.Settings{Claimed: new(true)}}})
	w.must(err)
	w.subscribe(directory.Owner{Login: "ada"})
	_, err = w.people.Save(t.Context(), []profile.Document{{Login: "ada", GitHubID: 1}})
	w.must(err)
	if settings, err := w.Settings(t.Context(), ada); err != nil || !settings.Confirmed {
		t.Errorf("the settings are %+v, %v", settings, err)
	}
}

func TestMadeUpTokenWritesNothing(t *testing.T) {
	w := newWorld(t)
	_, err := w.people.Save(t.Context(), []profile.Document{{Login: "ada"}, {Login: "bob", GitHubID: 2}})
	w.must(err)
	w.store.Write = faulty.StopAfter(0)
	for _, name := range []string{"login-ada.", "id-2.", "id-0.", "login-nobody."} {
		token := name + strings.Repeat("A", 26)
		w.want(w.Confirm(t.Context(), token), notify.ErrBadToken)
		w.want(w.Unsubscribe(t.Context(), token), notify.ErrBadToken)
	}
}
