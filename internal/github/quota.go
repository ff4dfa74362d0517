package github

import (
	"sync"
	"time"

	rest "github.com/google/go-github/v93/github"
	"golang.org/x/time/rate"
)

// A token allows 5,000 requests an hour and 30 searches a minute. Over time the budgets spend less than half.
func newCoreBudget() *rate.Limiter   { return rate.NewLimiter(rate.Every(2*time.Second), 500) }
func newSearchBudget() *rate.Limiter { return rate.NewLimiter(rate.Every(5*time.Second), 24) }

// A budget counts one process. Leaving the last part of what GitHub reports protects the quota from
// any number of replicas.
const reservedPercent = 20

// quota guards one of GitHub's separate allowances.
type quota struct {
	budget *rate.Limiter       // nil when unmetered
	onWait func(time.Duration) // see Config.OnWait
	other  *quota              // of the same token, if there is one

	mu        sync.Mutex
	heldUntil time.Time
}

// admit takes one request from the allowance, or says how long to wait.
func (q *quota) admit() error {
	q.mu.Lock()
	defer q.mu.Unlock()
	wait := time.Until(q.heldUntil)
	if wait <= 0 && q.budget != nil {
		turn := q.budget.Reserve()
		if wait = turn.Delay(); wait > 0 {
			turn.Cancel()
		}
	}
	if wait > 0 {
		return &Error{Kind: ErrLimited, Wait: wait}
	}
	return nil
}

// note stops requests before GitHub has to refuse one.
func (q *quota) note(reported rest.Rate) {
	reserved := 0
	if q.budget != nil {
		reserved = reported.Limit * reservedPercent / 100
	}
	if reported.Limit > 0 && reported.Remaining <= reserved {
		q.hold(min(time.Until(reported.Reset.Time), longestWait))
	}
}

func (q *quota) hold(wait time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if until := time.Now().Add(wait); until.After(q.heldUntil) {
		q.heldUntil = until
	}
}
