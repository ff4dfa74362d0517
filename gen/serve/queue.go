package serve

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// callQueue bounds the calls that run at once, for each caller and in total. The others wait their turn.
type callQueue struct {
	total *semaphore.Weighted

	mu      sync.Mutex
	callers map[string]*callerQueue
}

type callerQueue struct {
	running  *semaphore.Weighted
	requests int // running or waiting
}

func newCallQueue() *callQueue {
	return &callQueue{total: semaphore.NewWeighted(maxRunningCalls), callers: map[string]*callerQueue{}}
}

// enter waits until a request's calls may run. If that takes too long, it returns nil.
// Otherwise it returns the function that ends their turn, which may be called more than once.
func (q *callQueue) enter(ctx context.Context, caller string, calls int64) (leave func()) {
	ctx, cancel := context.WithTimeout(ctx, queueTimeout)
	defer cancel()
	own := q.addRequests(caller, 1)
	if own.running.Acquire(ctx, calls) != nil {
		q.addRequests(caller, -1)
		return nil
	}
	leaveOwn := func() {
		own.running.Release(calls)
		q.addRequests(caller, -1)
	}
	if q.total.Acquire(ctx, calls) != nil {
		leaveOwn()
		return nil
	}
	return sync.OnceFunc(func() {
		q.total.Release(calls)
		leaveOwn()
	})
}

// addRequests keeps a caller's queue for as long as it has requests.
func (q *callQueue) addRequests(caller string, change int) *callerQueue {
	q.mu.Lock()
	defer q.mu.Unlock()
	own := q.callers[caller]
	if own == nil {
		own = &callerQueue{running: semaphore.NewWeighted(maxCallerRunningCalls)}
		q.callers[caller] = own
	}
	if own.requests += change; own.requests == 0 {
		delete(q.callers, caller)
	}
	return own
}
