package directory

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/store"
)

// Listed yields the public view of everybody who is listed. Take a [Mark] first, to follow on with changes.
func (d *Directory) Listed(ctx context.Context) iter.Seq2[profile.Public, error] {
	return func(yield func(profile.Public, error) bool) {
		v := d.view(ctx)
		for chunk := range v.chunks() {
			for _, doc := range chunk.held {
				if public, listed := v.public(doc); listed && !yield(public, nil) {
					return
				}
			}
			v.do(func() error { return d.index(ctx, chunk.foreign) })
		}
		if v.err != nil {
			yield(profile.Public{}, v.err)
		}
	}
}

func (v *view) public(stored *profile.Document) (profile.Public, bool) {
	if doc := v.withChoices(stored); doc != nil {
		return doc.Public()
	}
	return profile.Public{}, false
}

// Mark is a position in the directory's changes.
type Mark struct {
	profiles, owners store.Mark
}

// Mark returns the present position.
func (d *Directory) Mark(ctx context.Context) (mark Mark, err error) {
	if mark.profiles, err = d.store.Mark(ctx, store.Profiles); err != nil {
		return Mark{}, err
	}
	mark.owners, err = d.store.Mark(ctx, store.Owners)
	return mark, err
}

// Changes returns one bounded page of the logins whose public view may have changed since the mark, and
// whether another is ready. It does not show what other programs have deleted.
func (d *Directory) Changes(ctx context.Context, since Mark) (changes []profile.Change, next Mark, more bool, err error) {
	profiles, err := d.store.Changes(ctx, store.Profiles, since.profiles)
	if err != nil {
		return nil, since, false, err
	}
	owners, err := d.store.Changes(ctx, store.Owners, since.owners)
	if err != nil {
		return nil, since, false, err
	}

	v := d.view(ctx)
	v.profiles.learn(profiles.Documents...)
	v.owners.learn(owners.Documents...)
	people := v.touched()
	v.load(people)
	var unindexed []Owner
	for _, person := range people {
		change, holder := profile.Change{Login: person.Login}, v.holder(person.Login)
		if public, listed := v.public(holder); listed {
			change = profile.Change{Login: public.Login, Profile: &public}
		}
		changes = append(changes, change)
		if holder != nil && foreign(v.profiles.get(person.Login)) {
			unindexed = append(unindexed, OwnerOf(holder))
		}
	}
	if v.do(func() error { return d.index(ctx, unindexed) }); v.err != nil {
		return nil, since, false, v.err
	}
	return changes, Mark{profiles.Next, owners.Next}, profiles.More || owners.More, nil
}

// touched returns the logins that the profiles and owners' records read so far have a bearing on.
func (v *view) touched() []Owner {
	logins := slices.Collect(maps.Keys(v.profiles.rows))
	var ids []string
	for key, r := range v.owners.rows {
		if login, ok := loginOfKey(key); ok {
			logins = append(logins, login)
		} else {
			logins, ids = append(logins, r.value.Logins...), append(ids, key)
		}
	}
	v.identities.load(ids...)
	for _, key := range ids {
		if known := v.identities.get(key); known != nil {
			logins = append(logins, known.logins()...)
		}
	}
	slices.Sort(logins)
	var people []Owner
	for _, login := range slices.Compact(logins) {
		people = append(people, Owner{Login: login})
	}
	return people
}
