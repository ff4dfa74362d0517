package search

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/devglobe-mcp/devglobe/internal/search/query"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

func (p *plan) mustClauses() ([]*clause, error) {
	return p.listClauses(query.Required, func(q *Query) *[]string { return &q.Must })
}

func (p *plan) preferClauses() ([]*clause, error) {
	return p.listClauses(query.Preferred, func(q *Query) *[]string { return &q.Prefer })
}

func (p *plan) excludeClauses() ([]*clause, error) {
	return p.listClauses(query.Excluded, func(q *Query) *[]string { return &q.Exclude })
}

// listClauses makes a clause of each entry of a list of skills.
func (p *plan) listClauses(need query.Need, list func(*Query) *[]string) (clauses []*clause, err error) {
	for _, entry := range *list(&p.query) {
		options := p.alternatives(entry)
		if len(options) == 0 {
			return nil, fmt.Errorf(`%q names no skill: each entry of must, prefer and exclude is one such as "Rust" or "Go or Rust"`, entry)
		}
		c := p.clause(query.Condition{Options: options, Need: need})
		if strings.Contains(entry, " and ") && !p.isHeld(c) {
			p.note("%q was taken for one skill. Give each skill as an entry of its own.", entry)
		}
		if need == query.Required && len(options) > 1 && strings.Contains(entry, ",") && !strings.Contains(strings.ToLower(entry), " or ") {
			p.note("%q asks for any one of them. To require all, give each as an entry of its own.", entry)
		}
		c.name = nameOf(c)
		c.drop = func(l *relaxedQuery) {
			entries := list(&l.Query)
			*entries = slices.DeleteFunc(slices.Clone(*entries), func(other string) bool { return other == entry })
		}
		clauses = append(clauses, c)
	}
	return clauses, nil
}

// narrowExclusions keeps "TypeScript, not JavaScript" from leaving out everybody, as the one implies the other.
func (p *plan) narrowExclusions() {
	clauses := slices.Concat(p.sentence, p.filters)
	var implied []*vocabulary.Skill
	for _, c := range clauses {
		for _, option := range c.Options {
			if skill := vocabulary.SkillWithKey(option.Key); skill != nil && c.Need == query.Required {
				implied = append(implied, skill.Implies...)
			}
		}
	}
	for _, c := range clauses {
		if c.Need != query.Excluded {
			continue
		}
		for _, option := range c.Options {
			if skill := vocabulary.SkillWithKey(option.Key); option.Kind == query.Skill && slices.Contains(implied, skill) {
				c.directOnly = append(c.directOnly, term(skillField, skill.Key))
				p.note("A required skill implies %s, so only direct evidence of it leaves someone out.", skill.Label)
			}
		}
	}
}

var (
	betweenAlternatives = regexp.MustCompile(`(?i),? or |[,|]`)
	version             = regexp.MustCompile(` ?v?\d[\d.]*[+x]?$`) // of "Python 3" and "C++17", which profiles do not tell
)

// alternatives reads an entry such as "Go, Rust or Zig". No word of it is taken for grammar or for a place.
func (p *plan) alternatives(entry string) (options []query.Option) {
	for _, text := range betweenAlternatives.Split(entry, -1) {
		parts := []string{text}
		if _, skill := vocabulary.Key(vocabulary.Split(nil, text)); skill == nil && !(corpus{p.view}).InRepositories(vocabulary.KeyOf(text)) {
			parts = strings.Split(text, "/") // "C/C++", but not "CI/CD"
		}
		for _, part := range parts {
			if option := p.skillOption(strings.TrimSpace(part)); option.Key != "" {
				options = append(options, option)
			}
		}
	}
	return options
}

func (p *plan) skillOption(text string) query.Option {
	words := vocabulary.Split(nil, text)
	key, skill := vocabulary.Key(words)
	meant := version.ReplaceAllString(text, "")
	if skill == nil && len(words) == 1 && (corpus{p.view}).Count(key) == 0 {
		meant = query.NearestSkill(words[0], corpus{p.view})
	}
	if otherKey, other := vocabulary.Key(vocabulary.Split(nil, meant)); other != nil && meant != text && (skill == nil || skill == other) {
		key, skill = otherKey, other
		p.reading.Corrections = append(p.reading.Corrections, query.Correction{Typed: text, Read: meant})
	}
	if skill != nil {
		text = skill.Label
	}
	return query.Option{Kind: query.Skill, Key: key, Label: text}
}

// languageClauses requires any of the languages of the filter, which may also hold a typo or a technology.
func (p *plan) languageClauses() ([]*clause, error) {
	text := p.query.Language
	whole := query.Option{Kind: query.Language, Key: languageKey(text), Label: text}
	if name, ok := vocabulary.LanguageName(text); ok {
		whole.Label = name
		return p.anyOf(whole), nil
	}
	if p.view.count(term(languageField, whole.Key)) > 0 {
		return p.anyOf(whole), nil
	}
	reading, err := query.Read(text, false, corpus{p.view})
	var options []query.Option
	for _, condition := range reading.Conditions {
		options = append(options, condition.Options...)
		if condition.Need == query.Excluded || slices.ContainsFunc(options, func(o query.Option) bool { return o.Kind != query.Skill }) {
			options = nil
			break
		}
	}
	if err != nil || len(options) == 0 {
		p.note("%q is not a known programming language.", text)
		return p.anyOf(whole), nil
	}
	p.reading.Corrections = append(p.reading.Corrections, reading.Corrections...)
	for i, option := range options {
		if name, ok := vocabulary.LanguageName(option.Label); ok {
			options[i] = query.Option{Kind: query.Language, Key: languageKey(name), Label: name}
		} else {
			p.note("%s is not a language on GitHub, so it was matched as a skill.", option.Label)
		}
	}
	return p.anyOf(options...), nil
}
