package sqlite

import (
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

// The two stores share nothing but the files, as two processes do.
func TestASmallWriteOvertakesABulkOne(t *testing.T) {
	path := newPath(t)
	importer, server := mustOpen(t, path), mustOpen(t, path)
	docs := documents(50*yieldEvery, "x")
	var small sync.WaitGroup
	err := importer.write(t.Context(), store.Profiles, docs, func(doc store.Document) string {
		if doc.Key == docs[0].Key { // the bulk write has the lock
			small.Go(func() {
				if err := server.Create(t.Context(), store.Owners, doc); err != nil {
					t.Error(err)
				}
			})
			for deadline := time.Now().Add(5 * time.Second); !importer.priority.requested() && time.Now().Before(deadline); {
				time.Sleep(time.Millisecond)
			}
		}
		return create
	})
	small.Wait()
	must(t, err)

	versionOf := func(c store.Collection, key store.Key) int {
		doc, err := server.Get(t.Context(), c, key)
		must(t, err)
		version, err := strconv.Atoi(string(doc.Version))
		must(t, err)
		return version
	}
	if choice, last := versionOf(store.Owners, docs[0].Key), versionOf(store.Profiles, docs[len(docs)-1].Key); choice > last {
		t.Errorf("the small write has version %d, after the bulk write's last, %d", choice, last)
	}
	if n, err := count(t, server); n != len(docs) || err != nil {
		t.Errorf("got %d profiles, %v", n, err)
	}
}
