package sqlite

import (
	"context"
	"fmt"
	"time"
)

// scrubDelay lets one emptying of the write-ahead log serve a run of erasures.
const scrubDelay = time.Second

// scrubSoon finishes an erasure: secure_delete zeroes the text in the file, but older copies of its page
// stay in the write-ahead log until that is emptied.
func (s *Store) scrubSoon() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.scrub == nil {
		s.scrub = time.AfterFunc(scrubDelay, func() {
			if s.cancelScrub() && s.emptyLog() {
				s.scrubSoon()
			}
		})
	}
}

func (s *Store) cancelScrub() (wasDue bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.scrub == nil {
		return false
	}
	s.scrub.Stop()
	s.scrub = nil
	return true
}

// emptyLog reports whether a reader was in the way. It hardly waits for one, as writers wait meanwhile:
// a backup may read for minutes. Any other failure will meet the next write too, and is reported there.
func (s *Store) emptyLog() (blocked bool) {
	if s.file.check() != nil {
		return false
	}
	ctx := context.Background()
	// This copies most of a long log while writers go on.
	_, _ = s.readers.ExecContext(ctx, `PRAGMA wal_checkpoint(PASSIVE)`)
	conn, err := s.writer.Conn(ctx)
	if err != nil {
		return false
	}
	defer conn.Close()
	waitUpTo := func(d time.Duration) {
		_, _ = conn.ExecContext(ctx, fmt.Sprintf(`PRAGMA busy_timeout = %d`, d.Milliseconds()))
	}
	waitUpTo(50 * time.Millisecond)
	defer waitUpTo(lockWait)
	// A server's writes come in bursts, and it has better uses for the memory in between.
	defer func() { _, _ = conn.ExecContext(ctx, `PRAGMA shrink_memory`) }()
	var pages, moved int
	err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &pages, &moved)
	return blocked || isBusy(err)
}
