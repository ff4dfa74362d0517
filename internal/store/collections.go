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
	// Owners hold what developers chose, tombstones, and who gave up a login, keyed by GitHub id or login.
	Owners Collection = "owners"
	// Identities say which logins a GitHub id has had, keyed by that id.
	Identities Collection = "identities"
	// Displaced holds the profiles of people who have no known login, keyed by GitHub id.
	Displaced Collection = "displaced"
	// Ledgers hold each agent's requests of the last hour, keyed by a hash of the agent's id.
	Ledgers Collection = "ledgers"
	// Syncs say when each unfinished sync began, keyed by a hash of its sources.
	Syncs Collection = "syncs"
	// Leases say which replica does a job that must be done once, keyed by the job's name.
	Leases Collection = "leases"
	// SignIns hold each person's sessions and sign-in links, keyed by GitHub id or login.
	SignIns Collection = "sign-ins"
	// Secrets are generated once, and keyed by name.
	Secrets Collection = "secrets"
)

// Collections lists every collection, for copying a whole store.
var Collections = []Collection{
	Profiles,
	Requests,
	History,
	Owners,
	Identities,
	Displaced,
	Ledgers,
	Syncs,
	Leases,
	SignIns,
	Secrets,
}
