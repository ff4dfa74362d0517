package cosmos

import (
	"bytes"
	"encoding/json"
)

// keepUnknown returns the updated value, plus whatever the stored one holds beyond the part of it that
// was known to the writer. So a field that the writer dropped goes, and one that it never saw stays.
func keepUnknown(stored, known, updated json.RawMessage) json.RawMessage {
	if stored != nil && bytes.Equal(known, updated) {
		return stored
	}
	storedFields, updatedFields := as[object](stored), as[object](updated)
	if storedFields != nil && updatedFields != nil {
		knownFields := as[object](known)
		for name, value := range updatedFields {
			storedFields[name] = keepUnknown(storedFields[name], knownFields[name], value)
		}
		for name := range knownFields {
			if updatedFields[name] == nil {
				delete(storedFields, name)
			}
		}
		return encode(storedFields)
	}
	storedEntries, entries := as[[]object](stored), as[[]object](updated)
	if len(storedEntries) == 0 || len(entries) == 0 {
		return updated
	}
	// An entry is matched by the field that names it: a repository, a language or a tool.
	namedBy := "id"
	for _, field := range []string{"name", "fullName"} {
		if entries[0][field] != nil {
			namedBy = field
		}
	}
	storedByName, knownByName := byName(storedEntries, namedBy), byName(as[[]object](known), namedBy)
	kept := make([]json.RawMessage, len(entries))
	for i, entry := range entries {
		name := entry.text(namedBy)
		kept[i] = keepUnknown(storedByName[name], knownByName[name], encode(entry))
	}
	return encode(kept)
}

func byName(entries []object, field string) map[string]json.RawMessage {
	named := make(map[string]json.RawMessage, len(entries))
	for _, entry := range entries {
		named[entry.text(field)] = encode(entry)
	}
	delete(named, "")
	return named
}
