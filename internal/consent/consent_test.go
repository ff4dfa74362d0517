package consent_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/consent"
	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

const nodeRequestID = "7b0c5c3e-1111-4222-8333-444455556666"

func (w *world) plantNodeRequest() {
	w.t.Helper()
	w.must(w.store.Create(w.t.Context(), store.Requests, store.Document{
		Key: store.Key{Partition: "ada", ID: nodeRequestID},
		Body: []byte(`{"id":"` + nodeRequestID + `","developerLogin":"Ada","agentId":"scout",
			"requesterAgent":{"id":"scout","name":"Scout","owner":"Example Org"},"project":"Project 0",
			"reason":"We would like your review of part 0","status":"pending","respondedAt":null,"campaign":"spring",
			"createdAt":"2026-05-30T10:00:00.123Z","expiresAt":"2026-06-13T10:00:00.123Z"}`),
	}))
}

func (w *world) wantContact(login, id, want string) {
	w.t.Helper()
	outcome, err := w.Status(w.t.Context(), scout, login, id)
	if w.must(err); outcome.Status != consent.Accepted || outcome.ContactLogin != want {
		w.t.Errorf("got %+v, want it accepted with contact %q", outcome, want)
	}
}

func TestRequestThatTheNodeServerLeft(t *testing.T) {
	w := newWorld(t, 10)
	withoutID := directory.Owner{Login: "Ada"}
	w.join(withoutID)
	w.plantNodeRequest()

	again, err := w.Request(t.Context(), scout, ask("ada", 0))
	if w.must(err); again.ID != nodeRequestID {
		t.Errorf("asking again made %s", again.ID)
	}
	if page, err := w.List(t.Context(), scout, consent.Query{Limit: 10}); err != nil || len(page.Outcomes) != 1 {
		t.Errorf("the agent's list is %+v, %v", page, err)
	}
	w.must(w.Decide(t.Context(), withoutID, nodeRequestID, consent.Accepted))
	w.wantContact("ada", strings.ToUpper(nodeRequestID), "Ada")

	w.signIn("ada", 1)
	newcomer := directory.Owner{Login: "ada", GitHubID: 2}
	w.join(newcomer)
	w.wantContact("ada", nodeRequestID, "")
	w.want(w.Decide(t.Context(), newcomer, nodeRequestID, consent.Accepted), consent.ErrNoRequest)

	w.signIn("countess", 1)
	w.wantContact("ada", nodeRequestID, "countess")
	w.wantContact("countess", nodeRequestID, "countess")
	if stored := w.stored(store.Requests)[0]; !strings.Contains(stored, `"campaign":"spring"`) {
		t.Errorf("another program's field is lost: %s", stored)
	}
}

func TestDeletedAccountIsNoContact(t *testing.T) {
	w := newWorld(t, 10)
	w.join(ada)
	w.plantNodeRequest()
	w.must(w.Decide(t.Context(), ada, nodeRequestID, consent.Accepted))
	w.must(w.people.Unlist(t.Context(), ada.GitHubID))
	w.wantContact("ada", nodeRequestID, "")
}

func TestWaitIsTrueAfterTheLimitIsLowered(t *testing.T) {
	w := newWorld(t, 5)
	w.join(ada)
	for _, login := range w.crowd(5) {
		w.request(scout, ask(login, 0))
		w.wait(time.Minute)
	}
	lowered := w.start(2)
	_, err := lowered.Request(t.Context(), scout, ask("ada", 5))
	limit, ok := errors.AsType[*consent.LimitError](err)
	if !ok || limit.RetryAfter != 58*time.Minute {
		t.Fatalf("got %+v, want a wait of 58 minutes", err)
	}
	w.wait(limit.RetryAfter)
	_, err = lowered.Request(t.Context(), scout, ask("ada", 5))
	w.must(err)

	w.wait(time.Hour)
	w.must(w.Purge(t.Context()))
	if ledger := w.stored(store.Ledgers)[0]; strings.Contains(ledger, "fingerprint") {
		t.Errorf("the ledger still holds %s", ledger)
	}
}

func TestWithdrawingIsNoWayAroundTheLimits(t *testing.T) {
	w := newWorld(t, 100)
	w.join(ada)
	for n := range consent.MaxWithdrawn {
		_, err := w.Withdraw(t.Context(), scout, "ada", w.request(scout, ask("ada", n)).ID)
		w.must(err)
	}
	_, err := w.Request(t.Context(), scout, ask("ada", 99))
	w.want(err, consent.ErrTooManyWithdrawn)
	w.wait(consent.Retention)
	w.request(scout, ask("ada", 99))
}

func TestRemovalLeavesNoLoginInTheIndex(t *testing.T) {
	w := newWorld(t, 10)
	w.join(ada)
	w.request(scout, ask("ada", 0))
	w.must(w.people.Remove(t.Context(), ada))
	if left := w.stored(store.Sent); len(left) > 0 {
		t.Errorf("still stored: %s", left)
	}
}
