package query

import (
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// reader goes through a sentence once, from left to right.
type reader struct {
	Reading
	corpus Corpus
	lead   lead
	phrase nounPhrase

	terms            int
	speaksOfSearcher bool              // rather than of the people sought
	isProse          bool              // the text is a sentence rather than keywords
	noMeansIn        bool              // the sentence is Portuguese
	namesTool        bool              // a language or a technology is required
	listed           int               // how many of the last conditions form a list with commas
	generics         []Condition       // kept for a sentence that names nothing else
	suspects         []suspect         // of being mistyped
	previous         []vocabulary.Word // the last phrase read
}

// lead is what the words since the last condition say about the next one.
type lead struct {
	words       []vocabulary.Word // those that set the fields below
	place       placeCue
	negated     bool
	alternative bool // after "or"
	continued   bool // after "and" or a comma
	naming      bool
	willing     bool
	interrupted bool // other words stand between the last condition and the next
}

func read(text string, corpus Corpus) *reader {
	r := &reader{Reading: Reading{Text: text}, corpus: corpus}
	words := vocabulary.Split(make([]vocabulary.Word, 0, 12), text)
	if len(words) == 1 && r.isMeantLiterally(words) {
		r.addWord(words[0])
		return r
	}
	for len(words) > 0 && r.terms <= MaxTerms {
		r.readGap(words[0])
		length := r.readPhrase(words)
		r.previous, words = words[:length], words[length:]
	}
	r.dropNegation()
	return r
}

func (r *reader) readGap(word vocabulary.Word) {
	if word.Gap >= vocabulary.Comma {
		r.dropNegation()
		r.phrase = nounPhrase{}
	}
	if word.Gap == vocabulary.Comma {
		r.lead.continued = true
	}
	if before := " " + r.Text[:word.Start]; strings.HasSuffix(before, " -") {
		word.Start--
		r.lead.negated = true
		r.lead.words = append(r.lead.words, word)
	}
}

// readPhrase reads what the words start with, and returns how many it took.
func (r *reader) readPhrase(words []vocabulary.Word) int {
	if length := r.readReference(words); length > 0 {
		return length
	}
	if length := r.readFullName(words); length > 0 {
		return length
	}
	meaning, senseLength := senseAt(words)
	skill, skillLength := vocabulary.SkillAt(words)
	known := max(senseLength, skillLength)
	if length := r.readPlace(words, known); length > 0 {
		return length
	}
	if length := r.phraseLength(words); length > known {
		r.addPhrase(words[:length])
		return length
	}
	switch {
	case r.lead.naming && senseLength == 0:
		r.add(words[:1], Option{Kind: Name, Key: words[0].Text, Label: r.typed(words[:1])})
		r.lead.naming = true
	case skillLength > 0 && skillLength >= senseLength:
		r.add(words[:skillLength], Option{Kind: Skill, Key: skill.Key, Label: skill.Label})
		if skill.Kind == vocabulary.Title {
			r.last().doubt = asideRegardless
		}
		if r.phrase.footing != background {
			r.phrase.footing = unannounced
		}
		r.namesTool = r.namesTool || skill.IsTool() && !r.last().Excluded
		return skillLength
	case senseLength > 0:
		r.readSense(words[:senseLength], meaning)
		return senseLength
	default:
		r.addWord(words[0])
	}
	return 1
}

// readSense lets a phrase of the grammar act on what follows.
func (r *reader) readSense(words []vocabulary.Word, meaning sense) {
	if r.noMeansIn && words[0].Text == "no" || r.typed(words) == "à" { // without its accent, "à" is the English article
		meaning.role = within
	}
	r.followPhrase(words, meaning)
	switch meaning.role {
	case either:
		r.lead.alternative = true
	case both:
		r.lead.continued = true
	case negation:
		r.lead.negated = true
	case elsewhere:
		r.lead.negated, r.lead.place = true, placeCertain
	case within:
		r.lead.place = max(r.lead.place, r.cueOfIn(words[0]))
	case residence:
		r.lead.place = placeCertain
	case expertise:
		r.lead.place, r.lead.interrupted = placeUnlikely, true
	case naming:
		r.lead.naming = true
	case willing:
		r.lead.willing = true
	case seeking:
		if r.lead.willing = r.AboutPeople; !r.lead.willing {
			return
		}
	default:
		r.readContent(words, meaning)
		return
	}
	r.lead.words = append(r.lead.words, words...)
}

// readContent reads a phrase of the grammar that stands for something itself.
func (r *reader) readContent(words []vocabulary.Word, meaning sense) {
	switch meaning.role {
	case person, expert:
		r.AboutPeople = true
		r.noMeansIn = r.noMeansIn || slices.Contains(meaning.values, "Portuguese")
		r.lead.place, r.lead.willing, r.lead.interrupted = placeOpen, false, true
		if !r.lead.negated {
			r.lead.words = nil
		}
	case broad:
		r.AboutPeople = true
		if r.lead.willing && len(meaning.values) > 0 {
			r.addOpportunity(words, meaning.values)
		}
	case quality:
		r.ignore(words)
	case generic:
		r.keepGeneric(words)
	case available, opportunity, occupation, hireable, workMode:
		r.readIntent(words, meaning)
	default:
		r.lead.interrupted = r.lead.interrupted || !vocabulary.IsStopWord(words[0].Text)
	}
}

// ignore reports words that cannot be searched for, with the negation that they end.
func (r *reader) ignore(words []vocabulary.Word) {
	if r.lead.negated {
		words = slices.Concat(r.lead.words, words)
		r.lead = lead{}
	}
	r.Ignored = append(r.Ignored, r.typed(words))
}

// dropNegation reports a negation that nothing followed.
func (r *reader) dropNegation() {
	if r.lead.negated {
		r.ignore(r.previous)
	}
}
