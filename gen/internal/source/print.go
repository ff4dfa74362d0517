package source

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var (
	// Text is left unquoted only where no YAML reader could take it for anything else.
	plainText    = regexp.MustCompile("^[\\pL_$][\\pL\\pN_$ .,;()/'\"`=+?!%-]*$")
	plainWord    = regexp.MustCompile(`^[\pL_$][\pL\pN_$./-]*$`)
	reservedWord = regexp.MustCompile(`^(?i:null|true|false|yes|no|on|off|y|n|_.*\d.*)$`)
)

// YAML returns an object as a YAML document for people to edit.
func (n *Node) YAML() []byte {
	var out strings.Builder
	writeFields(&out, n, "", "")
	return []byte(out.String())
}

func writeFields(out *strings.Builder, object *Node, firstIndent, indent string) {
	for _, field := range object.Fields {
		out.WriteString(firstIndent + quoteUnless(plainWord, field.Key) + ":")
		writeValue(out, field.Value, indent+"  ")
		firstIndent = indent
	}
}

// writeValue continues a line that ends in a colon or a dash.
func writeValue(out *strings.Builder, n *Node, indent string) {
	switch flow, isShort := flowStyle(n); {
	case n.Is(String) && fitsBlock(n.Text):
		body, endsLine := strings.CutSuffix(n.Text, "\n")
		out.WriteString(map[bool]string{true: " |\n", false: " |-\n"}[endsLine])
		for line := range strings.SplitSeq(body, "\n") {
			out.WriteString(strings.TrimRight(indent+line, " ") + "\n")
		}
	case n.Is(String):
		out.WriteString(" " + quoteUnless(plainText, n.Text) + "\n")
	case isShort:
		out.WriteString(" " + flow + "\n")
	case n.Is(Object):
		out.WriteString("\n")
		writeFields(out, n, indent, indent)
	default:
		out.WriteString("\n")
		for _, item := range n.Items {
			if len(item.Fields) > 0 {
				writeFields(out, item, indent+"- ", indent+"  ")
			} else {
				out.WriteString(indent + "-")
				writeValue(out, item, indent+"  ")
			}
		}
	}
}

// flowStyle spells a scalar, an empty object or a short list of such on one line.
func flowStyle(n *Node) (string, bool) {
	const maxWidth = 80
	switch {
	case n.Is(String):
		return quoteUnless(plainWord, n.Text), true
	case n.Is(Object):
		return "{}", len(n.Fields) == 0
	case !n.Is(List):
		return string(n.JSON()), true
	}
	items := make([]string, len(n.Items))
	for i, item := range n.Items {
		var ok bool
		if items[i], ok = flowStyle(item); !ok {
			return "", false
		}
	}
	flow := "[" + strings.Join(items, ", ") + "]"
	return flow, len(flow) <= maxWidth
}

func fitsBlock(text string) bool {
	body := strings.TrimSuffix(text, "\n")
	return strings.Contains(body, "\n") && body == strings.TrimSpace(body) && !strings.Contains(text, " \n") &&
		!strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) })
}

func quoteUnless(plain *regexp.Regexp, text string) string {
	if plain.MatchString(text) && !reservedWord.MatchString(text) && !strings.HasSuffix(text, " ") {
		return text
	}
	return strconv.Quote(text) // YAML has all of Go's escapes.
}
