package dispatch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/devglobe-mcp/devglobe/gen/dispatch/validate"
)

// Dispatcher serves a Spec. It is safe for concurrent use.
type Dispatcher struct {
	spec    Spec
	options Options
	kinds   map[Code]ErrorKind
	tools   map[string]*compiledTool
	server  *mcp.Server
}

type compiledTool struct {
	Tool
	listing *mcp.Tool
	input   *jsonschema.Schema
	output  *jsonschema.Schema // Only if results are validated.
}

// listedTool keeps the schemas as they were written, with their keys in order.
type listedTool struct {
	mcp.Tool
	InputSchema  json.RawMessage `json:"inputSchema"`
	OutputSchema json.RawMessage `json:"outputSchema"`
}

// New compiles a Spec's schemas and templates, and builds its MCP server.
func New(spec Spec, options Options) (*Dispatcher, error) {
	if options.Logger == nil {
		options.Logger = slog.Default()
	}
	d := &Dispatcher{spec: spec, options: options, kinds: map[Code]ErrorKind{}, tools: map[string]*compiledTool{}}
	for _, kind := range slices.Concat(BuiltinErrors(), []ErrorKind{RateLimited, Unavailable}, spec.Errors) {
		d.kinds[kind.Code] = kind
	}
	var listing struct{ Tools []listedTool }
	if err := json.Unmarshal(spec.Listing, &listing); err != nil {
		return nil, fmt.Errorf("read the tool listing: %w", err)
	}
	for _, tool := range spec.Tools {
		if err := d.addTool(tool, listing.Tools); err != nil {
			return nil, fmt.Errorf("tool %s: %w", tool.Name, err)
		}
	}
	if err := d.buildServer(); err != nil {
		return nil, err
	}
	return d, nil
}

func (d *Dispatcher) addTool(tool Tool, listing []listedTool) (err error) {
	at := slices.IndexFunc(listing, func(listed listedTool) bool { return listed.Name == tool.Name })
	if at < 0 {
		return errors.New("it is not in the listing")
	}
	listed := listing[at]
	compiled := &compiledTool{Tool: tool, listing: &listed.Tool}
	d.tools[tool.Name] = compiled
	compiled.listing.InputSchema = listed.InputSchema
	if compiled.input, err = validate.Compile(listed.InputSchema); err != nil || listed.OutputSchema == nil {
		return err
	}
	compiled.listing.OutputSchema = listed.OutputSchema
	if d.options.ValidateResults {
		compiled.output, err = validate.Compile(listed.OutputSchema)
	}
	return err
}

// Tools returns the tools in the order of the Spec.
func (d *Dispatcher) Tools() []Tool { return slices.Clone(d.spec.Tools) }

// Call runs one tool with arguments in JSON, without any transport.
func (d *Dispatcher) Call(ctx context.Context, name string, arguments []byte) (Result, *Error) {
	start := time.Now()
	event := Event{Method: methodCallTool}
	var result Result
	var failure *Error
	if tool, ok := d.tools[name]; ok {
		event.Name = name
		err := recovered(func() (err error) {
			result, err = d.run(ctx, tool, arguments)
			return err
		})
		failure = d.failure(ctx, name, err)
	} else {
		failure = d.InvalidRequest("There is no tool " + validate.Quote(name) + validate.Hint(name, slices.Sorted(maps.Keys(d.tools))))
	}
	if failure != nil {
		result, event.ErrorCode = Result{}, failure.Code
	}
	event.ResultCount = result.count
	d.observe(ctx, start, event)
	return result, failure
}

// InvalidRequest makes the error that the dispatcher gives for bad arguments.
func (d *Dispatcher) InvalidRequest(message string) *Error {
	return d.kinds[CodeInvalidRequest].Errorf(0, "%s", sentence(message))
}

func (d *Dispatcher) run(ctx context.Context, tool *compiledTool, raw []byte) (Result, error) {
	if err := d.admit(ctx, tool.Name); err != nil {
		return Result{}, err
	}
	call, err := tool.bind(raw)
	if err != nil {
		return Result{}, d.InvalidRequest(err.Error())
	}
	if tool.Auth != "" {
		if ctx, err = d.authorize(ctx, tool.Auth); err != nil {
			return Result{}, err
		}
	}
	result, err := call(ctx)
	if err == nil && tool.output != nil {
		err = checkResult(tool.output, result)
	}
	if code := CodeOf(err); code != "" && d.options.ValidateResults && !slices.Contains(tool.Errors, code) {
		err = fmt.Errorf("the handler answered with %s, which is not among the tool's errors", code)
	}
	return result, err
}

func (t *compiledTool) bind(raw []byte) (boundCall, error) {
	arguments, err := ReadArguments(t.input, raw)
	if err != nil {
		return nil, err
	}
	clean, err := encode(arguments)
	if err != nil {
		return nil, err
	}
	call, err := t.Handler.bind(clean)
	// A valid value can still be beyond its Go type: an integer of 30 digits, a leap second.
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s is out of range or of the wrong type", validate.Quote(mismatch.Field))
	} else if err != nil {
		return nil, errors.New("a date-time is out of range or unusually spelt; write it like 2030-01-31T09:00:00Z")
	}
	return call, nil
}

func (d *Dispatcher) authorize(ctx context.Context, scheme string) (context.Context, error) {
	if d.options.Authorize == nil {
		return nil, d.kinds[CodeAuthenticationRequired].Errorf(0, "This tool needs a token, and this server is not set up to accept any.")
	}
	token, _ := tokenFrom(ctx)
	return d.options.Authorize(ctx, scheme, token)
}

func checkResult(schema *jsonschema.Schema, result Result) error {
	var value any
	if err := decode([]byte(result.Text), &value); err != nil {
		return err
	}
	if faults := validate.Check(schema, value); len(faults) > 0 {
		return errors.New("the result does not fit the output schema: " + faults[0].Describe("it"))
	}
	return nil
}

// failure decides what the caller learns of err, and logs what it masks.
func (d *Dispatcher) failure(ctx context.Context, name string, err error) *Error {
	if err == nil {
		return nil
	}
	if known, ok := errors.AsType[*Error](err); ok && known != nil {
		return d.conform(known)
	}
	if ctx.Err() == nil || !errors.Is(err, context.Canceled) { // A caller who left is no fault of ours.
		d.options.Logger.ErrorContext(ctx, "call failed", "name", name, "error", err)
	}
	if d.options.MapError != nil {
		if mapped := d.options.MapError(err); mapped != nil {
			return d.conform(mapped)
		}
	}
	return d.unexpected()
}

func (d *Dispatcher) unexpected() *Error {
	return d.kinds[CodeUnexpected].Errorf(0, "The server failed unexpectedly. Try again in a moment.")
}

// conform holds an error to its code's rules even if it was not made by a constructor.
func (d *Dispatcher) conform(e *Error) *Error {
	kind, ok := d.kinds[e.Code]
	if !ok {
		kind = d.kinds[CodeUnexpected]
	}
	return kind.Errorf(time.Duration(e.RetryAfterSeconds)*time.Second, "%s", e.Message)
}

func (d *Dispatcher) observe(ctx context.Context, start time.Time, event Event) {
	if d.options.Observe != nil {
		event.Duration = time.Since(start)
		d.options.Observe(ctx, event)
	}
}

// recovered runs f and turns its panic into an error. Only the runtime's own
// messages are kept: any other panic value may hold a caller's data.
func recovered(f func() error) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case runtime.Error:
			err = fmt.Errorf("panic: %w\n%s", value, debug.Stack())
		default:
			err = fmt.Errorf("panic with a value of type %T\n%s", value, debug.Stack())
		}
	}()
	return f()
}
