package query

import (
	"slices"

	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// A sentence holds many words that no table knows, and most of them are not asked for. Where one stands tells which are.

// doubt says when a condition is left out, provided that the query asks for a skill besides.
type doubt uint8

const (
	required          doubt = iota
	asideUnlessShared       // in a sentence, unless people have it together with that skill
	asideInProse            // in a sentence, but not in a list of keywords
	asideRegardless
)

// footing is what the words so far say about the next one.
type footing uint8

const (
	unannounced  footing = iota
	background           // the searcher's own circumstances: "our billing engine", "for a meetup"
	mayBeSubject         // "with scraping", but also "with spare time"
	isSubject            // "who work on scraping", "who wrote a debugger"
)

// nounPhrase is the run of words that is being read.
type nounPhrase struct {
	footing footing
	doubted map[int]doubt // by condition, the doubt that remains if it ends in a person: "a raft expert"
}

// hints are the words after which a subject is possible, but no more than that.
var hints = []string{"with", "for", "on", "into", "do", "does", "doing"}

// followPhrase lets a phrase of the grammar open, continue or end the noun phrase.
func (r *reader) followPhrase(words []vocabulary.Word, meaning sense) {
	r.followSpeaker(words[0], meaning)
	next := nounPhrase{}
	switch meaning.role {
	case both, either, generic, broad, workMode:
		return
	case person, expert, occupation:
		for i, remaining := range r.phrase.doubted {
			if i < len(r.Conditions) {
				r.Conditions[i].doubt = remaining
			}
		}
		if len(words) > 1 && vocabulary.IsStopWord(words[len(words)-1].Text) {
			next.footing = isSubject // "contributors to raft"
			if r.last() != nil && words[len(words)-1].Text == "to" {
				r.isProse, next.footing = true, mayBeSubject // "Rust contributors to invite"
			}
		}
	case quality:
		if r.phrase.footing == background {
			return
		}
	case within, residence, elsewhere, negation:
		if before, _ := grammar.Longest(r.previous); before.role == expert || before.role == person {
			next.footing = mayBeSubject // "experts in scraping", but not "get in touch"
		}
	case article:
		r.isProse, next.footing = true, background
		// "Who maintains a debugger" is asked of people, unlike "we maintain a shop" and "to talk about a podcast".
		if r.phrase.footing == isSubject && !r.speaksOfSearcher && r.previous[0].Text != "about" {
			next.footing = isSubject
		}
	case possessive:
		r.isProse, next.footing = true, background
	case expertise, making:
		r.isProse, next.footing = true, isSubject
	case employer:
		r.isProse = true
		r.doubtEmployer()
	default:
		r.isProse = true
		if r.phrase.footing == background && meaning.role == filler && !vocabulary.IsStopWord(words[0].Text) {
			next.footing = background
		}
	}
	if len(words) == 1 && slices.Contains(hints, words[0].Text) && (meaning.role != expertise || !r.followsWork()) {
		next.footing = mayBeSubject
	}
	r.phrase = next
}

// followsWork recognises "who work on" and "worked with".
func (r *reader) followsWork() bool {
	return len(r.previous) == 1 && slices.Contains([]string{"work", "works", "worked", "working"}, r.previous[0].Text)
}

// followSpeaker notes whom the clause is about.
func (r *reader) followSpeaker(word vocabulary.Word, meaning sense) {
	switch {
	case word.Text == "i" || word.Text == "we" || meaning.role == possessive:
		r.speaksOfSearcher = true
	case word.Text == "who" || meaning.role == person || meaning.role == expert:
		r.speaksOfSearcher = false
	}
}

// doubtEmployer sets aside the name that stands before "is hiring".
func (r *reader) doubtEmployer() {
	for i := range r.Conditions {
		if c := &r.Conditions[i]; c.Kind() == Word && !r.AboutPeople {
			c.doubt = asideRegardless
		}
	}
}

// addUnlisted adds words that no table knows, with the doubt that they deserve.
func (r *reader) addUnlisted(words []vocabulary.Word, descriptive bool, options ...Option) {
	footing := r.footingOf(words[0])
	// An everyday word must be the subject of someone's work to pass for one on a mere hint.
	everyday, workedOn := isEveryday(words...), r.corpus.InRepositories(options[0].Key)
	r.add(words, options...)
	onHint := required
	if everyday {
		onHint = asideUnlessShared
	}
	c := r.last()
	switch {
	case descriptive || footing == background:
		c.doubt = asideRegardless
	case footing == unannounced && (everyday || !workedOn), footing == mayBeSubject && everyday && !workedOn:
		c.doubt = asideInProse
	case footing == mayBeSubject:
		c.doubt = onHint
		return
	default:
		return
	}
	if !descriptive && (workedOn || !everyday) {
		if r.phrase.doubted == nil {
			r.phrase.doubted = map[int]doubt{}
		}
		r.phrase.doubted[len(r.Conditions)-1] = onHint
	}
	if r.phrase.footing != background {
		r.phrase.footing = unannounced
	}
}

func (r *reader) footingOf(word vocabulary.Word) footing {
	last := r.last()
	followsSubject := last != nil && last.Kind().IsSubject() && last.doubt <= asideUnlessShared && !r.lead.interrupted
	switch {
	case followsSubject && (r.lead.alternative || word.Gap == vocabulary.Slash):
		return isSubject
	case followsSubject && r.lead.continued:
		return mayBeSubject // "our Django and htmx site"
	case followsSubject && word.Gap == vocabulary.Stop && !isEveryday(word):
		return mayBeSubject // "Rust (tokio)"
	case r.phrase.footing != unannounced:
		return r.phrase.footing
	case word.Gap.Joins() && (followsSubject && last.End == r.previous[len(r.previous)-1].End || r.isCapitalised(word)):
		return mayBeSubject // "Python scraping", "who like Rocket"
	}
	return unannounced
}

// dropAsides ignores what only colours the sentence. "Meticulous backend developers who can untangle Rust" asks for Rust developers.
func (r *reader) dropAsides(language bool) {
	var skills []Option
	for _, c := range r.Conditions {
		if r.isSkill(c) {
			skills = append(skills, c.Options...)
		}
	}
	if len(skills) == 0 && (!language || !r.AboutPeople) {
		return
	}
	r.Conditions = slices.DeleteFunc(r.Conditions, func(c Condition) bool {
		onlyWords := !slices.ContainsFunc(c.Options, func(o Option) bool { return o.Kind != Word })
		isTitle := r.namesTool && len(c.Options) == 1
		if c.Excluded || !onlyWords && !isTitle || !r.isAside(c, skills) {
			return false
		}
		r.Ignored = append(r.Ignored, c.Label())
		return true
	})
}

// isSkill reports whether a condition surely asks for something that people work on.
func (r *reader) isSkill(c Condition) bool {
	kind := c.Kind()
	return !c.Excluded && (kind == Skill || kind == Repository || kind == Word && c.doubt == required && r.corpus.InRepositories(c.Options[0].Key))
}

func (r *reader) isAside(c Condition, skills []Option) bool {
	if c.doubt != asideUnlessShared || !r.isProse {
		return c.doubt == asideRegardless || c.doubt == asideInProse && r.isProse
	}
	key := c.Options[0].Key
	enough := min(phraseMinimum, (r.corpus.Count(key)+1)/2)
	return len(skills) > 0 && len(c.Options) == 1 &&
		!slices.ContainsFunc(skills, func(skill Option) bool { return skill.Kind == Repository || r.corpus.Share(skill.Key, key, enough) })
}
