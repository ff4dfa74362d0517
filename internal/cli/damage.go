package cli

import (
	"fmt"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

// warnOfDamage names each damaged document, with what follows from it.
func warnOfDamage(con console, documents ...store.Damaged) {
	for _, damaged := range documents {
		fmt.Fprintf(con.err, "devglobe: warning: %s\n", describeDamage(damaged))
	}
}

func describeDamage(damaged store.Damaged) string {
	switch damaged.Collection {
	case store.Owners:
		return fmt.Sprintf("the owner's record %q is damaged; that person stays hidden until they sign in and choose again", damaged.Key)
	case store.Profiles, store.Displaced:
		return fmt.Sprintf("the profile %q is damaged, and is neither listed nor exported; import or sync it again", damaged.Key)
	default:
		return fmt.Sprintf("the document %q in %s is damaged, and counts as missing", damaged.Key, damaged.Collection)
	}
}
