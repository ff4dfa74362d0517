package consent

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

// LimitError says that an agent has made all the requests that it may for now.
type LimitError struct {
	Limit      int
	RetryAfter time.Duration // until a slot is free
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("the agent has made its %d requests of the hour", e.Limit)
}

// ledger is a document of [store.Ledgers]: one agent's slots, oldest first. Every slot is taken by a
// conditional write of this one document, which makes the limit exact without a transaction.
type ledger struct {
	Slots []slot `json:"slots"`
}

// slot reserves an id and a time for a request, which is then created if it is absent. A twin or a retry
// finds the slot by its fingerprint, and so creates the very same request.
type slot struct {
	Fingerprint string    `json:"fingerprint"`
	RequestID   string    `json:"requestId"`
	TakenAt     time.Time `json:"takenAt"`
}

// release frees the slots whose window has passed, and reports whether there were any.
func (l *ledger) release(now time.Time) bool {
	before := len(l.Slots)
	l.Slots = slices.DeleteFunc(l.Slots, func(s slot) bool { return !now.Before(s.TakenAt.Add(LimitWindow)) })
	return len(l.Slots) < before
}

// reserve returns the agent's slot for a fingerprint, taking one if need be, or a [*LimitError].
func (s *Service) reserve(ctx context.Context, agentID, fingerprint string) (reserved slot, err error) {
	// Not for correctness: one server's callers take turns instead of making each other's writes fail.
	turn, _ := s.turns.LoadOrStore(agentID, new(sync.Mutex))
	turn.(*sync.Mutex).Lock()
	defer turn.(*sync.Mutex).Unlock()

	// An agent's id may hold characters that a key may not.
	key := store.Key{ID: digest(agentID)}
	_, err = store.Update(ctx, s.store, store.Ledgers, key, func(l *ledger, _ bool) error {
		now := s.now()
		l.release(now)
		if i := slices.IndexFunc(l.Slots, func(s slot) bool { return s.Fingerprint == fingerprint }); i >= 0 {
			reserved = l.Slots[i]
			return store.ErrUnchanged
		}
		// There are more slots than the limit after it has been lowered.
		if excess := len(l.Slots) - s.limit; excess >= 0 {
			return &LimitError{Limit: s.limit, RetryAfter: l.Slots[excess].TakenAt.Add(LimitWindow).Sub(now)}
		}
		reserved = slot{Fingerprint: fingerprint, RequestID: uuid.NewString(), TakenAt: now}
		l.Slots = append(l.Slots, reserved)
		// Servers' clocks differ.
		slices.SortStableFunc(l.Slots, func(a, b slot) int { return a.TakenAt.Compare(b.TakenAt) })
		return nil
	})
	return reserved, err
}

func (s *Service) purgeLedgers(ctx context.Context) error {
	for doc, err := range s.store.Scan(ctx, store.Ledgers) {
		if err != nil {
			return err
		}
		_, err := store.Update(ctx, s.store, store.Ledgers, doc.Key, func(l *ledger, _ bool) error {
			if !l.release(s.now()) {
				return store.ErrUnchanged
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
