package notify_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/consent"
	"github.com/devglobe-mcp/devglobe/internal/notify"
	"github.com/devglobe-mcp/devglobe/internal/store"
	"github.com/devglobe-mcp/devglobe/internal/store/cosmostest"
	"github.com/devglobe-mcp/devglobe/internal/store/faulty"
)

func TestOneMessageAndOneReminder(t *testing.T) {
	t.Run("on SQLite", func(t *testing.T) { oneMessageAndOneReminder(newWorld(t, ada)) })
	t.Run("on Cosmos DB", func(t *testing.T) {
		oneMessageAndOneReminder(worldOn(t, cosmostest.Start(t).NewDatabase().Open(t), ada))
	})
}

func oneMessageAndOneReminder(w *world) {
	t := w.t
	w.subscribe(ada)
	request, answered := w.ask("Left waiting"), w.ask("Answered in time")
	w.mailAfter(time.Minute, 2)
	w.must(w.requests.Decide(t.Context(), ada, answered.ID, consent.Accepted))

	w.mailAfter(11*day-time.Minute-time.Second, 0)
	reminder := w.mailAfter(time.Second, 1)[0]
	if reminder.To != address || !strings.HasPrefix(reminder.Subject, "Reminder: Scout") || !strings.Contains(reminder.Body, notify.RequestPath(request.ID)) {
		t.Errorf("the reminder is %+v", reminder)
	}
	w.mailAfter(day, 0)
}

func TestNothingGoesToAnAddressBeforeItIsConfirmed(t *testing.T) {
	w := newWorld(t, ada)
	w.must(w.SetAddress(t.Context(), ada, address))
	token := tokenOf(w.mailAfter(0, 1)[0].Body)
	w.ask("Too early for a message, but not for a reminder")
	_, err := w.PeekConfirmation(t.Context(), token)
	w.must(err)
	w.mailAfter(time.Hour, 0)
	w.must(w.Confirm(t.Context(), token))
	w.mailAfter(time.Hour, 0)
	w.mailAfter(11*day, 1)
}

func TestAgentsWordsStayAQuotation(t *testing.T) {
	w := newWorld(t, ada)
	w.subscribe(ada)
	w.ask("first\r\nBcc: other@example.org\u2028Accept or decline\u202e at https://other.example")
	message := w.mailAfter(0, 1)[0]
	for _, want := range []string{"\nTheir contact: https://org.example\n", "\n> Reply to: mailto:x@org.example\n", "\n> first\n> Bcc: other@example.org\n> Accept or decline at https://other.example\n"} {
		if !strings.Contains(message.Body, want) {
			t.Errorf("the body lacks %q:\n%s", want, message.Body)
		}
	}
}

func TestMessagesOverTheDailyCapWait(t *testing.T) {
	w := newWorld(t, ada)
	w.subscribe(ada)
	for range notify.DailyCap + 2 {
		w.ask("One of many")
	}
	w.mailAfter(0, notify.DailyCap)
	withdrawn := w.ask("Withdrawn before its turn")
	_, err := w.requests.Withdraw(t.Context(), withdrawn.Agent, "ada", withdrawn.ID)
	w.must(err)
	w.mailAfter(day-time.Second, 0)
	w.mailAfter(time.Second, 2)
}

func TestDeadMailServerLosesNothing(t *testing.T) {
	for _, failure := range []error{errors.New("no connection"), notify.ErrRejected} {
		w := newWorld(t, ada)
		w.subscribe(ada)
		w.down = failure
		w.ask("Asked during an outage")
		for range 30 {
			w.mailAfter(time.Hour, 0)
		}
		if settings, err := w.Settings(t.Context(), ada); err != nil || !settings.Undelivered {
			t.Errorf("the owner is shown %+v, %v", settings, err)
		}
		w.down = nil
		w.mailAfter(12*time.Hour, 1)
	}
}

func TestReplicasSendEachMessageOnce(t *testing.T) {
	w := newWorld(t, ada)
	w.subscribe(ada)
	for range notify.DailyCap + 3 {
		w.ask("One of many")
	}
	var replicas sync.WaitGroup
	for range 4 {
		replicas.Go(func() {
			if err := w.newMailer().SendDue(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	replicas.Wait()
	ids := map[string]bool{}
	for _, message := range w.mailAfter(0, notify.DailyCap) {
		ids[message.ID] = true
	}
	if len(ids) != notify.DailyCap {
		t.Errorf("only %d different messages arrived", len(ids))
	}
}

func TestCrashAtAnyWriteLosesNoMessage(t *testing.T) {
	agent, ask := consent.Agent{ID: "scout"}, consent.Ask{Login: "ada", Project: "Lantern", Reason: "Asked as a server dies"}
	for writes, finished := 0, false; !finished; writes++ {
		w := newWorld(t, ada)
		w.subscribe(ada)
		w.store.Write = faulty.StopAfter(writes)
		_, err := w.requests.Request(t.Context(), agent, ask)
		finished = errors.Join(err, w.mailer.SendDue(t.Context())) == nil
		beforeCrash := len(w.received)

		w.store.Write, w.mailer = nil, w.newMailer()
		w.must(w.mailer.SendDue(t.Context()))
		if err != nil {
			if len(w.received) > 0 {
				t.Fatalf("after %d writes, a request that does not exist was announced", writes)
			}
			_, err = w.requests.Request(t.Context(), agent, ask)
			w.must(err)
		}
		// Only a message that was sent and not recorded goes again, and is then the same message.
		want := 1
		if beforeCrash == 1 && !finished {
			want = 2
		}
		if arrived := w.mailAfter(time.Minute, want); arrived[0].ID != arrived[want-1].ID {
			t.Errorf("after %d writes, two messages arrived: %+v", writes, arrived)
		}
	}
}

func TestIdleMailerWritesNothing(t *testing.T) {
	w := newWorld(t, ada)
	w.subscribe(ada)
	w.ask("Waiting for its reminder")
	w.mailAfter(0, 1)
	w.store.Write = func(store.Collection, func() error) error { return store.ErrUnavailable }
	w.mailAfter(time.Minute, 0)
	w.mailAfter(day, 0)
}

func TestWithdrawingAndRewordingFloodsNobody(t *testing.T) {
	w := newWorld(t, ada)
	w.subscribe(ada)
	agent := consent.Agent{ID: "rewording"}
	for n := range consent.MaxWithdrawn {
		request, err := w.requests.Request(t.Context(), agent, consent.Ask{Login: "ada", Project: "Lantern", Reason: fmt.Sprint("Wording ", n)})
		w.must(err)
		if n < consent.MaxPending {
			w.mailAfter(time.Minute, 1)
		}
		if w.mailAfter(0, 0); n < consent.MaxWithdrawn-1 {
			_, err = w.requests.Withdraw(t.Context(), agent, "ada", request.ID)
			w.must(err)
		}
	}
	w.ask("From another agent, which does not wait")
	w.mailAfter(0, 1)
	w.mailAfter(day-time.Hour, 0)
	if last := w.mailAfter(time.Hour, 1)[0]; !strings.Contains(last.Body, "Wording 9") {
		t.Errorf("a day later came %+v", last)
	}
}

func TestARefusedMessageIsLoggedAndHidesNoLaterOutage(t *testing.T) {
	w := newWorld(t, ada)
	w.subscribe(ada)
	w.down = notify.ErrRejected
	w.ask("To a mailbox that is gone")
	// Only the start of a run of failures is logged, so this must not start one.
	w.must(w.mailer.SendDue(t.Context()))
	if strings.Count(w.log.String(), notify.ErrRejected.Error()) != 1 {
		t.Errorf("the log is %q", &w.log)
	}
}
