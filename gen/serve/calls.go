package serve

import (
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// Calls returns the JSON-RPC calls in a request to an MCP endpoint, and none if it is malformed.
func Calls(r *http.Request) []*jsonrpc.Request {
	var calls []*jsonrpc.Request
	messages, _ := decodeMessages(Body(r))
	for _, message := range messages {
		if call, ok := message.(*jsonrpc.Request); ok && call.IsCall() {
			calls = append(calls, call)
		}
	}
	return calls
}
