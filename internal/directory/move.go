package directory

import (
	"cmp"
	"maps"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

// settle saves a record that has an id under its login, and moves whoever that takes: the person, from
// their former login, and anybody else who was holding this one. A move has two halves, leave and arrive,
// between which the person is parked whole, so an interrupted move loses nothing.
func (v *view) settle(in profile.Document) outcome {
	person := OwnerOf(&in)
	v.makeRoom(person)
	// A program that does not follow renames leaves a person under several logins.
	for _, login := range v.identity(person.GitHubID).logins() {
		if doc := v.holder(login); doc != nil && doc.GitHubID == person.GitHubID && !sameLogin(login, in.Login) {
			v.leave(doc)
		}
	}
	known, holder := v.identity(person.GitHubID), v.holder(in.Login)
	v.bind(person)
	v.identities.stage(idKey(person.GitHubID), known.at(in.Login))
	// Only somebody who has had a login can be parked, and asking costs a read.
	if len(known.Former) > 0 || known.Login != "" && holder == nil {
		holder = v.arrive(person, holder)
	}
	return v.update(holder, in)
}

// makeRoom displaces anybody else from the person's login.
func (v *view) makeRoom(person Owner) {
	if holder := v.holder(person.Login); holder != nil && holder.GitHubID != 0 && holder.GitHubID != person.GitHubID {
		v.leave(holder)
	}
	// An interrupted move leaves a document behind, none of whose fields may pass to the next holder.
	if key := profile.LoginKey(person.Login); v.holder(key) == nil && v.profiles.get(key) != nil {
		v.profiles.remove(key)
	}
}

// bind gives the person what was chosen under their login while it had no id, or the login itself again.
func (v *view) bind(person Owner) {
	record := v.owners.get(loginKey(person.Login))
	if !record.about(person.GitHubID) {
		return
	}
	if record.Settings.AIProfile != nil {
		bound := ownerRecord{GitHubID: person.GitHubID}
		if own := v.owners.get(idKey(person.GitHubID)); own != nil {
			bound = *own
		}
		if !bound.removed() {
			bound.Settings = bound.Settings.MergeSettings(record.Settings)
			bound.Confirmed = bound.Confirmed || record.Confirmed
			v.owners.put(idKey(person.GitHubID), &bound)
		}
	}
	v.owners.put(loginKey(person.Login), &ownerRecord{GitHubID: person.GitHubID})
}

// leave takes a person, and all that is theirs, away from their login.
func (v *view) leave(doc *profile.Document) {
	person, login := OwnerOf(doc), profile.LoginKey(doc.Login)
	v.bind(person)
	v.signRequests(person)

	var snapshots []fields
	history := v.belongingsAt(store.History, login, person.GitHubID, true)
	for _, entry := range history {
		if snapshot := decodeJSON[fields](entry.Body); snapshot != nil {
			snapshots = append(snapshots, *snapshot)
		}
	}
	v.park(parked{Profile: *doc, History: snapshots, Origin: v.profiles.originOf(login)})
	v.deleteAll(store.History, history)

	v.owners.put(loginKey(login), &ownerRecord{GitHubID: person.GitHubID, LeftAt: v.now})
	v.profiles.remove(login)
}

// park keeps what is a person's until they are seen under a login again. It adds to what is parked already.
func (v *view) park(waiting parked) {
	person := OwnerOf(&waiting.Profile)
	key := idKey(person.GitHubID)
	if earlier := v.displaced.get(key); earlier != nil {
		waiting = parked{
			Profile: *v.merge(&earlier.Profile, &waiting.Profile),
			History: slices.Concat(earlier.History, waiting.History),
			Origin:  cmp.Or(waiting.Origin, earlier.Origin),
		}
	}
	byDay := make(map[string]fields)
	for _, snapshot := range waiting.History {
		byDay[snapshot.text("day")] = snapshot
	}
	waiting.Profile.Displaced, waiting.History = true, nil
	for _, day := range slices.Sorted(maps.Keys(byDay)) {
		waiting.History = append(waiting.History, byDay[day])
	}
	v.identities.put(key, v.identity(person.GitHubID).including(person.Login).at(""))
	v.displaced.put(key, &waiting)
}

// arrive puts what is parked of a person, if anything is, under their new login. It returns their profile,
// joined with the one that is there already, which may be nil. The next flush unparks them.
func (v *view) arrive(person Owner, there *profile.Document) *profile.Document {
	waiting := v.displaced.get(idKey(person.GitHubID))
	if waiting == nil {
		return there
	}
	login := profile.LoginKey(person.Login)
	var history []store.Document
	for _, snapshot := range waiting.History {
		key := store.Key{Partition: login, ID: login + ":" + snapshot.text("day")}
		snapshot.set("id", key.ID)
		snapshot.set("login", login)
		snapshot.set("githubId", person.GitHubID)
		history = append(history, store.Document{Key: key, Body: v.encode(snapshot)})
	}
	v.do(func() error { return v.store.PutMany(v.ctx, store.History, history) })
	v.arrivals = append(v.arrivals, person)
	v.profiles.setOrigin(login, waiting.Origin)
	if there == nil {
		return &waiting.Profile
	}
	return v.merge(&waiting.Profile, there)
}

// signRequests writes the person's id into the requests that only their login ties to them.
func (v *view) signRequests(person Owner) {
	for _, doc := range v.belongingsAt(store.Requests, profile.LoginKey(person.Login), 0, true) {
		if request := decodeJSON[fields](doc.Body); request != nil {
			request.set("githubId", person.GitHubID)
			doc.Body = v.encode(request)
			v.do(func() error { return v.store.Replace(v.ctx, store.Requests, doc) })
		}
	}
}
