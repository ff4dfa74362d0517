package cosmos

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

// collection is a store collection: a container, and how the documents lie in it.
type collection struct {
	*container
	layout
}

type layout interface {
	// everything, inPartition and withKeys select items. They may select too many: keyOf decides.
	everything() filter
	inPartition(partition string) filter
	withKeys(keys []store.Key) filter
	// keyColumns are the columns that keyOf needs, besides the id.
	keyColumns() string
	keyOf(fields object) store.Key
	// body reads the current copies of a document, and reports false if they hold none.
	body(current copies) ([]byte, bool)
	// compose returns the fields of the item that stores doc in place of the current copies, if any.
	compose(doc store.Document, current copies) (object, error)
}

var errWrongKey = errors.New("a document is not an object that names the login of its key")

// stateLayout puts any collection in our own container. The body is kept as text, so it comes back exactly.
type stateLayout struct{ name store.Collection }

func (l stateLayout) id(key store.Key) string {
	return fmt.Sprintf("%s-%x", l.name, sha256.Sum256(encode([]string{key.Partition, key.ID})))
}

func (l stateLayout) everything() filter {
	return filter{where: "c.collection = " + string(encode(l.name))}
}

func (l stateLayout) inPartition(partition string) filter {
	return filter{where: l.everything().where + " AND c.part = @argument", argument: partition}
}

func (l stateLayout) withKeys(keys []store.Key) filter {
	f := withIDs(keys, l.id)
	if len(keys) == 1 {
		f.partition = addressByID(l.id(keys[0])).partition
	}
	return f
}

func (stateLayout) keyColumns() string { return "c.part, c.name" }

func (stateLayout) keyOf(fields object) store.Key {
	return store.Key{Partition: fields.text("part"), ID: fields.text("name")}
}

func (stateLayout) body(current copies) ([]byte, bool) {
	return []byte(current[0].fields.text("body")), true
}

func (l stateLayout) compose(doc store.Document, _ copies) (object, error) {
	return object{
		"id": encode(l.id(doc.Key)), "collection": encode(l.name),
		"part": encode(doc.Key.Partition), "name": encode(doc.Key.ID), "body": encode(string(doc.Body)),
	}, nil
}

// recordLayout is for documents that are items as they stand, under their id and a login.
type recordLayout struct {
	loginField   string
	loginIsLower bool
	documentType string // tells ours from others in the container
}

var (
	requestLayout = recordLayout{loginField: "developerLogin"}
	historyLayout = recordLayout{loginField: "login", loginIsLower: true, documentType: "impact-snapshot"}
)

func (l recordLayout) everything() filter {
	if l.documentType == "" {
		return filter{where: fmt.Sprintf("IS_STRING(c.%s)", l.loginField)}
	}
	return filter{where: "c.documentType = " + string(encode(l.documentType))}
}

func (l recordLayout) inPartition(login string) filter {
	if !l.loginIsLower {
		return withLogins(l.loginField, login)
	}
	where := fmt.Sprintf("%s AND c.%s = @argument", l.everything().where, l.loginField)
	return filter{where: where, argument: login, partition: partitionOf(encode(login))}
}

func (l recordLayout) withKeys(keys []store.Key) filter {
	f := withIDs(keys, func(key store.Key) string { return key.ID })
	f.where += " AND " + l.everything().where
	if l.loginIsLower && len(keys) == 1 {
		f.partition = partitionOf(encode(keys[0].Partition))
	}
	return f
}

func (l recordLayout) keyColumns() string { return "c." + l.loginField }

func (l recordLayout) keyOf(fields object) store.Key {
	return store.Key{Partition: strings.ToLower(fields.text(l.loginField)), ID: fields.text("id")}
}

func (recordLayout) body(current copies) ([]byte, bool) {
	return encode(current[len(current)-1].fields), true
}

// compose keeps every stored field that the document lacks: no field of a request or snapshot is ever cleared.
func (l recordLayout) compose(doc store.Document, current copies) (object, error) {
	var fields object
	stored := encode(union(current))
	if json.Unmarshal(keepUnknown(stored, nil, doc.Body), &fields) != nil || fields == nil {
		return nil, errWrongKey
	}
	fields["id"] = encode(doc.Key.ID)
	if l.keyOf(fields) != doc.Key || l.documentType != "" && fields.text("documentType") != l.documentType {
		return nil, errWrongKey
	}
	return fields, nil
}

func union(current copies) object {
	fields := object{}
	for _, it := range current {
		maps.Copy(fields, it.fields)
	}
	return fields
}

func withIDs(keys []store.Key, idOf func(store.Key) string) filter {
	ids := make([]string, len(keys))
	for i, key := range keys {
		ids[i] = idOf(key)
	}
	return filter{where: "ARRAY_CONTAINS(@argument, c.id)", argument: ids}
}

// withLogins ignores case by a pattern, which the service answers from its index. LOWER would read every item.
func withLogins(field string, logins ...string) filter {
	for i, login := range logins {
		logins[i] = regexp.QuoteMeta(login)
	}
	return filter{where: fmt.Sprintf(`REGEXMATCH(c.%s, @argument, "i")`, field), argument: "^(" + strings.Join(logins, "|") + ")$"}
}
