package history

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

// ledger is the part of everyone's history that a window can reach.
type ledger struct {
	// horizon is the earliest day that is asked about. Of the entries up to it, the newest is kept.
	horizon day
	series  map[owner]series
	// round counts the passes over the listed people.
	round uint32
}

// series is one person's entries, oldest first.
type series struct {
	entries []entry
	// round is the last one that met its person. Deletions leave no trace in the store's changes,
	// so a series whose person was away for a round may have been erased since.
	round uint32
}

// owner is a GitHub id or, while there is none, the hash of a login. A million logins
// collide once in ten million loads, and as strings they would double the ledger.
type owner int64

var loginSeed = maphash.MakeSeed()

func ownerOf(login string, githubID int64) owner {
	if githubID != 0 {
		return owner(githubID)
	}
	return ^owner(maphash.String(loginSeed, profile.LoginKey(login)) >> 1) // negative, unlike any id
}

func newLedger(horizon day) *ledger {
	return &ledger{horizon: horizon, series: map[owner]series{}}
}

// add takes in a stored document, and reports whether it told anything new.
func (l *ledger) add(doc store.Document) bool {
	point, githubID, ok := decodePoint(doc)
	if !ok {
		return false
	}
	who := ownerOf(doc.Key.Partition, githubID)
	s, known := l.series[who]
	if !known {
		s.round = l.round
	}
	e := entryOf(&point)
	if slices.Contains(s.entries, e) {
		return false
	}
	s.entries = l.insert(s.entries, e)
	l.series[who] = s
	return true
}

// insert puts an entry in its place, or in the place of one of the same day.
func (l *ledger) insert(entries []entry, e entry) []entry {
	i, sameDay := slices.BinarySearchFunc(entries, e.day, func(e entry, d day) int { return cmp.Compare(e.day, d) })
	switch {
	case sameDay:
		entries[i] = e
	case i < len(entries) && entries[i].day <= l.horizon: // a newer one stands for the horizon
	case i > 0 && e.day <= l.horizon:
		entries[i-1] = e
	default:
		entries = slices.Concat(entries[:i], []entry{e}, entries[i:]) // without spare capacity, which would add up
	}
	return entries
}

// claim returns the entries of a listed person. If it reports false they must be read
// from the store again, and given to restore.
func (l *ledger) claim(login string, githubID int64) ([]entry, bool) {
	who := ownerOf(login, githubID)
	s, known := l.series[who]
	if known && s.round+1 < l.round {
		return nil, false
	}
	if githubID != 0 {
		// What was stored before the id was known is tied to it now, so that the login's next holder gets none of it.
		unsigned := ownerOf(login, 0)
		if earlier, ok := l.series[unsigned]; ok {
			if earlier.round+1 < l.round {
				return nil, false
			}
			for _, e := range s.entries {
				earlier.entries = l.insert(earlier.entries, e)
			}
			s, known = series{entries: earlier.entries, round: l.round - 1}, true
			delete(l.series, unsigned)
		}
	}
	if known && s.round != l.round {
		s.round = l.round
		l.series[who] = s
	}
	return s.entries, true
}

func (l *ledger) restore(login string, githubID int64, points []Point) []entry {
	s := series{round: l.round}
	for i := range points {
		s.entries = l.insert(s.entries, entryOf(&points[i]))
	}
	delete(l.series, ownerOf(login, 0))
	l.series[ownerOf(login, githubID)] = s
	return s.entries
}

// newestBy returns the newest entry on or before a day, or nil.
func newestBy(entries []entry, d day) *entry {
	for i := len(entries) - 1; i >= 0; i-- {
		if entries[i].day <= d {
			return &entries[i]
		}
	}
	return nil
}
