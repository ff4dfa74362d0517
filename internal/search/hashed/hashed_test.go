package hashed

import (
	"math/rand/v2"
	"testing"
)

func TestAgreesWithGosMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var m Map[uint64, int]
	want := map[uint64]int{}
	for step := range 50_000 {
		key := random.Uint64N(3000) << (16 * random.IntN(4))
		got, found := m.Get(key)
		if value, known := want[key]; got != value || found != known || m.Len() != len(want) {
			t.Fatalf("step %d: key %d gives %d, %t among %d; want %d, %t among %d", step, key, got, found, m.Len(), value, known, len(want))
		}
		m.Set(key, step)
		want[key] = step
		if step%20_000 == 0 {
			m.Clear()
			clear(want)
		}
	}
}
