package github

import (
	"context"
	"sync"
	"time"

	rest "github.com/google/go-github/v93/github"

	"github.com/devglobe-mcp/devglobe/gen/caller"
)

// Work stops when GitHub reports this percentage of a quota left, which holds across any number of
// processes. Callers with a token may spend it all.
const (
	anonymousLeaves = 20
	bulkLeavesREST  = 50 // the tools' budget
	// The tools do not use GraphQL. The remainder is for owners who refresh their profiles.
	bulkLeavesGraphQL = 5
)

type bulkKey struct{}

// InBulk marks the requests of a sync. They take nothing from the callers' budget, and stop while the
// tools still have their share of the quota.
func InBulk(ctx context.Context) context.Context { return context.WithValue(ctx, bulkKey{}, true) }

// quota guards one of GitHub's separate allowances.
type quota struct {
	timeout    time.Duration // of one request
	bulkLeaves int
	onWait     func(time.Duration) // see Config.OnWait
	all        []*quota            // of the same token, this one included

	mu        sync.Mutex
	budget    *budget // nil when unmetered
	reported  rest.Rate
	heldUntil time.Time
}

// admit takes one request from the allowance, or says how long to wait.
func (q *quota) admit(ctx context.Context) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	now := time.Now()
	if wait := q.heldUntil.Sub(now); wait > 0 {
		return &Error{Kind: ErrLimited, Wait: wait}
	}
	who, bulk, leave := caller.From(ctx), ctx.Value(bulkKey{}) != nil, 0
	if bulk {
		leave = q.bulkLeaves
	} else if who.Anonymous() {
		leave = anonymousLeaves
	}
	if wait := q.reported.Reset.Sub(now); wait > 0 && q.reported.Remaining <= q.reported.Limit*leave/100 {
		return &Error{Kind: ErrLimited, Wait: wait, callerOnly: true}
	}
	if q.budget != nil && !bulk {
		if wait := q.budget.take(who, q.reported, now); wait > 0 {
			return &Error{Kind: ErrLimited, Wait: wait, callerOnly: true}
		}
	}
	q.reported.Remaining-- // for requests that start before this one is answered
	return nil
}

// note keeps what GitHub says is left, so that requests stop before it has to refuse one.
func (q *quota) note(reported rest.Rate) {
	if reported.Limit <= 0 {
		return
	}
	if latest := time.Now().Add(longestWait); reported.Reset.After(latest) {
		reported.Reset.Time = latest
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	q.reported = reported
}

// reportedLimit is the size of the quota, or 0 until GitHub has told it.
func (q *quota) reportedLimit() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.reported.Limit
}

func (q *quota) hold(wait time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if until := time.Now().Add(wait); until.After(q.heldUntil) {
		q.heldUntil = until
	}
}
