package sqlite

import (
	"errors"
	"net/url"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

// formatOne returns a store of 500 profiles that has the first format's number, and lacks a table.
func formatOne(t *testing.T) (path string) {
	path = newPath(t)
	filledStore(t, path)
	execute(t, path, `PRAGMA user_version = 1; DROP TABLE leases`)
	return path
}

func formatOf(t *testing.T, path string) int {
	db, err := connect(path, 1, lockWait, url.Values{})
	must(t, err)
	format, err := readFormat(t.Context(), db)
	must(t, errors.Join(err, db.Close()))
	return format
}

func TestManyUpgradeAStoreAtOnce(t *testing.T) {
	path := formatOne(t)
	var wg sync.WaitGroup
	for _, doc := range documents(4, "x") {
		wg.Go(func() {
			s, err := Open(t.Context(), path)
			if err == nil {
				err = errors.Join(s.Create(t.Context(), store.Leases, doc), s.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if n, err := count(t, mustOpen(t, path)); n != 500 || err != nil || formatOf(t, path) != store.Format {
		t.Errorf("got %d profiles in format %d, %v", n, formatOf(t, path), err)
	}
}

func TestAStoreThatAnEarlierReleaseHasOpenIsBackedUpButNotUpgraded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path, backup := formatOne(t), newPath(t)
		earlier, err := connect(path, 1, lockWait, url.Values{})
		must(t, err)
		defer earlier.Close()
		_, err = readFormat(t.Context(), earlier)
		must(t, err)

		_, err = Open(t.Context(), path)
		wantError(t, err, "stop the earlier release")
		_, err = Backup(t.Context(), path, backup)
		if must(t, err); formatOf(t, path) != 1 || formatOf(t, backup) != 1 {
			t.Errorf("the store has format %d, and its backup %d", formatOf(t, path), formatOf(t, backup))
		}
	})
}
