package cosmos

import (
	"testing"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

func TestAMarkLeavesAnImportBehind(t *testing.T) {
	imported := time.Unix(1_000_000, 0)
	m := mark{Delivered: map[string]int64{}}
	m.advance(page{serverTime: imported, continuation: "more"}, map[store.Key]copies{{ID: "ada"}: {{etag: "1", modified: imported.Unix()}}})
	m.advance(page{serverTime: imported.Add(time.Hour)}, nil)
	if m.Since > imported.Unix() || len(m.Delivered) != 1 {
		t.Errorf("a slow round skips what was written while it ran, or forgets what it delivered: %+v", m)
	}
	m.advance(page{serverTime: imported.Add(overlap + time.Second)}, nil)
	if m.Since <= imported.Unix() || len(m.Delivered) != 0 {
		t.Errorf("after the overlap the import is still listed or remembered: %+v", m)
	}
}
