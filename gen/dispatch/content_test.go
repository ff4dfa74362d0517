package dispatch_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/devglobe-mcp/devglobe/gen/dispatch"
)

var (
	everyContent = []dispatch.Content{
		dispatch.Text("Look:"),
		dispatch.Image{MIMEType: "image/png", Data: []byte{0x89, 0}},
		dispatch.Audio{MIMEType: "audio/wav", Data: []byte{0xff}},
		dispatch.Embedded{URI: "notes://a", MIMEType: "text/plain", Text: "a"},
		dispatch.Embedded{URI: "notes://b", Data: []byte{0xfe}},
		dispatch.Link{URI: "notes://c", Name: "c"},
	}
	contentKinds = []dispatch.ContentKind{dispatch.KindText, dispatch.KindImage, dispatch.KindAudio, dispatch.KindResource, dispatch.KindLink}
)

func contentSpec(kinds []dispatch.ContentKind) dispatch.Spec {
	spec := notesSpec(nil)
	spec.Tools = []dispatch.Tool{
		{Name: "list_notes", Content: kinds, Handler: dispatch.HandleWithContent(func(context.Context, noteQuery) (*noteList, []dispatch.Content, error) {
			return &noteList{ResultCount: 4}, everyContent, nil
		})},
		{
			Name: "whoami", Content: kinds, Routes: []dispatch.Route{{Method: "POST", Path: "/api/whoami"}},
			Handler: dispatch.HandleContent(func(context.Context, noteQuery) ([]dispatch.Content, error) { return everyContent, nil }),
		},
	}
	return spec
}

func TestContentArrivesWhole(t *testing.T) {
	d := newDispatcher(t, contentSpec(contentKinds), dispatch.Options{ValidateResults: true})
	session := connect(t, d)
	alone, err := dispatch.CallContentTool(t.Context(), session, "whoami", noteQuery{})
	if diff := cmp.Diff(everyContent, alone); err != nil || diff != "" {
		t.Error(err, diff)
	}
	list, beside, err := dispatch.CallToolWithContent[noteList](t.Context(), session, "list_notes", noteQuery{})
	if diff := cmp.Diff(everyContent, beside); err != nil || diff != "" || list.ResultCount != 4 {
		t.Error(list, err, diff)
	}
	response := httptest.NewRecorder()
	d.HTTPHandler().ServeHTTP(response, httptest.NewRequest(http.MethodPost, "/api/whoami", nil))
	if want := `{"content":[{"type":"text","text":"Look:"},{"type":"image","mimeType":"image/png","data":"iQA="},`; !strings.HasPrefix(response.Body.String(), want) {
		t.Errorf("the HTTP API gave %s", response.Body)
	}
}

func TestAnOlderClientGetsTextForKindsThatItLacks(t *testing.T) {
	session := connectWith(t, newDispatcher(t, contentSpec(contentKinds), dispatch.Options{}), "", "2024-11-05", nil)
	got, err := dispatch.CallContentTool(t.Context(), session, "whoami", noteQuery{})
	if err != nil {
		t.Fatal(err)
	}
	if _, isText := got[2].(dispatch.Text); !isText || got[5] != dispatch.Text("c: notes://c") {
		t.Errorf("got %v", got)
	}
}

func TestValidationRefusesAnUndeclaredKindOfContent(t *testing.T) {
	d := newDispatcher(t, contentSpec(contentKinds[:2]), dispatch.Options{ValidateResults: true})
	if _, failure := d.Call(t.Context(), "whoami", nil); failure == nil || failure.Code != dispatch.CodeUnexpected {
		t.Errorf("got %v", failure)
	}
}

func TestWhatIsAddedThroughTheSDKWorksUnderTheSameLimits(t *testing.T) {
	var refusal error
	d := newDispatcher(t, notesSpec(returning(&noteList{}, nil)), dispatch.Options{Admit: func(context.Context, string) error { return refusal }})
	d.Server().AddTool(&mcp.Tool{Name: "extra", InputSchema: map[string]any{"type": "object"}}, func(context.Context, *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "by hand"}}}, nil
	})
	d.Server().AddPrompt(&mcp.Prompt{Name: "extra"}, func(context.Context, *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		return &mcp.GetPromptResult{Description: "by hand"}, nil
	})
	d.Server().AddResource(&mcp.Resource{Name: "extra", URI: "notes://extra"}, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: "by hand"}}}, nil
	})
	ctx, session := t.Context(), connect(t, d)
	if text, err := dispatch.CallTextTool(ctx, session, "extra", noteQuery{}); text != "by hand" {
		t.Errorf("the tool gave %q, %v", text, err)
	}
	if prompt, err := session.GetPrompt(ctx, &mcp.GetPromptParams{Name: "extra"}); err != nil || prompt.Description != "by hand" {
		t.Errorf("the prompt gave %v, %v", prompt, err)
	}
	if read, err := session.ReadResource(ctx, &mcp.ReadResourceParams{URI: "notes://extra"}); err != nil || read.Contents[0].Text != "by hand" || read.CacheScope != "private" {
		t.Errorf("the resource gave %v, %v", read, err)
	}
	refusal = busy.Errorf(0, "Full.")
	if _, err := dispatch.CallTextTool(ctx, session, "extra", noteQuery{}); dispatch.CodeOf(err) != busy.Code {
		t.Errorf("past the limit the tool gave %v", err)
	}
}

func TestALinkAlwaysHasTheNameThatClientsRequire(t *testing.T) {
	spec := contentSpec(contentKinds)
	spec.Tools[1].Handler = dispatch.HandleContent(func(context.Context, noteQuery) ([]dispatch.Content, error) {
		return []dispatch.Content{dispatch.Link{URI: "notes://c"}}, nil
	})
	got, err := dispatch.CallContentTool(t.Context(), connect(t, newDispatcher(t, spec, dispatch.Options{})), "whoami", noteQuery{})
	if diff := cmp.Diff([]dispatch.Content{dispatch.Link{URI: "notes://c", Name: "notes://c"}}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
