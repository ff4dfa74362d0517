package server

import "net/http"

// allowOrigins lets the listed web origins call an endpoint from a browser, and refuses all others.
// Programs send no Origin, and pass.
func (l allowList) allowOrigins(methods string, refuse refusal, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Add("Vary", "Origin")
		if origin := r.Header.Get("Origin"); origin != "" {
			if !l.allowsOrigin(origin) {
				refuse(w, http.StatusForbidden, "This origin may not call the server. Its operator can add it to DEVGLOBE_MCP_ALLOWED_ORIGINS.")
				return
			}
			header.Set("Access-Control-Allow-Origin", origin)
			header.Set("Access-Control-Expose-Headers", "Link, Retry-After")
		}
		if r.Method != http.MethodOptions {
			next.ServeHTTP(w, r)
			return
		}
		header.Set("Allow", methods)
		header.Set("Access-Control-Allow-Methods", methods)
		header.Set("Access-Control-Allow-Headers", "Content-Type, Authorization, MCP-Protocol-Version, Mcp-Method, Mcp-Name")
		header.Set("Access-Control-Max-Age", "7200")
		w.WriteHeader(http.StatusNoContent)
	})
}
