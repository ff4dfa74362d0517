package sqlite

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

var (
	errDamaged   = fmt.Errorf("%w: its file is damaged; restore it from a backup", store.ErrUnavailable)
	errInUse     = errors.New("another process has it open")
	errNotAStore = errors.New("the file is not a devglobe store, or is damaged")
)

// explain turns SQLite's failures into what an operator can act on.
func explain(err error) error {
	switch resultCode(err) {
	case codes.SQLITE_BUSY, codes.SQLITE_LOCKED:
		return fmt.Errorf("%w: another process has kept its file locked for %s", store.ErrUnavailable, lockWait)
	case codes.SQLITE_FULL:
		return fmt.Errorf("%w: the disk is full", store.ErrUnavailable)
	case codes.SQLITE_IOERR:
		return fmt.Errorf("%w: the disk is full or failing: %w", store.ErrUnavailable, err)
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_PERM:
		return fmt.Errorf("%w: its file and folder must be writable by this user: %w", store.ErrUnavailable, err)
	case codes.SQLITE_CORRUPT:
		return errDamaged
	case codes.SQLITE_NOTADB:
		return errNotAStore
	}
	return err
}

func isBusy(err error) bool { return resultCode(err) == codes.SQLITE_BUSY }

func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff // the upper bits give detail
	}
	return codes.SQLITE_OK
}
