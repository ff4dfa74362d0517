package search

import (
	"math"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// origin is the kind of [part] that evidence comes from.
type origin uint8

const (
	fromBio origin = iota
	fromDescription
	fromLanguages // of the person
	fromTopic
	fromRepository // its name, its owner or its language
)

// sign is one reason to think that a repository or a person is about a subject.
type sign struct {
	subject
	certainty float64 // from 0 to 1
	origin    origin
	part      part
	impliedBy *listedSkill // nil for a direct sign
}

// outranks reports whether a sign is the better one to cite: a direct one, or else the surer.
func (s *sign) outranks(other *sign) bool {
	if isDirect := s.impliedBy == nil; isDirect != (other.impliedBy == nil) {
		return isDirect
	}
	return s.certainty > other.certainty
}

// How surely each sign shows what a repository is about.
const (
	writtenIn   = 0.7
	wholeName   = 0.6
	partOfName  = 0.3 // "flask-login" is not Flask itself
	wholeOwner  = 0.6
	partOfOwner = 0.1
	onlyTopic   = 0.6 // divided by the square root of the number of topics
	described   = 0.15

	partOfTopic   = 0.6 // of what the whole topic shows
	implied       = 0.4 // of what the skill that implies it shows
	otherLanguage = 0.3 // of a sign for a language that the repository is not written in
	foreignTopic  = 0.5 // of a topic that belongs to another language, such as Rails on a repository in Go
)

// findSigns fills a.signs with what a repository is and is about, given the number of its first part.
func (a *analyser) findSigns(repo *profile.Repository, first part) {
	a.signs = a.signs[:0]
	fullName := strings.ToLower(repo.FullName)
	for _, t := range [...]postings.Term{term(repositoryField, fullName), term(ownerField, ownerOf(fullName))} {
		a.addSign(sign{subject: subject{term: t}, certainty: 1, origin: fromRepository, part: first})
	}
	owner, name, _ := strings.Cut(repo.FullName, "/")
	a.addLabel(a.readLabel(name), sign{certainty: wholeName, origin: fromRepository, part: first}, partOfName)
	if !repo.Owned {
		a.addLabel(a.label(owner), sign{certainty: wholeOwner, origin: fromRepository, part: first}, partOfOwner)
	}
	var language subject
	if repo.Language != "" {
		language = a.language(repo.Language).skill
	}
	for i, text := range repo.Topics {
		topic, certainty := a.label(text), onlyTopic/math.Sqrt(float64(len(repo.Topics)))
		if topic.whole.is(vocabulary.Technology) && language.is(vocabulary.Language) && topic.whole.skill.IsForeignTo(language.skill.Skill) {
			certainty *= foreignTopic
		}
		a.addLabel(topic, sign{certainty: certainty, origin: fromTopic, part: first + firstTopicPart + part(i)}, certainty*partOfTopic)
	}
	a.addMentions(repo.Description, sign{certainty: described, origin: fromDescription, part: first + descriptionPart})
	if language.term == 0 {
		return
	}
	for i := range a.signs {
		if s := &a.signs[i]; s.is(vocabulary.Language) && s.term != language.term {
			s.certainty *= otherLanguage
		}
	}
	a.addSign(sign{subject: language, certainty: writtenIn, origin: fromRepository, part: first})
}

// addLabel adds a sign for the label as a whole, and one for each of its parts.
func (a *analyser) addLabel(l label, s sign, ofPart float64) {
	if s.subject = l.whole; s.term != 0 {
		a.addSign(s)
	}
	s.certainty = ofPart
	for _, s.subject = range l.parts {
		a.addSign(s)
	}
}

func (a *analyser) addMentions(text string, s sign) {
	for key := range a.mentions(text) {
		s.subject = subjectOf(key)
		a.addSign(s)
	}
}

// addSign adds a sign, and a weaker one for each skill that it implies.
func (a *analyser) addSign(s sign) {
	if a.evidence.wants(s.term) {
		a.signs = append(a.signs, s)
	}
	if s.skill == nil {
		return
	}
	s.impliedBy, s.certainty = s.skill, s.certainty*implied
	for _, s.subject = range s.impliedBy.implies {
		if a.evidence.wants(s.term) {
			a.signs = append(a.signs, s)
		}
	}
}
