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
	r.lead.wished = len(r.Conditions) == 0 || meaning.role == wish && !endsClause || strings.HasPrefix(after, ":")
	for i := r.run; i < len(r.Conditions) && !r.lead.wished; i++ {
		if r.Conditions[i].Need != Excluded {
			r.Conditions[i].Need = Preferred
		}
	}
}

// readNeeded reads the "required" of "ideally Kafka, Go required", "Django not required" and "no Django required".
func (r *reader) readNeeded(word vocabulary.Word) {
	for i := r.run; i < len(r.Conditions) && (word.Gap.Joins() || r.lead.negated); i++ {
		if c := &r.Conditions[i]; c.Need == Excluded || r.lead.negated {
			c.Need = Preferred
		} else {
			c.Need = Required
		}
	}
	r.lead = lead{interrupted: true}
}

// needOf says how much the next condition is wanted. A wish holds for the rest of a list of like things.
func (r *reader) needOf(next *Condition, gap vocabulary.Gap) Need {
	last := r.last()
	inList := r.wishing && r.followsItsLike(next) && last.Need == Preferred && gap != vocabulary.Stop && (!r.lead.interrupted || !r.lead.newClause)
	r.wishing = r.lead.wished || inList
	switch {
	case r.lead.negated:
		return Excluded
	case r.wishing:
		return Preferred
	case next.Kind() == Word:
		return Unsure
	}
	return Required
}

// decideUnsure settles what is searched for when nothing is sure: an unsure word removes nobody, but a search needs a subject.
func (r *reader) decideUnsure(hasSkill bool) {
	has := func(need Need, test func(Condition) bool) bool {
		return slices.ContainsFunc(r.Conditions, func(c Condition) bool { return c.Need == need && test(c) })
	}
	isSubject := func(c Condition) bool { return c.Kind().IsSubject() }
	isSettled := hasSkill && r.AboutPeople || has(Required, isSubject)
	for _, c := range r.generics {
		if isSettled || has(Unsure, isSubject) {
			r.Ignored = append(r.Ignored, c.Label())
		} else {
			r.Conditions = append(r.Conditions, c)
		}
	}
	if isSettled {
		return
	}
	isSkill := func(c Condition) bool { return c.Kind() == Skill }
	workedOn := func(c Condition) bool {
		return slices.ContainsFunc(c.Options, func(o Option) bool { return r.corpus.InRepositories(o.Key) })
	}
	mayBeName := !r.AboutPeople && !r.isProse && !has(Unsure, isSkill) &&
		(has(Unsure, func(c Condition) bool { return !workedOn(c) }) || !has(Unsure, func(c Condition) bool { return !r.corpus.InNames(c.Options[0].Typed) }))
	likeliest := []func(Condition) bool{func(c Condition) bool { return !c.Incidental && workedOn(c) }, isSkill, func(c Condition) bool { return !c.Incidental }, workedOn, isSubject}
	chosen, need := isSubject, Required
	if at := slices.IndexFunc(likeliest, func(test func(Condition) bool) bool { return has(Unsure, test) }); at >= 0 && !mayBeName {
		chosen = likeliest[at]
	}
	var promoted []*Condition
	for i, c := range r.Conditions {
		if c.Need == Unsure && chosen(c) {
			promoted = append(promoted, &r.Conditions[i])
		}
	}
	if len(promoted) > 1 && !mayBeName {
		need = OneOf
	}
	for _, c := range promoted {
		c.Need = need
	}
}
