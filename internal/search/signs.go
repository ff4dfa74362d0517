package search

import (
	"math"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// origin is the part of a profile that evidence comes from.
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
	label     string            // the topic or the language that shows it
	impliedBy *vocabulary.Skill // nil for a direct sign
}

// How surely each sign shows what a repository is about.
const (
	wholeName   = 1.0
	partOfName  = 0.6 // "flask-login" is not Flask itself
	wholeOwner  = 0.5
	partOfOwner = 0.3
	writtenIn   = 0.5
	onlyTopic   = 0.6 // each further topic takes some of it
	described   = 0.15

	partOfTopic   = 0.6 // of what the whole topic shows
	implied       = 0.4 // of what the skill that implies it shows
	otherLanguage = 0.3 // of a sign for a language that the repository is not written in
	dilution      = 0.5
	toolDil       = 2
)

// signsIn lists what a repository is about. The list lasts until the next call.
func (a *analyser) signsIn(repo *profile.Repository) []sign {
	a.signs = a.signs[:0]
	owner, name, _ := strings.Cut(repo.FullName, "/")
	a.addLabel(a.label(name), sign{certainty: wholeName, origin: fromRepository}, partOfName)
	if !repo.Owned {
		a.addLabel(a.owner(owner), sign{certainty: wholeOwner, origin: fromRepository}, partOfOwner)
	}
	certainty := onlyTopic / math.Pow(a.breadth(repo), dilution)
	for _, topic := range repo.Topics {
		a.addLabel(a.topic(topic), sign{certainty: certainty, origin: fromTopic, label: topic}, certainty*partOfTopic)
	}
	a.addMentions(repo.Description, sign{certainty: described, origin: fromDescription})
	if repo.Language == "" {
		return a.signs
	}
	language := a.language(repo.Language).skill
	for i := range a.signs {
		if s := &a.signs[i]; s.is(vocabulary.Language) && s.term != language.term {
			s.certainty *= otherLanguage
		}
	}
	a.addSign(sign{subject: language, certainty: writtenIn, origin: fromRepository})
	return a.signs
}

// breadth counts a repository's topics. A technology counts for more: what lists many of them is built with them, or
// works with all, and is about none.
func (a *analyser) breadth(repo *profile.Repository) float64 {
	breadth := 0.0
	for _, topic := range repo.Topics {
		if a.topic(topic).whole.is(vocabulary.Technology) {
			breadth += toolDil
		} else {
			breadth++
		}
	}
	return breadth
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
	a.signs = append(a.signs, s)
	if s.skill == nil {
		return
	}
	s.impliedBy, s.certainty = s.skill, s.certainty*implied
	for _, skill := range s.impliedBy.Implies {
		s.subject = subject{term(skillField, skill.Key), skill}
		a.signs = append(a.signs, s)
	}
}
