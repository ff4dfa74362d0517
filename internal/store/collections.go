package store

// Collection is a kind of document. Its name is part of the stored format.
type Collection string

// The collections. The first three hold documents in the shapes that the Node server wrote.
const (
	// Profiles are keyed by lower-case login, without a partition.
	Profiles Collection = "profiles"
	// Requests are partitioned by the lower-case login that they were made with, and keyed by their id.
	Requests Collection = "requests"
	// History is partitioned by lower-case login, and keyed by "<login>:<day>".
	History Collection = "history"
	// Secrets are generated once, and keyed by name.
	Secrets Collection = "secrets"
)

// Collections lists every collection, for copying a whole store.
var Collections = []Collection{
	Profiles,
	Requests,
	History,
	Secrets,
}
