package history

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

func TestRecordsOnlyPeopleWhoseOwnFiguresChanged(t *testing.T) {
	w := newWorld(t, person("ada", 1, 10), person("bob", 2, 20))
	if first, again := w.record(), w.record(); first != 3 || again != 0 {
		t.Errorf("stored %d snapshots and then %d, want 3 and 0", first, again)
	}
	w.pass(200)
	w.save(person("giant", 99, 9_000_000)) // which lowers everyone else's score
	w.history = w.replica()
	if written := w.record(); written != 1 {
		t.Errorf("stored %d snapshots, want 1", written)
	}
}

func TestSnapshotHasTheNodeServersShape(t *testing.T) {
	w := newWorld(t, person("Ada", 1, 1_000_000))
	w.record()
	doc, err := w.store.Get(t.Context(), store.History, store.Key{Partition: "ada", ID: "ada:2026-06-01"})
	w.check(err)
	var got map[string]any
	w.check(json.Unmarshal(doc.Body, &got))
	want := map[string]any{
		"id": "ada:2026-06-01", "documentType": "impact-snapshot", "schemaVersion": 1.0, "login": "ada", "githubId": 1.0,
		"day": "2026-06-01", "capturedAt": "2026-06-01T09:00:00Z", "score": 33.3, "globalRank": 1.0,
		"totalStars": 1e6, "followers": nil, "totalCommits": nil,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestRecordUpdatesTodayButNeverThePast(t *testing.T) {
	w := newWorld(t, person("ada", 1, 10))
	firstDay := w.clock
	w.record()
	w.save(person("ada", 1, 20))
	w.record()
	w.pass(100)
	w.save(person("ada", 1, 30))
	w.record()
	w.pass(100)
	w.save(person("ada", 1, 40))
	_, err := w.history.Record(t.Context(), firstDay)
	w.check(err)
	if points := w.pointsOf("ada"); len(points) != 2 || points[0].Figures.Stars.Value != 20 {
		t.Errorf("the history is %+v, want 20 stars on the first of two days", points)
	}
	if _, err := w.history.Record(t.Context(), w.clock.AddDate(0, 0, 1)); !errors.Is(err, ErrFutureDay) {
		t.Errorf("recording tomorrow gives %v", err)
	}
}

func TestReplicasTakeTheDailySnapshotOnce(t *testing.T) {
	w := newWorld(t, person("ada", 1, 10))
	race := func() {
		var replicas sync.WaitGroup
		for range 8 {
			replicas.Go(func() {
				if err := w.replica().takeDaily(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		replicas.Wait()
	}
	race()
	taken := w.stored()
	w.clock = w.clock.Add(time.Hour)
	w.save(person("ada", 1, 20))
	race()
	if diff := cmp.Diff(taken, w.stored()); len(taken) != 2 || diff != "" {
		t.Errorf("%d snapshots were taken, and later that day: %s", len(taken), diff)
	}
	w.pass(1)
	race()
	if n := len(w.stored()); n != 3 {
		t.Errorf("the next day there are %d snapshots, want 3", n)
	}
}

func TestAnotherReplicaFinishesTheSnapshotOfOneThatDied(t *testing.T) {
	w := newWorld(t, person("ada", 1, 10))
	w.check(w.history.hold(t.Context(), lease{Day: "2026-06-01", Holder: "dead", Until: w.clock.Add(leaseTime)}))
	w.record()
	w.check(w.store.Delete(t.Context(), store.History, store.Key{Partition: "ada", ID: "ada:2026-06-01"}))
	half := w.stored()

	other := w.replica()
	w.check(other.takeDaily(t.Context()))
	if n := len(w.stored()); n != 1 {
		t.Errorf("while the lease holds there are %d snapshots, want 1", n)
	}
	w.clock = w.clock.Add(leaseTime)
	w.check(other.takeDaily(t.Context()))
	if all := w.stored(); len(all) != 2 || !cmp.Equal(all[0], half[0]) {
		t.Errorf("afterwards the store holds %s, want the first snapshot untouched and one more", all)
	}
}

func TestTheDailySnapshotWaitsForAnImportToEnd(t *testing.T) {
	w := newWorld(t)
	daily := w.history.dailyTask()
	w.save(person("ada", 1, 10))
	for _, want := range []int{0, 2} {
		w.check(daily(t.Context()))
		if n := len(w.stored()); n != want {
			t.Errorf("there are %d snapshots, want %d", n, want)
		}
	}
}

func TestRunTakesTodayAndNoticesAnotherProcess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, person("ada", 1, 10))
		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { w.history.Run(ctx, slog.New(slog.NewTextHandler(t.Output(), nil))) })
		defer running.Wait()
		defer stop()

		time.Sleep(2 * time.Second)
		if n := len(w.stored()); n != 2 {
			t.Errorf("the server took %d snapshots, want 2", n)
		}
		_, err := w.replica().Record(ctx, w.clock.AddDate(0, 0, -30))
		w.check(err)
		w.save(person("ada", 1, 100))
		time.Sleep(2 * time.Second)
		w.want(30, "ada", "")
	})
}
