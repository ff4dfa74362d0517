package query

import "github.com/devglobe-mcp/devglobe/internal/search/vocabulary"

// readIntent reads what people must be open to.
func (r *reader) readIntent(words []vocabulary.Word, meaning sense) {
	willing := r.pending.willing || r.continuesList() && r.last().Kind() == Opportunity // "open to mentoring or speaking"
	switch {
	case meaning.role == available:
		r.AboutPeople = true
		r.add(words, Option{Kind: Available, Label: "available"})
	case meaning.role == workMode:
		r.add(words, options(WorkMode, meaning.values)...)
		r.pending.willing = willing // "open to remote contract work"
	case meaning.role == hireable || willing:
		r.addOpportunity(words, meaning.values)
	case meaning.role == occupation:
		r.AboutPeople = true
		inBio := r.wordOption(words)
		inBio.Kind, inBio.Label = Skill, meaning.values[0]
		r.add(words, append(options(Opportunity, meaning.values), inBio)...)
	default:
		r.pending.interrupted = true // "who work on compilers"
	}
}

func (r *reader) addOpportunity(words []vocabulary.Word, types []string) {
	r.AboutPeople = true
	r.add(words, options(Opportunity, types)...)
}

func options(kind Kind, values []string) []Option {
	all := make([]Option, len(values))
	for i, value := range values {
		all[i] = Option{Kind: kind, Key: value, Label: value}
	}
	return all
}
