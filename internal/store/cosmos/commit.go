package cosmos

import (
	"context"
	"net/http"
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/store"
)

// commit stores a document in place of the copies that were read. One conditional write of the latest copy
// decides it. Deleting the others, and moving to another partition, come after: if they are cut short,
// readers see the new document all the same, and its next write finishes them.
func (col collection) commit(ctx context.Context, window retryWindow, doc store.Document, before copies) error {
	current := before.current()
	origin, _ := col.copiesIn(doc.Origin) // none in a version from another kind of store
	fields, err := col.compose(doc, slices.Concat(origin.current(), current))
	if err != nil {
		return err
	}
	home := col.addressOf(fields)
	if len(current) == 0 {
		_, err := col.write(ctx, window, doc.Key, item{address: home, fields: fields, stamp: stamp{}.next()})
		return err
	}

	latest := current[len(current)-1]
	others := slices.DeleteFunc(slices.Clone(before), func(it item) bool { return it.address == latest.address })
	written, err := col.write(ctx, window, doc.Key, col.inPlace(latest, fields, others))
	if err != nil {
		return err
	}
	if col.remove(ctx, window, others...) == nil && written.stamp.Moving != nil && written.etag != "" {
		moved := item{address: home, fields: fields, stamp: written.stamp.next()}
		moved.stamp.Supersedes = []string{written.etag}
		if _, err := col.write(ctx, window, doc.Key, moved); err == nil {
			_ = col.remove(ctx, window, written) // if someone has written it since, readers merge the two
		}
	}
	return nil
}

// inPlace returns the next state of an item, at its present address.
func (col collection) inPlace(it item, fields object, superseded copies) item {
	next := item{address: it.address, etag: it.etag, fields: fields.with("id", encode(it.address.id)), stamp: it.stamp.next()}
	for _, other := range superseded {
		next.stamp.Supersedes = append(next.stamp.Supersedes, other.etag)
	}
	if col.addressOf(next.fields) != it.address {
		next.stamp.Moving = &move{From: it.address.partition, To: fields[col.partitionField]}
		next.fields = next.fields.with(col.partitionField, as[object](it.raw)[col.partitionField])
	}
	return next
}

// write creates an item that has no entity tag, and otherwise replaces that state of it. It returns the
// item with its new tag, or with none if it has already been written again.
func (col collection) write(ctx context.Context, window retryWindow, key store.Key, it item) (item, error) {
	body := encode(it.fields.with(stampField, encode(it.stamp)))
	request := creation(body)
	if it.etag != "" {
		request = replacement(body, it.etag)
	}
	reply, inDoubt, err := col.send(ctx, window, it.address, request)
	status := statusOf(err)
	gone := status == http.StatusNotFound && it.etag != ""
	switch {
	case !gone && status != http.StatusConflict && status != http.StatusPreconditionFailed:
		it.etag = string(reply.ETag)
		return it, err
	case inDoubt:
		return col.resolveInDoubt(ctx, window, key, it, gone)
	}
	return item{}, store.ErrConflict
}

// resolveInDoubt finds out who won when a repeated write met a conflict: it may have been with its own first try.
// It reads until it sees either that write, or proof that it was not applied.
func (col collection) resolveInDoubt(ctx context.Context, window retryWindow, key store.Key, tried item, gone bool) (item, error) {
	won := false
	err := col.retryOnConflict(ctx, window, key, func(all copies) error {
		if i := slices.IndexFunc(all, func(it item) bool { return it.stamp.includes(tried.stamp) }); i >= 0 {
			if won, tried.etag = true, ""; all[i].stamp.Revision == tried.stamp.Revision {
				tried.etag = all[i].etag
			}
			return nil
		}
		if gone || slices.ContainsFunc(all, func(it item) bool { return lostTo(tried, it) }) {
			return nil
		}
		return store.ErrConflict // read again
	})
	if err == nil && !won {
		err = store.ErrConflict
	}
	return tried, err
}

// lostTo reports whether a stored item, which does not name the tried write, shows that it was not applied. A
// stale state does not, nor one with so many writes since that it would have forgotten.
func lostTo(tried, stored item) bool {
	since := stored.stamp.Revision - tried.stamp.Revision
	stale := stored.etag == tried.etag || since < -1 && tried.stamp.includes(stored.stamp)
	return stored.address == tried.address && !stale && since < rememberedWrites
}

// remove deletes items, and reports a conflict if any of them has changed.
func (col collection) remove(ctx context.Context, window retryWindow, items ...item) (conflict error) {
	for _, it := range items {
		switch _, _, err := col.send(ctx, window, it.address, deletion(it.etag)); statusOf(err) {
		case http.StatusOK, http.StatusNotFound:
		case http.StatusPreconditionFailed:
			conflict = store.ErrConflict
		default:
			return err
		}
	}
	return conflict
}
