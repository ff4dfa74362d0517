package cli

import (
	"context"
	"log/slog"
	"runtime"
	"strings"

	"github.com/devglobe-mcp/devglobe/gen/serve"
)

const modulePath = "github.com/devglobe-mcp/devglobe/"

// newServerLog returns the log of serve or stdio, and sends the default logger there, so that no line is
// in another format or can stall a call.
func newServerLog(con console) serve.Log {
	log := serve.NewLog(con.err)
	slog.SetDefault(slog.New(ownRecords{log.Handler()}))
	return log
}

// ownRecords is the handler of the default logger. It passes on what this module logs there, such as a
// damaged row, and drops what libraries do: the OAuth library logs each refusal there with the caller's own
// text, whatever logger it is given.
type ownRecords struct{ slog.Handler }

func (h ownRecords) Handle(ctx context.Context, record slog.Record) error {
	frame, _ := runtime.CallersFrames([]uintptr{record.PC}).Next()
	if !strings.HasPrefix(frame.Function, modulePath) {
		return nil
	}
	return h.Handler.Handle(ctx, record)
}

func (h ownRecords) WithAttrs(attrs []slog.Attr) slog.Handler {
	return ownRecords{h.Handler.WithAttrs(attrs)}
}

func (h ownRecords) WithGroup(name string) slog.Handler { return ownRecords{h.Handler.WithGroup(name)} }
