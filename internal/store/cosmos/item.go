package cosmos

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

// object is a JSON object whose fields we may not know.
type object map[string]json.RawMessage

func (o object) text(field string) string { return as[string](o[field]) }

// with returns a copy in which the field has that value, or is absent for nil.
func (o object) with(field string, value json.RawMessage) object {
	o = maps.Clone(o)
	if o[field] = value; value == nil {
		delete(o, field)
	}
	return o
}

// encode is for values that were decoded from JSON or are made of strings, which cannot fail.
func encode(value any) json.RawMessage {
	encoded, _ := json.Marshal(value)
	return encoded
}

// as returns the zero value for JSON of another shape.
func as[T any](value json.RawMessage) (decoded T) {
	if json.Unmarshal(value, &decoded) != nil {
		var none T
		return none
	}
	return decoded
}

// item is one item of a container. A document is usually one, and can be several: see [copies].
type item struct {
	raw      []byte
	address  address
	etag     string
	modified int64 // in whole seconds
	stamp    stamp
	fields   object // without the service's fields and our stamp
}

const stampField = "devglobe"

// stamp is the one field that we add to an item.
type stamp struct {
	// Revision counts our writes, and Writes names the latest. They tell a writer whose reply was lost
	// whether its write was applied.
	Revision int      `json:"revision"`
	Writes   []string `json:"writes"`
	// Supersedes holds the entity tags of other copies that this item has taken in, which may outlive it briefly.
	Supersedes []string `json:"supersedes,omitempty"`
	// Moving is set while the item waits to move: its partition field cannot change in place.
	Moving *move `json:"moving,omitempty"`
}

type move struct {
	From partition       `json:"from"`
	To   json.RawMessage `json:"to,omitempty"` // the field's true value
}

const rememberedWrites = 32

func (s stamp) next() stamp {
	writes := slices.Concat(s.Writes[max(0, len(s.Writes)+1-rememberedWrites):], []string{rand.Text()[:12]})
	return stamp{Revision: s.Revision + 1, Writes: writes}
}

// includes reports whether the latest write of the other stamp led to this one.
func (s stamp) includes(other stamp) bool {
	return len(other.Writes) == 0 || slices.Contains(s.Writes, other.Writes[len(other.Writes)-1])
}

var errUnreadable = errors.New("an item from Cosmos DB is not a JSON object")

func (c *container) parse(raw []byte) (item, error) {
	it := item{raw: raw}
	if json.Unmarshal(raw, &it.fields) != nil {
		return item{}, errUnreadable
	}
	it.address, it.etag = c.addressOf(it.fields), it.fields.text("_etag")
	it.modified, it.stamp = as[int64](it.fields["_ts"]), as[stamp](it.fields[stampField])
	for _, field := range []string{"_rid", "_self", "_etag", "_ts", "_attachments", stampField} {
		delete(it.fields, field)
	}
	if moving := it.stamp.Moving; moving != nil && moving.From == it.address.partition {
		it.fields = it.fields.with(c.partitionField, moving.To)
	}
	return it, nil
}

func (c *container) addressOf(fields object) address {
	return address{fields.text("id"), partitionOf(fields[c.partitionField])}
}

// copies are the items that hold one document. An id is unique only within its partition, so a person who
// moved has two where profiles are partitioned by location.
type copies []item

// current leaves out the superseded ones, and puts the latest last.
func (all copies) current() copies {
	current := slices.DeleteFunc(slices.Clone(all), func(it item) bool {
		return slices.ContainsFunc(all, func(other item) bool { return slices.Contains(other.stamp.Supersedes, it.etag) })
	})
	slices.SortFunc(current, func(a, b item) int {
		return cmp.Or(cmp.Compare(a.modified, b.modified), cmp.Compare(a.stamp.Revision, b.stamp.Revision), cmp.Compare(a.etag, b.etag))
	})
	return current
}

// version holds the items whole, a line each. A write needs them, for their addresses and the fields that
// it must keep, and reading them again could return an older state than the caller saw.
func (all copies) version() store.Version {
	lines := make([]string, len(all))
	for i, it := range all {
		lines[i] = string(it.raw)
	}
	slices.Sort(lines)
	return store.Version(strings.Join(lines, "\n"))
}

func (c *container) copiesIn(version store.Version) (all copies, err error) {
	for line := range strings.Lines(string(version)) {
		it, err := c.parse([]byte(line))
		if err != nil {
			return nil, store.ErrConflict
		}
		all = append(all, it)
	}
	return all, nil
}
