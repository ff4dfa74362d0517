package library

import (
	"context"
	"net/netip"
	"reflect"
	"strings"
	"testing"

	"example.com/library/generated"
	"github.com/devglobe-mcp/devglobe/gen/dispatch"
	"github.com/devglobe-mcp/devglobe/gen/jsontype"
)

var updated generated.UpdateBookInput

func (*desk) UpdateBook(_ context.Context, in generated.UpdateBookInput) (*generated.UpdateBookOutput, error) {
	updated = in
	return &generated.UpdateBookOutput{Place: in.Place}, nil
}

func TestArgumentsReachTheirGoTypes(t *testing.T) {
	server, err := generated.New(&desk{}, dispatch.Options{ValidateResults: true})
	if err != nil {
		t.Fatal(err)
	}
	type input = generated.UpdateBookInput
	firstFloor := generated.Place{Stack: &generated.PlaceStack{Kind: "stack", Floor: new(1)}}
	for arguments, want := range map[string]input{
		`{"id":9007199254740993}`:                               {ID: 9007199254740993},
		`{"id":0,"note":null,"genre":null}`:                     {Note: jsontype.Clear[string](), Genre: jsontype.Clear[generated.Genre]()},
		`{"id":0,"note":""}`:                                    {Note: jsontype.Set("")},
		`{"id":0,"genre":"C++","printer":""}`:                   {Genre: jsontype.Set(generated.GenreCPlusPlus)},
		`{"id":0,"printer":"::1"}`:                              {Printer: new(netip.IPv6Loopback())},
		`{"id":0,"place":{"kind":"box","in":{"kind":"stack"}}}`: {Place: &generated.Place{Box: &generated.PlaceBox{Kind: "box", In: firstFloor}}},
	} {
		if _, failure := server.Call(t.Context(), generated.ToolUpdateBook, []byte(arguments)); failure != nil || !reflect.DeepEqual(updated, want) {
			t.Errorf("%s gave %+v, %v", arguments, updated, failure)
		}
	}
	for arguments, want := range map[string]string{
		`{"id":0,"copies":2147483648}`:                      "between -2147483648 and 2147483647",
		`{"id":0,"note":"far too long to be a short note"}`: "at most 20",
		`{"id":0,"printer":"nowhere"}`:                      "unable to parse IP",
		`{"id":0,"place":{"kind":"stack","flor":2}}`:        `did you mean "floor"?`,
	} {
		if _, failure := server.Call(t.Context(), generated.ToolUpdateBook, []byte(arguments)); failure == nil || !strings.Contains(failure.Message, want) {
			t.Errorf("%s gave %v, want %q", arguments, failure, want)
		}
	}

	session, err := server.Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	sent := input{Note: jsontype.Clear[string](), Place: &generated.Place{Stack: &generated.PlaceStack{}}}
	out, err := generated.NewClient(session).UpdateBook(t.Context(), sent)
	if err != nil || updated.Note != sent.Note || updated.Genre.Given || !reflect.DeepEqual(*out.Place, firstFloor) {
		t.Errorf("the client sent %+v and got %+v, %v", updated, out, err)
	}
}
