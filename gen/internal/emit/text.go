package emit

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"github.com/devglobe-mcp/devglobe/gen/internal/source"
)

const commentWidth = 100

// Comment returns text as line comments, ending in a newline. Nothing in the
// text can end the comment, or turn it into a directive.
func Comment(text string) *jen.Statement {
	comment := jen.Null()
	if text = strings.TrimSpace(text); text == "" {
		return comment
	}
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := "//"
		for _, word := range strings.FieldsFunc(paragraph, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }) {
			if line != "//" && len(line)+len(word) >= commentWidth {
				comment.Comment(line).Line()
				line = "//"
			}
			if strings.HasPrefix(word, "+build") { // gofmt would make a build constraint of it.
				word = strconv.Quote(word)
			}
			line += " " + word
		}
		comment.Comment(line).Line()
	}
	return comment
}

// text returns a string literal, raw where that is easier to read.
func text(s string) *jen.Statement {
	isPlain := utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return r == '`' || r != '\n' && !unicode.IsPrint(r) })
	if isPlain && strings.ContainsAny(s, "\n\"") {
		return jen.Id("`" + s + "`")
	}
	return jen.Lit(s)
}

func literal(value *source.Node) *jen.Statement {
	if value.Is(source.String) {
		return text(value.Text)
	}
	return jen.Id(value.Text)
}

// A member is one line of a struct literal.
type member struct {
	name  string
	value jen.Code // Left out if nil.
}

func textMember(name, value string) member {
	if value == "" {
		return member{}
	}
	return member{name, text(value)}
}

// members is a struct literal in the order given; jennifer's Dict would sort it.
func members(list ...member) *jen.Statement {
	var lines []jen.Code
	for _, m := range list {
		if m.value != nil {
			lines = append(lines, jen.Id(m.name).Op(":").Add(m.value))
		}
	}
	return oneEachLine(lines)
}

func oneEachLine(items []jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, items...)
}
