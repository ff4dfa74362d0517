package serve

import (
	"fmt"
	"net/http"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestCallerAddress(t *testing.T) {
	trusted := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
	for _, c := range []struct {
		peer      string
		forwarded []string
		want      string
	}{
		{"192.0.2.1:5", []string{"198.51.100.1"}, "192.0.2.1"},
		{"10.0.0.1:5", nil, "10.0.0.1"},
		{"10.0.0.1:5", []string{"198.51.100.1"}, "198.51.100.1"},
		{"10.0.0.1:5", []string{"203.0.113.9, 198.51.100.1:4711", "10.0.0.2"}, "198.51.100.1"},
		{"10.0.0.1:5", []string{"198.51.100.1, nonsense"}, "10.0.0.1"},
		{"[::ffff:10.0.0.1]:5", []string{"2001:db8::1:2"}, "2001:db8::/64"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": c.forwarded}}
		if got := callerAddress(r, trusted); got != c.want {
			t.Errorf("%s with %q is %s, want %s", c.peer, c.forwarded, got, c.want)
		}
	}
}

func TestRateLimiterTellsATrueWait(t *testing.T) {
	limiter, now := newRateLimiter(6), time.Now()
	for range 6 {
		if wait := limiter.take("a", now); wait != 0 {
			t.Fatalf("refused within the allowance, for %s", wait)
		}
	}
	wait := limiter.take("a", now)
	if wait.Round(time.Second) != 10*time.Second || limiter.take("a", now) != wait {
		t.Fatalf("the wait is %s, or grows with refused calls", wait)
	}
	if limiter.take("b", now) != 0 || limiter.take("a", now.Add(wait+time.Millisecond)) != 0 {
		t.Error("another caller, or this one after the wait, was refused")
	}
}

func TestRateLimiterRemembersBoundedlyManyCallers(t *testing.T) {
	limiter, now := newRateLimiter(1), time.Now()
	for i := range maxTrackedCallers + 100 {
		limiter.take(fmt.Sprint(i), now)
	}
	if got := limiter.callers.Len(); got != maxTrackedCallers {
		t.Errorf("it remembers %d callers", got)
	}
}

func TestCallsInFlightAreCapped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, hold := newServer(t, Config{CallsPerMinute: NoLimit}), make(chan struct{})
		server.Handle("/slow", Route{Handler: http.HandlerFunc(func(http.ResponseWriter, *http.Request) { <-hold })})
		var held sync.WaitGroup
		for range maxInFlight {
			held.Go(func() {
				if got := send(server, http.MethodGet, "/slow", ""); got.Code != http.StatusOK {
					t.Error(got.Code)
				}
			})
		}
		synctest.Wait()
		if got := send(server, http.MethodGet, "/slow", ""); got.Code != http.StatusServiceUnavailable {
			t.Errorf("one call too many: %d", got.Code)
		}
		close(hold)
		held.Wait()
		if got := send(server, http.MethodGet, "/slow", ""); got.Code != http.StatusOK {
			t.Errorf("after the others finished: %d", got.Code)
		}
	})
}
