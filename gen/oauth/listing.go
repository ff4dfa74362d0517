package oauth

import (
	"bytes"
	"encoding/json"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/devglobe-mcp/devglobe/gen/jsontype"
)

// securityScheme tells ChatGPT whether a tool needs a sign-in.
type securityScheme struct {
	Type   string   `json:"type"`
	Scopes []string `json:"scopes,omitempty"`
}

// object is JSON of which only some members matter here.
type object map[string]json.RawMessage

// bufferedReply holds back a reply's body.
type bufferedReply struct {
	http.ResponseWriter
	status int
	body   bytes.Buffer
}

func (b *bufferedReply) WriteHeader(status int)         { b.status = status }
func (b *bufferedReply) Write(data []byte) (int, error) { return b.body.Write(data) }

// listTools adds securitySchemes to the SDK's reply, whose tools have no field for it. Other endpoints must not show it,
// as they cannot start a sign-in.
func (s *Server) listTools(w http.ResponseWriter, r *http.Request, next http.Handler) {
	r.Header.Set("Accept", "application/json")
	reply := &bufferedReply{ResponseWriter: w, status: http.StatusOK}
	next.ServeHTTP(reply, r)
	body := reply.body.Bytes()
	message, _ := jsonrpc.DecodeMessage(body)
	if response, ok := message.(*jsonrpc.Response); ok && response.Error == nil {
		response.Result = s.withSchemes(response.Result)
		body, _ = jsonrpc.EncodeMessage(response)
	}
	w.Header().Del("Content-Length")
	w.WriteHeader(reply.status)
	_, _ = w.Write(body)
}

// withSchemes reads and writes only JSON that the SDK has just written, so nothing in it can fail.
func (s *Server) withSchemes(listing json.RawMessage) json.RawMessage {
	var result object
	var tools []object
	_ = json.Unmarshal(listing, &result)
	_ = json.Unmarshal(result["tools"], &tools)
	for _, tool := range tools {
		scheme := securityScheme{Type: "noauth"}
		if call, _ := json.Marshal(object{"name": tool["name"]}); s.config.Tools.SchemeOf("tools/call", call) == s.config.Scheme {
			scheme = securityScheme{Type: "oauth2", Scopes: []string{s.config.Scheme}}
		}
		tool["securitySchemes"], _ = jsontype.Encode([]securityScheme{scheme})
		// ChatGPT's documentation asks for a copy in _meta, for clients that drop unknown fields.
		meta := object{}
		_ = json.Unmarshal(tool["_meta"], &meta)
		meta["securitySchemes"] = tool["securitySchemes"]
		tool["_meta"], _ = jsontype.Encode(meta)
	}
	result["tools"], _ = jsontype.Encode(tools)
	listing, _ = jsontype.Encode(result)
	return listing
}
