package search

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
)

// ErrBadCursor refuses a cursor that this query did not give out.
var ErrBadCursor = errors.New("the cursor is damaged or belongs to another search: send nextCursor unchanged, " +
	"with the same query and filters, or leave it out to start again")

// cursor names the last result of a page by what orders it. It holds nothing of the index, so it outlasts changes
// and works on every replica.
type cursor struct {
	tier  postings.Tier
	score tenths
	login string
}

// A cursor is the seal, the tier, the score and the login.
const (
	sealSize    = 8
	cursorFixed = 3
)

var cursorEncoding = base64.RawURLEncoding.Strict()

func writeCursor(q *Query, last hit) string {
	body := binary.BigEndian.AppendUint16([]byte{byte(last.tier)}, uint16(last.standing().score))
	body = append(body, profile.LoginKey(last.record().Login())...)
	return cursorEncoding.EncodeToString(append(seal(q, body), body...))
}

// readCursor returns nil for the first page.
func readCursor(q *Query) (*cursor, error) {
	if q.Cursor == "" {
		return nil, nil
	}
	raw, err := cursorEncoding.DecodeString(q.Cursor)
	if err != nil || len(raw) < sealSize+cursorFixed {
		return nil, ErrBadCursor
	}
	body := raw[sealSize:]
	if !bytes.Equal(raw[:sealSize], seal(q, body)) || postings.Tier(body[0]) > inName {
		return nil, ErrBadCursor
	}
	return &cursor{postings.Tier(body[0]), tenths(binary.BigEndian.Uint16(body[1:])), string(body[cursorFixed:])}, nil
}

// seal binds a cursor to its query. It needs no secret: a forged cursor shows only what paging would.
func seal(q *Query, body []byte) []byte {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %t %s",
		q.Text, q.Location, q.Language, q.OpportunityType, q.AvailableForAgents, body))
	return sum[:sealSize]
}

// firstIn is the best entry of a layer that comes after the cursor.
func (c *cursor) firstIn(l *layer) postings.Entry {
	if c == nil {
		return 0
	}
	justAfter := c.login + "\x00"
	return postings.NewEntry(c.tier, l.firstNotAbove(c.score, justAfter))
}
