// Package hashed is a map for keys that are hashes already. Indexing looks up every word of every profile several
// times, and mostly waits for memory: a lookup here reads one place, where Go's map of strings reads three.
package hashed

import (
	"hash/maphash"
	"math/bits"
)

// The seed is random, so nobody can write a text whose key is another's.
var seed = maphash.MakeSeed()

// Key hashes a text. At 64 bits, the text need not be kept.
func Key(text string) uint64 { return maphash.String(seed, text) }

// Map is a hash table with linear probing. The zero value is empty.
type Map[K ~uint64, V any] struct {
	slots []slot[K, V] // a power of two of them, at most half in use
	count int
}

type slot[K ~uint64, V any] struct {
	key   K
	used  bool
	value V
}

// Len is the number of keys.
func (m *Map[K, V]) Len() int { return m.count }

// Get returns the value of a key, and whether it has one.
func (m *Map[K, V]) Get(key K) (value V, found bool) {
	if m.count == 0 {
		return value, false
	}
	s := m.find(key)
	return s.value, s.used
}

// Set gives a key a value.
func (m *Map[K, V]) Set(key K, value V) {
	if 2*m.count >= len(m.slots) {
		m.grow()
	}
	s := m.find(key)
	if !s.used {
		m.count++
	}
	*s = slot[K, V]{key, true, value}
}

// Clear empties the map, and keeps its memory.
func (m *Map[K, V]) Clear() {
	clear(m.slots)
	m.count = 0
}

// find returns the slot that holds a key, or else the free one that would.
func (m *Map[K, V]) find(key K) *slot[K, V] {
	const mixer = 0x9e3779b97f4a7c15 // spreads even keys that are small numbers
	size := uint64(len(m.slots))
	at, _ := bits.Mul64(uint64(key)*mixer, size)
	for m.slots[at].used && m.slots[at].key != key {
		at = (at + 1) & (size - 1)
	}
	return &m.slots[at]
}

func (m *Map[K, V]) grow() {
	old := m.slots
	m.slots = make([]slot[K, V], max(2*len(old), 16))
	for _, s := range old {
		if s.used {
			*m.find(s.key) = s
		}
	}
}
