package query

import (
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

func (r *reader) condition(words []vocabulary.Word, options ...Option) Condition {
	for i := range options {
		options[i].Typed = vocabulary.Join(words)
	}
	start := words[0].Start
	if len(r.lead.words) > 0 {
		start = r.lead.words[0].Start
	}
	return Condition{Options: options, Excluded: r.lead.negated, Start: start, End: words[len(words)-1].End}
}

// add makes the options a new condition, or further options of the last one.
func (r *reader) add(words []vocabulary.Word, options ...Option) {
	r.terms++
	next := r.condition(words, options...)
	extends := r.extendsLast(&next, words[0].Gap)
	inList := words[0].Gap == vocabulary.Comma && !r.lead.interrupted && r.followsItsLike(&next)
	r.LooseOr = r.LooseOr || !extends && r.lead.alternative && !r.lead.interrupted && r.last() != nil
	r.Conditions = append(r.Conditions, next)
	switch {
	case extends && words[0].Gap == vocabulary.Slash:
		r.joinLast(2)
	case extends:
		r.joinLast(r.listed + 1)
		r.listed = 1
	case inList:
		r.listed++
	default:
		r.listed = 1
	}
	r.lead = lead{}
}

// extendsLast reports whether the next condition is an alternative to the last.
func (r *reader) extendsLast(next *Condition, gap vocabulary.Gap) bool {
	if !r.followsItsLike(next) {
		return false
	}
	last := r.last()
	switch {
	case last.Excluded:
		return !r.lead.interrupted && (r.lead.alternative || r.lead.continued || gap == vocabulary.Slash)
	case r.lead.alternative:
		return true
	case gap == vocabulary.Slash:
		return last.Kind() != Word && next.Kind() != Word
	}
	// Nobody lives in two places, so "Berlin and Munich" asks for either.
	return next.Kind().IsPlace() && r.lead.continued
}

func (r *reader) followsItsLike(next *Condition) bool {
	last := r.last()
	if last == nil || next.Excluded && !last.Excluded {
		return false
	}
	a, b := last.Kind(), next.Kind()
	return a == b || a.IsSubject() && b.IsSubject() || a.IsPlace() && b.IsPlace()
}

func (r *reader) last() *Condition {
	if len(r.Conditions) == 0 {
		return nil
	}
	return &r.Conditions[len(r.Conditions)-1]
}

// joinLast makes the last few conditions one, as the "or" of "Go, Rust or Zig" does.
func (r *reader) joinLast(count int) {
	first := len(r.Conditions) - count
	joined := &r.Conditions[first]
	for _, condition := range r.Conditions[first+1:] {
		joined.Options = append(joined.Options, condition.Options...)
		joined.End = condition.End
	}
	r.Conditions = r.Conditions[:first+1]
}

// settle decides what depends on the whole sentence.
func (r *reader) settle(language bool) {
	if !slices.ContainsFunc(r.Conditions, func(c Condition) bool { return c.Kind().IsSubject() && !c.Excluded }) {
		r.Conditions = append(r.Conditions, r.generics...)
	}
	r.dropAsides(language)
}
