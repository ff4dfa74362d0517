package query

import (
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// readWish lets "ideally" or "is a plus" turn the conditions beside it into wishes.
func (r *reader) readWish(words, rest []vocabulary.Word, meaning sense) {
	after := r.Text[words[len(words)-1].End:]
	endsClause := len(rest) == 0 || rest[0].Gap >= vocabulary.Comma && (words[0].Gap.Joins() || after[0] == ')')
	opensClause := (r.pending.newClause || r.previous == nil) && !endsClause && rest[0].Gap.Joins()
	switch r.pending.wished = opensClause || meaning.role == wish && !endsClause || strings.HasPrefix(after, ":"); {
	case r.pending.wished:
	case r.run == len(r.Conditions) && r.pending.newClause: // "Go developers, senior preferred"
		r.Ignored = append(r.Ignored, r.Text[r.clauseStart:words[len(words)-1].End])
	case r.run < len(r.Conditions) && r.last().Need == Excluded: // "without PHP is a plus" must remove nobody
		r.Ignored = append(r.Ignored, r.Text[r.last().Start:words[len(words)-1].End])
		r.Conditions, r.run, r.listed = r.Conditions[:len(r.Conditions)-1], len(r.Conditions)-1, 1
	default:
		for i := r.run; i < len(r.Conditions); i++ {
			r.Conditions[i].Need = Preferred
		}
	}
}

// readNeeded reads the "required" of "ideally Kafka, Go required", "Django not required" and "no Django required".
func (r *reader) readNeeded(word vocabulary.Word) {
	for i := r.run; i < len(r.Conditions) && (word.Gap.Joins() || r.pending.negated); i++ {
		if c := &r.Conditions[i]; c.Need == Excluded || r.pending.negated {
			c.Need = Preferred
		} else {
			c.Need = Required
		}
	}
	r.pending = pending{interrupted: true}
}

// needOf says how much the next condition is wanted. A wish holds for the rest of a list of like things.
func (r *reader) needOf(next *Condition, gap vocabulary.Gap) Need {
	last, skill := r.last(), vocabulary.SkillWithKey(next.Options[0].Key)
	inList := r.wishing && r.followsItsLike(next) && last.Need == Preferred && gap != vocabulary.Stop && (!r.pending.interrupted || !r.pending.newClause)
	r.wishing = r.pending.wished || inList
	switch {
	case r.pending.negated:
		return Excluded
	case r.wishing:
		return Preferred
	// A job title says little beside a technology, and "for our web shop" is not asked of anyone.
	case next.Kind() == Word, skill != nil && (skill.Kind == vocabulary.Title || r.inBackground && !skill.IsTool()):
		return Unsure
	}
	return Required
}

// decideUnsure chooses the subject of a search that has no sure one.
func (r *reader) decideUnsure(hasSkill bool) {
	isSubject := func(c *Condition) bool { return c.Kind().IsSubject() }
	hasSubject := hasSkill && r.AboutPeople || len(r.where(Required, isSubject)) > 0
	if !hasSubject && len(r.where(Unsure, isSubject)) == 0 {
		r.Conditions, r.generics = append(r.Conditions, r.generics...), nil
	}
	for _, c := range r.generics {
		r.Ignored = append(r.Ignored, c.Label())
	}
	if hasSubject {
		return
	}
	workedOn := func(c *Condition) bool {
		return slices.ContainsFunc(c.Options, func(o Option) bool { return r.corpus.InRepositories(o.Key) })
	}
	isSkill := func(c *Condition) bool { return c.Kind() == Skill }
	isMeant := func(c *Condition) bool { return !c.Incidental }
	inNames := func(c *Condition) bool { return r.corpus.InNames(c.Options[0].Typed) }
	chosen, need := r.where(Unsure, isSubject), Required
	// Bare words that may be a name are all required. Otherwise any one of the likeliest will do.
	mayBeName := !r.AboutPeople && !r.isProse && len(r.where(Unsure, isSkill)) == 0 &&
		(len(r.where(Unsure, workedOn)) < len(chosen) || len(r.where(Unsure, inNames)) == len(chosen))
	for _, likely := range []func(*Condition) bool{func(c *Condition) bool { return isMeant(c) && workedOn(c) }, isSkill, isMeant, workedOn, isSubject} {
		if found := r.where(Unsure, likely); len(found) > 0 && !mayBeName {
			if chosen = found; len(found) > 1 {
				need = OneOf
			}
			break
		}
	}
	for _, c := range chosen {
		c.Need = need
	}
}

// where returns the conditions with a need that pass a test.
func (r *reader) where(need Need, passes func(*Condition) bool) (found []*Condition) {
	for i := range r.Conditions {
		if c := &r.Conditions[i]; c.Need == need && passes(c) {
			found = append(found, c)
		}
	}
	return found
}
