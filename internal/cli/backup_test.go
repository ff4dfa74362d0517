package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestBackupHoldsTheWholeStore(t *testing.T) {
	db, backup := usedStore(t), filepath.Join(t.TempDir(), "backup.db")
	wantRun(t, 0, "1 requests", "", "backup", "--db", db, backup)
	if diff := cmp.Diff(storeContents(t, openStoreFile(t, db)), storeContents(t, openStoreFile(t, backup))); diff != "" {
		t.Error(diff)
	}
}

func TestBackupOfAMistypedPathCreatesNothing(t *testing.T) {
	folder := t.TempDir()
	wantRun(t, 1, "there is no store", "", "backup", "--db", filepath.Join(folder, "typo.db"), filepath.Join(folder, "backup.db"))
	if files, err := os.ReadDir(folder); err != nil || len(files) > 0 {
		t.Errorf("the folder holds %v, %v", files, err)
	}
}

func TestOnlyTheDBFlagOverrulesCosmos(t *testing.T) {
	db, backup := usedStore(t), filepath.Join(t.TempDir(), "backup.db")
	t.Setenv("DEVGLOBE_DB", db)
	wantRun(t, 0, `"Ada"`, "", "export")
	t.Setenv("COSMOS_KEY", "a key without an endpoint")
	wantRun(t, 1, "the store is in Cosmos DB", "", "backup", backup)
	wantRun(t, 0, `"Ada"`, "", "export", "--db", db)
}
