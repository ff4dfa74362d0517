package dispatch

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yosida95/uritemplate/v3"

	"github.com/devglobe-mcp/devglobe/gen/dispatch/validate"
)

var (
	uriExpression = regexp.MustCompile(`\{([+?]?)([^}]*)\}`)
	// usableURI has a scheme, and then only the expressions that can be read back without doubt.
	usableURI = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:(?:[^{}\s]|\{\+?\w+\})*(?:\{\?\w+(?:,\w+)*\})?$`)
)

// URIParameters returns the names in a resource's URI, which has none unless it is a template. Its error follows the URI in a sentence.
func URIParameters(uri string) (path, query []string, err error) {
	if !usableURI.MatchString(uri) || strings.Count(uri, "}{") > strings.Count(uri, "}{?") {
		return nil, nil, errors.New("is not a URI such as notes://all, or a template such as notes://{id}, notes://{+path} or notes://search{?text,limit}")
	}
	for _, expression := range uriExpression.FindAllStringSubmatch(uri, -1) {
		if expression[1] == "?" {
			query = strings.Split(expression[2], ",")
		} else {
			path = append(path, expression[2])
		}
	}
	if len(path)+len(query) > 0 {
		_, err = parseURITemplate(uri)
	} else {
		_, err = url.Parse(uri)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot be used: %w", err)
	}
	return path, query, nil
}

// A uriTemplate takes the parameters out of a URI. It knows {name}, {+name} and {?one,other}.
type uriTemplate struct {
	pattern     *regexp.Regexp // The one that the SDK routes by, with a group for each expression.
	expressions [][]string     // As uriExpression matches them.
}

func parseURITemplate(text string) (*uriTemplate, error) {
	parsed, err := uritemplate.New(text)
	if err != nil {
		return nil, err
	}
	return &uriTemplate{parsed.Regexp(), uriExpression.FindAllStringSubmatch(text, -1)}, nil
}

// parameters decodes a URI that fits the pattern. Its error is a message for the caller.
func (t *uriTemplate) parameters(uri string) (map[string]string, error) {
	given := url.Values{}
	for i, text := range t.pattern.FindStringSubmatch(uri)[1:] {
		operator, name := t.expressions[i][1], t.expressions[i][2]
		if operator != "?" {
			value, _ := url.PathUnescape(text) // The pattern lets only whole escapes through.
			given.Add(name, value)
			continue
		}
		query, err := url.ParseQuery(text)
		if err != nil {
			return nil, errors.New("the query of the URI cannot be read")
		}
		for name, values := range query {
			given[name] = append(given[name], values...)
		}
	}
	parameters := map[string]string{}
	for name, values := range given {
		if len(values) > 1 {
			return nil, errors.New(validate.Quote(name) + " is in the URI twice")
		}
		if !utf8.ValidString(values[0]) {
			return nil, errors.New(validate.Quote(name) + " must be encoded as UTF-8")
		}
		parameters[name] = values[0]
	}
	return parameters, nil
}
