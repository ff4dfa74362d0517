// Package live keeps the search index in step with the store, which other processes write too.
package live

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/background"
	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search"
)

const (
	pollInterval = time.Second
	// Deletions by other programs leave no trace, so only reading everything again finds them.
	reloadInterval = 45 * time.Minute
	// An older index could show people who have since withdrawn.
	maxLag = 15 * time.Minute
	// How long a call waits for the first load before it is told to come back.
	loadPatience = 10 * time.Second
)

// The reasons for which the index cannot answer. Callers may see them.
var (
	ErrLoading = errors.New("the profiles are still loading")
	ErrStale   = errors.New("the store has been out of reach for too long")
)

// Follower owns an index and feeds it the directory's changes.
type Follower struct {
	people *directory.Directory
	index  *search.Index
	logger *slog.Logger

	loaded   chan struct{}
	caughtUp atomic.Int64 // when the last complete poll began, in Unix nanoseconds

	polling sync.Mutex
	mark    directory.Mark
}

// New returns a follower whose index is empty until [Follower.Load].
func New(people *directory.Directory, logger *slog.Logger) (*Follower, error) {
	index, err := search.New(func(func(profile.Public, error) bool) {})
	return &Follower{people: people, index: index, logger: logger, loaded: make(chan struct{})}, err
}

// Index returns the index that the follower feeds.
func (f *Follower) Index() *search.Index { return f.index }

// Load fills the index for the first time.
func (f *Follower) Load(ctx context.Context) (err error) {
	f.polling.Lock()
	defer f.polling.Unlock()
	start := time.Now()
	if f.mark, err = f.people.Mark(ctx); err != nil {
		return err
	}
	if err := f.index.Reload(f.people.Listed(ctx)); err != nil {
		return err
	}
	f.caughtUp.Store(start.UnixNano())
	close(f.loaded)
	return nil
}

// Run follows the store until ctx ends. It outlasts any failure of the store.
func (f *Follower) Run(ctx context.Context) {
	var tasks sync.WaitGroup
	tasks.Go(func() {
		background.Repeat(ctx, f.logger, "rebuilding the index", time.Minute, func(ctx context.Context) error {
			f.index.Run(ctx) // until ctx ends, so it is repeated only after a panic
			return nil
		})
	})
	tasks.Go(func() { background.Repeat(ctx, f.logger, "following the store", pollInterval, f.Refresh) })
	tasks.Go(func() {
		if background.Sleep(ctx, reloadInterval) != nil {
			return
		}
		background.Repeat(ctx, f.logger, "reloading the index", reloadInterval, func(ctx context.Context) error {
			return f.index.Reload(f.people.Listed(ctx))
		})
	})
	tasks.Wait()
}

// Refresh applies every change that the store has, so that the next call sees it.
func (f *Follower) Refresh(ctx context.Context) error {
	if err := f.awaitLoad(ctx); err != nil {
		return err
	}
	f.polling.Lock()
	defer f.polling.Unlock()
	start := time.Now()
	for {
		changes, next, more, err := f.people.Changes(ctx, f.mark)
		if err != nil {
			return err
		}
		f.index.Apply(changes)
		f.mark = next
		if !more {
			f.caughtUp.Store(start.UnixNano())
			return nil
		}
	}
}

// Lag is how far the index may be behind the store.
func (f *Follower) Lag() time.Duration { return time.Since(time.Unix(0, f.caughtUp.Load())) }

// Ready returns nil while the index is loaded and recent enough to answer from.
func (f *Follower) Ready() error {
	select {
	case <-f.loaded:
	default:
		return ErrLoading
	}
	if f.Lag() > maxLag {
		return ErrStale
	}
	return nil
}

// Await is [Follower.Ready] for a call, which would rather wait a little for a starting server than fail.
func (f *Follower) Await(ctx context.Context) error {
	if err := f.awaitLoad(ctx); err != nil {
		return err
	}
	return f.Ready()
}

func (f *Follower) awaitLoad(ctx context.Context) error {
	if !errors.Is(f.Ready(), ErrLoading) {
		return nil
	}
	select {
	case <-f.loaded:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(loadPatience):
		return ErrLoading
	}
}
