package gocode

import (
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/devglobe-mcp/devglobe/gen/internal/model"
	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

var (
	initialisms = strings.Fields("AI API CPU CSS CSV DNS HTML HTTP HTTPS ID IP JSON MCP MIME SHA SQL SSH TCP TLS TTL UI URI URL UTC UUID XML YAML")

	wordPattern = regexp.MustCompile(`\p{Lu}+[^\P{L}\p{Lu}]*\p{Nd}*|[^\P{L}\p{Lu}]+\p{Nd}*|\p{Nd}+`)

	// These symbols are all that tells C from C++, or +1 from -1.
	symbolWords = strings.NewReplacer("+", " plus ", "#", " sharp ", "*", " star ", "<", " less ", ">", " greater ", "=", " equal ", "!", " not ")
)

// camel joins the words of text as Go does: "profile_url" and "profileUrl" give "ProfileURL".
func camel(text string) string {
	if rest, ok := strings.CutPrefix(text, "-"); ok {
		text = "minus " + rest
	}
	isShouted := text == strings.ToUpper(text)
	var name strings.Builder
	for _, word := range wordPattern.FindAllString(symbolWords.Replace(text), -1) {
		upper := strings.ToUpper(word)
		switch stem, isPlural := strings.CutSuffix(upper, "S"); {
		case slices.Contains(initialisms, upper):
			word = upper
		case isPlural && slices.Contains(initialisms, stem):
			word = stem + "s"
		case isShouted:
			word = strings.ToLower(word)
		}
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		name.WriteString(string(letters))
	}
	return name.String()
}

// exported is camel for a name that stands alone, and so must start with a capital.
func exported(text string) string {
	name := camel(text)
	if !IsExported(name) {
		return "X" + name
	}
	return name
}

// IsExported reports whether name is an exported Go identifier.
func IsExported(name string) bool { return token.IsIdentifier(name) && token.IsExported(name) }

func override(name, otherwise string) string {
	if IsExported(name) {
		return name
	}
	return otherwise
}

// Claim is something that wants a Go name.
type Claim struct {
	Pos    source.Pos
	What   string        // Such as `the property "id"`.
	Remedy string        // The key that gives it another name.
	Owners []*model.Item // The definition that it stands in, or those that use its shared type.
}

// IsWaived reports whether the generator may settle a collision with a number.
func (c Claim) IsWaived() bool {
	return slices.ContainsFunc(c.Owners, func(owner *model.Item) bool { return owner.Waives(NameRule) })
}

// Collision is two claims to one name. The second got a number after it.
type Collision struct {
	Name          string
	First, Second Claim
}

// A namespace is the package, a struct's fields or an interface's methods.
type namespace struct {
	claims     map[string]Claim
	collisions *[]Collision
}

func (n namespace) claim(name string, c Claim) string {
	if first, taken := n.claims[name]; taken {
		*n.collisions = append(*n.collisions, Collision{name, first, c})
	}
	return n.claimQuietly(name, c)
}

func (n namespace) claimQuietly(name string, c Claim) string {
	free := name
	for number := 2; n.has(free); number++ {
		free = name + strconv.Itoa(number)
	}
	n.claims[free] = c
	return free
}

func (n namespace) has(name string) bool {
	_, taken := n.claims[name]
	return taken
}
