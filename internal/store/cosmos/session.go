package cosmos

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// session remembers the newest position that this process has seen in each range of a container. A read
// that presents them is answered no older, so a replica reads its own writes. The SDK leaves that to us.
type session struct {
	mu     sync.Mutex
	tokens map[string]string // by range, each "<range>:<version>#<position>[#…]"
}

func (s *session) observe(header string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tokens == nil {
		s.tokens = make(map[string]string)
	}
	for token := range strings.SplitSeq(header, ",") {
		if keyRange, _, ok := strings.Cut(token, ":"); ok && slices.Compare(position(token), position(s.tokens[keyRange])) > 0 {
			s.tokens[keyRange] = token
		}
	}
}

// token is nil until a position has been seen.
func (s *session) token() *string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.tokens) == 0 {
		return nil
	}
	return new(strings.Join(slices.Sorted(maps.Values(s.tokens)), ","))
}

func position(token string) (numbers []int64) {
	_, rest, _ := strings.Cut(token, ":")
	for part := range strings.SplitSeq(rest, "#") {
		if n, err := strconv.ParseInt(part, 10, 64); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}
