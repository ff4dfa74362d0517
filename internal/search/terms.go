package search

import (
	"hash/maphash"
	"strconv"

	"github.com/devglobe-mcp/devglobe/internal/place"
	"github.com/devglobe-mcp/devglobe/internal/profile"
	"github.com/devglobe-mcp/devglobe/internal/search/postings"
	"github.com/devglobe-mcp/devglobe/internal/search/vocabulary"
)

// field is the part of a profile that a term stands in.
type field uint8

const (
	skillField field = iota
	loginField
	fullNameField
	nameField // a word of the name or the login
	languageField
	repositoryField
	ownerField // of a repository that the person has a part in
	placeField
	countryField
	locationField // a word of the location
	availableField

	// The fields from here on are preferences, which expire.
	opportunityField
	workModeField
	roleField
)

// The tiers of evidence, strongest first.
const (
	exactLogin    postings.Tier = iota
	exactName                   // the whole name
	leadsNamesake               // owns or leads a famous repository of that very name
	leadsPopular                // owns or leads a popular repository about it
	leads                       // owns or leads any matching repository
	contributes                 // contributes regularly to one
	touched                     // has contributed to one
	mentions                    // says so in the bio or a description; also the tier of terms that only filter
	inName                      // it is a word of the name

	topLanguage   = contributes
	otherLanguage = touched
)

// The seed is random, so nobody can write a profile whose terms collide with another's.
var termSeed = maphash.MakeSeed()

// term hashes a key, and keeps the field in the lowest four bits.
func term(f field, key string) postings.Term {
	return postings.Term(maphash.String(termSeed, key)<<4 | uint64(f))
}

func fieldOf(t postings.Term) field { return field(t & 0xf) }

func expires(t postings.Term) bool { return fieldOf(t) >= opportunityField }

func loginTerm(login string) postings.Term { return term(loginField, profile.LoginKey(login)) }

func placeTerm(key place.Key) postings.Term {
	return term(placeField, strconv.FormatUint(uint64(key), 36))
}

// languageKey gives the spellings of one language, such as "VimL" and "Vim script", one key.
func languageKey(name string) string {
	if official, ok := vocabulary.LanguageName(name); ok {
		name = official
	}
	return vocabulary.KeyOf(name)
}
