package record

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strings"
	"time"
)

type writer struct{ bytes []byte }

// reader trusts its input, which only a writer makes.
type reader struct {
	rest   string
	spare  []string        // room for lists of words, which are many and short
	joined strings.Builder // holds the texts that are put together again
}

func (w *writer) number(n int64) { w.bytes = binary.AppendUvarint(w.bytes, uint64(n)) }

func (r *reader) number() int64 {
	if first := r.rest[0]; first < 0x80 { // as most are
		r.rest = r.rest[1:]
		return int64(first)
	}
	n, size := binary.Uvarint([]byte(r.rest[:min(len(r.rest), binary.MaxVarintLen64)]))
	r.rest = r.rest[size:]
	return int64(n)
}

func (w *writer) length(n int) { w.number(int64(n)) }

// list reads a length and makes room for that many values.
func list[T any](r *reader) []T {
	if n := r.number(); n > 0 {
		return make([]T, n)
	}
	return nil
}

func (w *writer) flag(set bool) {
	if set {
		w.number(1)
	} else {
		w.number(0)
	}
}

func (r *reader) flag() bool { return r.number() == 1 }

// fraction reverses the bytes, which makes round numbers short.
func (w *writer) fraction(f float64) { w.number(int64(bits.ReverseBytes64(math.Float64bits(f)))) }

func (r *reader) fraction() float64 {
	return math.Float64frombits(bits.ReverseBytes64(uint64(r.number())))
}

func (w *writer) text(text string) {
	w.length(len(text))
	w.bytes = append(w.bytes, text...)
}

func (r *reader) text() string {
	n := r.number()
	text := r.rest[:n]
	r.rest = r.rest[n:]
	return text
}

func (w *writer) texts(texts []string) {
	w.length(len(texts))
	for _, text := range texts {
		w.text(text)
	}
}

func (r *reader) texts() []string {
	texts := list[string](r)
	for i := range texts {
		texts[i] = r.text()
	}
	return texts
}

func (w *writer) time(t time.Time) {
	if t.IsZero() {
		w.number(0)
		return
	}
	w.number(1 + int64(t.Nanosecond()))
	w.number(t.Unix())
}

func (r *reader) time() time.Time {
	nanoseconds := r.number() - 1
	if nanoseconds < 0 {
		return time.Time{}
	}
	return time.Unix(r.number(), nanoseconds).UTC()
}
