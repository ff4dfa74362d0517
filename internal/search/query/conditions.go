package query

import "github.com/devglobe-mcp/devglobe/internal/search/vocabulary"

func (r *reader) condition(words []vocabulary.Word, options ...Option) Condition {
	for i := range options {
		options[i].Typed = vocabulary.Join(words)
	}
	start := words[0].Start
	if len(r.pending.words) > 0 {
		start = r.pending.words[0].Start
	}
	return Condition{Options: options, Need: Unsure, Start: start, End: words[len(words)-1].End}
}

// add makes the options a new condition, or further options of the last one.
func (r *reader) add(words []vocabulary.Word, options ...Option) {
	r.terms++
	next := r.condition(words, options...)
	if next.Need = r.needOf(&next, words[0].Gap); r.pending.negated && r.pending.wished {
		r.ignore(words) // "ideally not PHP" must remove nobody
		return
	}
	continues := next.Kind() == Word && r.followsSubject(words[0])
	announced := continues && !r.last().Incidental || r.pending.place == placeUnlikely || r.isCapitalised(words[0]) && words[0].Gap != vocabulary.Stop
	next.Incidental = r.inBackground || next.Kind() == Skill || r.isProse && isEveryday(words...) && !announced
	if !continues && (!r.pending.continued || r.pending.newClause || r.pending.interrupted) {
		r.run = len(r.Conditions)
	}
	extends := r.extendsLast(&next, words[0].Gap)
	inList := words[0].Gap == vocabulary.Comma && !r.pending.interrupted && r.followsItsLike(&next) && !r.pending.wished && sameSort(r.last(), &next)
	r.LooseOr = r.LooseOr || !extends && r.pending.alternative && !r.pending.interrupted && r.last() != nil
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
	r.pending = pending{}
}

// extendsLast reports whether the next condition is an alternative to the last.
func (r *reader) extendsLast(next *Condition, gap vocabulary.Gap) bool {
	if !r.followsItsLike(next) {
		return false
	}
	last := r.last()
	switch {
	case r.pending.wished:
		return false
	case last.Need == Excluded:
		return r.continuesList() || !r.pending.interrupted && gap == vocabulary.Slash
	case r.pending.alternative:
		return true
	case gap == vocabulary.Slash:
		return last.Kind() != Word && next.Kind() != Word
	}
	// Nobody lives in two places, so "Berlin and Munich" asks for either.
	return next.Kind().IsPlace() && r.pending.continued
}

// continuesList reports whether only "or", "and" or a comma has followed the last condition.
func (r *reader) continuesList() bool {
	return r.last() != nil && !r.pending.interrupted && (r.pending.alternative || r.pending.continued)
}

func (r *reader) followsItsLike(next *Condition) bool {
	last := r.last()
	if last == nil || next.Need == Excluded && last.Need != Excluded {
		return false
	}
	a, b := last.Kind(), next.Kind()
	return a == b || a.IsSubject() && b.IsSubject() || a.IsPlace() && b.IsPlace()
}

// sameSort keeps "Python, Django or Flask" from being a list of three.
func sameSort(a, b *Condition) bool {
	x, y := vocabulary.SkillWithKey(a.Options[0].Key), vocabulary.SkillWithKey(b.Options[0].Key)
	return x == nil || y == nil || x.Kind == y.Kind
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
		if joined.End = condition.End; joined.Need == Unsure {
			joined.Need = condition.Need // a word is meant as surely as its alternative
		}
	}
	r.Conditions, r.run = r.Conditions[:first+1], min(r.run, first)
}
