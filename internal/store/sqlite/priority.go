package sqlite

import (
	"context"
	"time"

	"github.com/gofrs/flock"
)

const (
	smallWrite = 20  // documents; somebody may be waiting for a write of no more
	yieldEvery = 100 // documents of a bulk write, between looks for a small one
	// longestYield lets a bulk write advance under an endless run of small ones.
	longestYield = 250 * time.Millisecond
)

// priority lets small writes go before bulk ones, of any process: SQLite has no queue for its lock. It is
// the path of an empty file, on which each small write holds a shared lock. Where that file cannot be
// locked, or the path is empty, writes are as safe as before and only lose their order.
type priority string

// request asks bulk writes to make way, until done is called.
func (p priority) request() (done func()) {
	lock := flock.New(string(p))
	// A bulk write holds the lock for an instant when it looks. One that is suspended just then is not waited for.
	ctx, cancel := context.WithTimeout(context.Background(), longestYield)
	defer cancel()
	_, _ = lock.TryRLockContext(ctx, time.Millisecond)
	return func() { _ = lock.Close() }
}

// requested reports whether a small write is waiting or under way.
func (p priority) requested() bool {
	lock := flock.New(string(p))
	defer lock.Close()
	free, err := lock.TryLock()
	return !free && err == nil
}

// yield waits for the small writes to finish.
func (p priority) yield(ctx context.Context) {
	for deadline := time.Now().Add(longestYield); p.requested() && time.Now().Before(deadline) && ctx.Err() == nil; {
		time.Sleep(2 * time.Millisecond)
	}
}
