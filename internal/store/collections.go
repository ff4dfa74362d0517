package store

// Collection is a kind of document. Its name is part of the stored format.
type Collection string

// The collections. One more line here is all that either store needs for a new one. The first three hold
// documents in the shapes that the Node server wrote.
var (
	// Profiles are keyed by lower-case login, without a partition.
	Profiles = newCollection("profiles")
	// Requests are partitioned by the lower-case login that they were made with, and keyed by their id.
	Requests = newCollection("requests")
	// History is partitioned by lower-case login, and keyed by "<login>:<day>".
	History = newCollection("history")
	// Owners hold what developers chose, tombstones, and who gave up a login, keyed by GitHub id or login.
	Owners = newCollection("owners")
	// Identities say which logins a GitHub id has had, keyed by that id.
	Identities = newCollection("identities")
	// Displaced holds the profiles of people who have no known login, keyed by GitHub id.
	Displaced = newCollection("displaced")
	// Ledgers hold each agent's requests of the last hour, keyed by a hash of the agent's id.
	Ledgers = newCollection("ledgers")
	// Sent points from agents to their requests. It is partitioned by a hash of the agent's id, and keyed by the request's.
	Sent = newCollection("sent")
	// Subscriptions hold each person's e-mail address, outbox and feed, keyed by GitHub id or login.
	Subscriptions = newCollection("subscriptions")
	// Confirmations count the messages to each address that nobody has confirmed, keyed by a hash of it.
	Confirmations = newCollection("confirmations")
	// Syncs say when each unfinished sync began, keyed by a hash of its sources.
	Syncs = newCollection("syncs")
	// Refreshes say how each owner's latest refresh went, keyed by GitHub id or login.
	Refreshes = newCollection("refreshes")
	// Leases say which replica does a job that must be done once, keyed by the job's name.
	Leases = newCollection("leases")
	// SignIns hold each person's sessions and sign-in links, keyed by GitHub id or login.
	SignIns = newCollection("sign-ins")
	// AgentKeys has one document, with the hashes of the agents' tokens.
	AgentKeys = newCollection("agent-keys")
	// Grants hold the OAuth sign-ins made with each key, keyed by its hash.
	Grants = newCollection("grants")
	// Secrets are generated once, and keyed by name.
	Secrets = newCollection("secrets")
)

// Collections lists every collection, in the order above.
var Collections []Collection

func newCollection(name string) Collection {
	Collections = append(Collections, Collection(name))
	return Collection(name)
}

// holdingPeople are the collections that are empty in a store which has only been opened.
var holdingPeople = []Collection{Profiles, Owners, Displaced, Requests, History}
