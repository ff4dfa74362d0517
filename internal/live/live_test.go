package live

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
	"github.com/devglobe-mcp/devglobe/internal/store/sqlite"
)

// follow runs a test on a fake clock, against a follower of a real store that holds "ada".
func follow(t *testing.T, test func(t *testing.T, s store.Store, follower *Follower)) {
	synctest.Test(t, func(t *testing.T) {
		s, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "test.db"))
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		save(t, s, "ada")
		follower, err := New(directory.New(s, time.Now), slog.New(slog.DiscardHandler))
		if err != nil {
			t.Fatal(err)
		}
		if err := follower.Await(t.Context()); !errors.Is(err, ErrLoading) {
			t.Fatalf("before loading: %v", err)
		}
		if err := follower.Load(t.Context()); err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		defer synctest.Wait()
		defer stop()
		go follower.Run(ctx)
		test(t, s, follower)
	})
}

func save(t *testing.T, s store.Store, login string) {
	if _, err := directory.New(s, time.Now).Save(t.Context(), []profile.Document{{Login: login}}); err != nil {
		t.Fatal(err)
	}
}

func lists(follower *Follower, login string) bool {
	_, listed := follower.Index().View().Lookup(login)
	return listed
}

func TestAChangeShowsWithinFiveSeconds(t *testing.T) {
	follow(t, func(t *testing.T, s store.Store, follower *Follower) {
		save(t, s, "bao")
		time.Sleep(5 * time.Second)
		if !lists(follower, "bao") {
			t.Error("the new profile is not in the index")
		}
	})
}

func TestAnotherProgramsDeletionShowsWithinTheHour(t *testing.T) {
	follow(t, func(t *testing.T, s store.Store, follower *Follower) {
		if err := s.Delete(t.Context(), store.Profiles, store.Key{ID: "ada"}); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Hour)
		if lists(follower, "ada") {
			t.Error("the deleted profile is still in the index")
		}
	})
}

func TestTheIndexOutlastsTheStoreForFifteenMinutes(t *testing.T) {
	follow(t, func(t *testing.T, s store.Store, follower *Follower) {
		s.Close()
		time.Sleep(14 * time.Minute)
		if err := follower.Await(t.Context()); err != nil || !lists(follower, "ada") {
			t.Errorf("after 14 minutes: %v", err)
		}
		time.Sleep(2 * time.Minute)
		if err := follower.Await(t.Context()); !errors.Is(err, ErrStale) {
			t.Errorf("after 16 minutes: %v", err)
		}
	})
}
