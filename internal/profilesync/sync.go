// Package profilesync builds and refreshes profiles from public data on GitHub and Stack Overflow.
// It makes one request at a time, as GitHub asks, and saves each person as soon as they are known.
package profilesync

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/background"
	"github.com/devglobe-mcp/devglobe/internal/directory"
	"github.com/devglobe-mcp/devglobe/internal/github"
	"github.com/devglobe-mcp/devglobe/internal/stackoverflow"
	"github.com/devglobe-mcp/devglobe/internal/store"
	"github.com/devglobe-mcp/devglobe/internal/wiring"
)

const (
	// After this many people in a row for whom GitHub did not answer, it is down, and the rest can wait.
	maxUnansweredInARow = 20
	// A wrong API address answers 404 for everybody. More than this many, and nobody found, is taken for one.
	maxGoneWithNobodyFound = 20
)

// Syncer is what a sync works with.
type Syncer struct {
	Store         store.Store
	GitHub        *github.Client // should wait out limits
	StackOverflow *stackoverflow.Client
	// Progress is told how many people have been dealt with, starting at none.
	Progress func(done, total int)
	// Tell is given each thing that the operator should know. It may name logins, so it is not for a log.
	Tell func(message string)
}

// Result counts what became of the people.
type Result struct {
	Added, Updated int
	AlreadyDone    int // before the sync was stopped
	Unlisted       int // GitHub no longer has the account
	Skipped        int // bots, organisations, and people who removed their profile or cannot be identified
	Failed         int // people and sources
}

// run is the state of one sync.
type run struct {
	*Syncer
	Result
	people *directory.Directory
	since  time.Time // whoever was refreshed since then is done

	queue        []target
	unanswered   int
	foundAnybody bool
	gone         []int64 // ids that are still to be unlisted
	toldOnce     map[string]bool

	onStackOverflow     []linkedAccount
	stackOverflowFailed bool
}

// Run syncs everybody whom the sources name. One person's or source's failure is told and counted;
// an error means that the sync stopped, and that running it again will resume it.
func (s *Syncer) Run(ctx context.Context, sources Sources) (Result, error) {
	r := &run{Syncer: s, people: wiring.Directory(s.Store, time.Now), toldOnce: map[string]bool{}}
	ctx = github.InBulk(ctx)
	var err error
	if r.since, err = begin(ctx, s.Store, sources); err != nil {
		return r.Result, err
	}
	if err := r.gather(ctx, sources); err != nil {
		return r.Result, err
	}
	for done := 0; done < len(r.queue); done++ { //nolint:intrange // follow makes the queue longer
		s.Progress(done, len(r.queue))
		next := r.queue[done]
		if err := r.settle(ctx, fmt.Sprintf("%q", next.Login), r.visit(ctx, next)); err != nil {
			return r.Result, err
		}
		if err := r.flush(ctx, done == len(r.queue)-1); err != nil {
			return r.Result, err
		}
	}
	return r.Result, finish(ctx, s.Store, sources)
}

// failure marks an error of GitHub's that concerns one person or source.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// settle counts a failure, and passes on only an error that ends the sync.
func (r *run) settle(ctx context.Context, subject string, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if !errors.Is(err, github.ErrUnavailable) {
		r.unanswered = 0
	} else if r.unanswered++; r.unanswered == maxUnansweredInARow {
		return err
	}
	if _, ok := errors.AsType[failure](err); !ok || errors.Is(err, github.ErrBadToken) || errors.Is(err, github.ErrLimited) {
		return err
	}
	r.Failed++
	r.Tell(fmt.Sprintf("Could not sync %s: %v.", subject, err))
	return nil
}

// flush does the work that is put off until there is enough of it, or until the end.
func (r *run) flush(ctx context.Context, last bool) error {
	if last || len(r.onStackOverflow) >= stackoverflow.MaxIDs {
		if err := r.refreshStackOverflow(ctx); err != nil {
			return err
		}
	}
	if !r.foundAnybody {
		if !last {
			return nil
		}
		if len(r.gone) > maxGoneWithNobodyFound {
			return fmt.Errorf("GitHub knew none of %d accounts, so nobody was unlisted: check GITHUB_API_URL", len(r.gone))
		}
	}
	for ; len(r.gone) > 0; r.gone = r.gone[1:] {
		if err := r.people.Unlist(ctx, r.gone[0]); err != nil {
			return err
		}
		r.Unlisted++
	}
	return nil
}

// tellOnce keeps a fault that meets everybody from filling the screen.
func (r *run) tellOnce(ctx context.Context, format string, values ...any) {
	if !r.toldOnce[format] && ctx.Err() == nil {
		r.toldOnce[format] = true
		r.Tell(fmt.Sprintf(format, values...))
	}
}

// insist repeats a request that GitHub did not answer, after one second and after two more.
func insist[T any](ctx context.Context, ask func() (T, error)) (T, error) {
	for pause := time.Second; ; pause *= 2 {
		value, err := ask()
		if err == nil {
			return value, nil
		}
		if pause > 2*time.Second || !errors.Is(err, github.ErrUnavailable) {
			return value, failure{err}
		}
		if err := background.Sleep(ctx, max(pause, github.RetryAfter(err))); err != nil {
			return value, err
		}
	}
}

// now has the precision of a stored date.
func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }
