package store

// Damaged names a stored document that cannot be read. The key may be a login, so it is not for logs.
type Damaged struct {
	Collection Collection
	Key        string
}

// Contents says what a pass over a whole store found.
type Contents struct {
	Documents map[Collection]int // that can be read
	Damaged   []Damaged
}

// Add counts a document.
func (c *Contents) Add(collection Collection, doc Document) {
	if doc.Damaged {
		c.Damaged = append(c.Damaged, Damaged{Collection: collection, Key: doc.Key.ID})
		return
	}
	if c.Documents == nil {
		c.Documents = make(map[Collection]int)
	}
	c.Documents[collection]++
}

// unreadableOwner stands in a copy for a damaged document of [Owners], whose absence would list somebody.
const unreadableOwner = `{"unreadable":true}`
