package library

import (
	"context"
	"fmt"
	"os"
	"reflect"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/library/generated"
	"github.com/devglobe-mcp/devglobe/gen/dispatch"
)

var coverLink = dispatch.Link{URI: generated.ResourceLogoURI, Name: "logo"}

func (*desk) DiscardBook(ctx context.Context, in generated.DiscardBookInput, ask generated.DiscardBookQuestions, progress dispatch.Progress) (*generated.DiscardBookOutput, []dispatch.Content, error) {
	reason, err := ask.Reason(ctx, "Why "+dispatch.Quote(in.Title)+"?")
	if err != nil {
		return nil, nil, err
	}
	progress(1, 1, "")
	isWorn := reason.Why == generated.DiscardBookReasonAnswerWhyWorn
	return &generated.DiscardBookOutput{Note: fmt.Sprint(reason.Copies, isWorn)}, []dispatch.Content{coverLink}, nil
}

func (*desk) ReadScan(_ context.Context, in generated.ReadScanInput) ([]byte, error) {
	return append([]byte(in.Title), byte(in.Page)), nil
}

func (*desk) CompleteTitle(_ context.Context, in dispatch.Completion) ([]string, error) {
	return in.Matching([]string{"Dune", "Emma"}), nil
}

func TestTheRestOfTheProtocol(t *testing.T) {
	ctx := t.Context()
	want := func(got, want any) {
		t.Helper()
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("got  %#v\nwant %#v", got, want)
		}
	}
	server, err := generated.New(&desk{}, dispatch.Options{
		ValidateResults: true,
		Authorize:       func(ctx context.Context, _, _ string) (context.Context, error) { return ctx, nil },
	})
	want(err, nil)
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	_, err = server.Server().Connect(ctx, serverEnd, nil)
	want(err, nil)
	var asked []string
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
		ElicitationHandler: func(_ context.Context, request *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			if asked = append(asked, request.Params.Message); len(asked) == 1 {
				return &mcp.ElicitResult{Action: "accept"}, nil
			}
			return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"why": "worn"}}, nil
		},
	}).Connect(ctx, clientEnd, nil)
	want(err, nil)

	discarded, content, err := generated.NewClient(session).DiscardBook(ctx, generated.DiscardBookInput{Title: "Dune"})
	want(err, nil)
	want(asked, []string{`Discard "Dune"?`, `Why "Dune"?`})
	want(discarded.Note, "1 true")
	want(content, []dispatch.Content{coverLink})

	cover, _ := os.ReadFile("schemas/files/cover.png")
	bell, _ := os.ReadFile("schemas/files/bell.wav")
	tour, err := session.GetPrompt(ctx, &mcp.GetPromptParams{Name: generated.PromptTour, Arguments: map[string]string{"genre": "C++"}})
	want(err, nil)
	want(len(tour.Messages), 5)
	want(tour.Messages[:4], []*mcp.PromptMessage{
		{Role: "user", Content: &mcp.TextContent{Text: `Show me "C++".`}},
		{Role: "assistant", Content: &mcp.ImageContent{MIMEType: "image/png", Data: cover}},
		{Role: "user", Content: &mcp.AudioContent{MIMEType: "audio/wav", Data: bell}},
		{Role: "user", Content: &mcp.EmbeddedResource{Resource: &mcp.ResourceContents{URI: "library://logo", MIMEType: "image/png", Blob: cover}}},
	})
	want(tour.Messages[4].Content.(*mcp.ResourceLink).URI, generated.ResourceQueueURI)
	prompts, err := session.ListPrompts(ctx, nil)
	want(err, nil)
	want(prompts.Prompts[1].Meta, mcp.Meta{"audience": "newcomers"})
	want(prompts.Prompts[1].Icons, []mcp.Icon{{Source: "https://example.com/tour.png"}})

	for _, c := range []struct {
		uri   string
		blob  []byte
		cache mcp.Cacheable
	}{
		{generated.ResourceLogoURI, cover, mcp.Cacheable{TTLMs: 86_400_000, CacheScope: "public"}},
		{"library://books/A%20B/pages/200", []byte("A B\xc8"), mcp.Cacheable{TTLMs: 60_000, CacheScope: "private"}},
	} {
		read, err := session.ReadResource(ctx, &mcp.ReadResourceParams{URI: c.uri})
		want(err, nil)
		want(read.Contents[0].Blob, c.blob)
		want(read.Cacheable, c.cache)
	}

	for _, c := range []struct {
		ref                    mcp.CompleteReference
		argument, typed, offer string
	}{
		{mcp.CompleteReference{Type: "ref/prompt", Name: generated.PromptTour}, "genre", "c+", "C++"},
		{mcp.CompleteReference{Type: "ref/resource", URI: generated.ResourceScanURI}, "title", "du", "Dune"},
	} {
		completed, err := session.Complete(ctx, &mcp.CompleteParams{Ref: &c.ref, Argument: mcp.CompleteParamsArgument{Name: c.argument, Value: c.typed}})
		want(err, nil)
		want(completed.Completion.Values, []string{c.offer})
	}
}
