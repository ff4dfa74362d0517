package dispatch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
)

// Handler is a typed handler function with its types hidden. Handle and HandleText make one.
type Handler struct {
	// bind decodes valid arguments and returns the call that is left to make.
	bind func(arguments []byte) (boundCall, error)
}

type boundCall func(context.Context) (Result, error)

// Result is a tool's successful reply.
type Result struct {
	Value any    // What the handler returned, with empty lists filled in; nil for a text tool.
	Text  string // Value as compact JSON, or the text of a tool that has no output schema.

	count *int
}

// Handle adapts the handler of a tool that has an output schema.
func Handle[In, Out any](handler func(context.Context, In) (*Out, error)) Handler {
	countField := resultCountField(reflect.TypeFor[Out]())
	return typed(func(ctx context.Context, in In) (Result, error) {
		out, err := handler(ctx, in)
		if err != nil {
			return Result{}, err
		}
		if out == nil {
			return Result{}, errors.New("the handler returned neither a result nor an error")
		}
		value := withEmptyLists(out)
		var text strings.Builder
		err = newEncoder(&text).Encode(value)
		result := Result{Value: value, Text: strings.TrimSuffix(text.String(), "\n")}
		if countField != nil {
			result.count = new(int(reflect.ValueOf(out).Elem().FieldByIndex(countField).Int()))
		}
		return result, err
	})
}

// HandleText adapts the handler of a tool that answers in plain text.
func HandleText[In any](handler func(context.Context, In) (string, error)) Handler {
	return typed(func(ctx context.Context, in In) (Result, error) {
		text, err := handler(ctx, in)
		return Result{Text: text}, err
	})
}

func typed[In any](run func(context.Context, In) (Result, error)) Handler {
	return Handler{bind: func(arguments []byte) (boundCall, error) {
		var in In
		if err := decode(arguments, &in); err != nil {
			return nil, err
		}
		return func(ctx context.Context) (Result, error) { return run(ctx, in) }, nil
	}}
}

func resultCountField(result reflect.Type) []int {
	if result.Kind() == reflect.Struct {
		if field, ok := result.FieldByName("ResultCount"); ok && field.Type.Kind() == reflect.Int {
			return field.Index
		}
	}
	return nil
}

// newEncoder leaves out the HTML escapes, which would cost a model tokens.
func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

func encode(value any) ([]byte, error) {
	var buffer bytes.Buffer
	err := newEncoder(&buffer).Encode(value)
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), err
}

// decode is json.Unmarshal, but a free-form number keeps all its digits.
func decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}
