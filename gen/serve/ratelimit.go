package serve

import (
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

// rateLimiter gives each caller a minute's allowance, which refills evenly.
type rateLimiter struct {
	perMinute int

	mu      sync.Mutex
	callers *simplelru.LRU[string, *rate.Limiter]
}

func newRateLimiter(perMinute int) *rateLimiter {
	callers, _ := simplelru.NewLRU[string, *rate.Limiter](maxTrackedCallers, nil) // fails only for a size below 1
	return &rateLimiter{perMinute: perMinute, callers: callers}
}

// take spends one call of the caller's allowance, or returns how long it is until there is one.
func (l *rateLimiter) take(caller string, now time.Time) (wait time.Duration) {
	if l.perMinute < 0 {
		return 0
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	allowance, ok := l.callers.Get(caller)
	if !ok {
		allowance = rate.NewLimiter(rate.Limit(l.perMinute)/60, l.perMinute)
		l.callers.Add(caller, allowance)
	}
	reservation := allowance.ReserveN(now, 1)
	if wait = reservation.DelayFrom(now); wait > 0 {
		reservation.CancelAt(now)
	}
	return wait
}
