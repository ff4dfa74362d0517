// This test is compiled and run against what the generator emits for schemas/.
package library

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/library/generated"
	"github.com/devglobe-mcp/devglobe/gen/dispatch"
)

type desk struct {
	found     generated.FindBooksInput
	annotated generated.AnnotateTestInput
}

var returned = time.Date(2030, 1, 31, 9, 0, 0, 0, time.UTC)

func (d *desk) FindBooks(_ context.Context, in generated.FindBooksInput) (*generated.FindBooksOutput, error) {
	if d.found = in; in.Query == "later" {
		return nil, generated.Busy(1500*time.Millisecond, "Ask for %q again.", in.Query)
	}
	return &generated.FindBooksOutput{
		Loan:   &generated.Loan{Book: generated.Book{Title: "Dune", ReturnedAt: &returned, Pages: new(0)}},
		Shelf:  generated.Shelf{Next: &generated.Shelf{}},
		Notice: generated.FindBooksNotice,
	}, nil
}

func (d *desk) AnnotateTest(_ context.Context, in generated.AnnotateTestInput) (string, error) {
	d.annotated = in
	return "noted", nil
}

func (*desk) ReadQueue(context.Context) (string, error) { return "short", nil }

func TestGeneratedServerAndClient(t *testing.T) {
	ctx, handlers := t.Context(), &desk{}
	want := func(got, want any) {
		t.Helper()
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got  %#v\nwant %#v", got, want)
		}
	}
	server, err := generated.New(handlers, dispatch.Options{
		ValidateResults: true,
		Authorize: func(ctx context.Context, scheme, token string) (context.Context, error) {
			if scheme != generated.AuthMember || token != "secret" {
				return nil, generated.AuthenticationRequired("Unknown token.")
			}
			return ctx, nil
		},
	})
	want(err, nil)
	session, err := server.Connect(dispatch.WithToken(ctx, "secret"))
	want(err, nil)
	client := generated.NewClient(session)

	books, err := client.FindBooks(ctx, generated.FindBooksInput{Genre: generated.GenreCPlusPlus, Offset: new(0), OtherHost: "b"})
	want(err, nil)
	want(handlers.found, generated.FindBooksInput{Genre: "C++", Limit: 3, Available: new(true), Offset: new(0), OtherHost: "b"})
	encoded, _ := json.Marshal(books)
	want(string(encoded), `{"books":[],"loan":{"title":"Dune","authors":[],"returnedAt":"2030-01-31T09:00:00Z","pages":0,"reminders":[]},`+
		`"shelf":{"below":[],"next":{"below":[]}},"resultCount":0,"notice":"Return them on time."}`)

	_, err = client.FindBooks(ctx, generated.FindBooksInput{Query: "later", Available: new(false)})
	failure, _ := errors.AsType[*dispatch.Error](err)
	want(failure, &dispatch.Error{Code: generated.CodeBusy, Message: `Ask for "later" again.`, Retryable: true, RetryAfterSeconds: 2})
	want(*handlers.found.Available, false)
	_, err = client.FindBooks(ctx, generated.FindBooksInput{Limit: generated.FindBooksLimitMax + 1})
	want(dispatch.CodeOf(err), generated.CodeInvalidRequest)

	annotation := generated.AnnotateTestInput{
		Label: json.RawMessage(`{"name":"x"}`), Counts: map[string]int{"a": 1}, Anything: json.Number("9007199254740993"),
		Hyphen: "h", Odd: map[string]any{"a,b": "c"},
		Style: &generated.Style{Colour: "red", AdditionalProperties: map[string]string{"COLOUR": "loud"}},
	}
	text, err := client.AnnotateTest(ctx, annotation)
	want(err, nil)
	want(text, "noted")
	want(handlers.annotated, annotation)
	_, err = client.AnnotateTest(ctx, generated.AnnotateTestInput{Label: json.RawMessage(`[]`)})
	want(dispatch.CodeOf(err), generated.CodeInvalidRequest)
	_, failure = server.Call(ctx, generated.ToolAnnotateTest, []byte(`{"label":"x"}`))
	want(failure.Code, generated.CodeAuthenticationRequired)

	prompt, err := session.GetPrompt(ctx, &mcp.GetPromptParams{Name: generated.PromptRecommend, Arguments: map[string]string{"topic": "sand"}})
	want(err, nil)
	want(prompt.Messages[0].Content, &mcp.TextContent{Text: `Call find_books with the query "sand".`})
	for uri, text := range map[string]string{
		generated.ResourceQueueURI: "short",
		generated.ResourceHoursURI: "{\n  \"weekdays\": \"9-17\",\n  \"closed\": [\n    \"Sunday\"\n  ]\n}",
	} {
		resource, err := session.ReadResource(ctx, &mcp.ReadResourceParams{URI: uri})
		want(err, nil)
		want(resource.Contents[0].Text, text)
	}
}
