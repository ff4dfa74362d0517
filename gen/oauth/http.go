package oauth

import (
	"encoding/json"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

const temporarilyUnavailable = "temporarily_unavailable"

// fromAnyOrigin serves one method to clients in a browser too. That is safe, as no cookie counts here.
func fromAnyOrigin(method string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Access-Control-Allow-Origin", "*")
		header.Set("Cache-Control", "no-store")
		switch {
		case r.Method == method, r.Method == http.MethodHead && method == http.MethodGet:
			next.ServeHTTP(w, r)
		case r.Method == http.MethodOptions:
			header.Set("Access-Control-Allow-Methods", method)
			header.Set("Access-Control-Allow-Headers", "*, Authorization")
			w.WriteHeader(http.StatusNoContent)
		default:
			header.Set("Allow", method)
			refuseAsJSON(w, r, http.StatusMethodNotAllowed, "Use "+method+".")
		}
	})
}

func refuseAsJSON(w http.ResponseWriter, _ *http.Request, status int, message string) {
	code := "invalid_request"
	if status == http.StatusTooManyRequests || status >= http.StatusInternalServerError {
		code = temporarilyUnavailable
	}
	sendError(w, status, code, message)
}

// sendError uses the one form that all of OAuth's errors have.
func sendError(w http.ResponseWriter, status int, code, description string) {
	sendJSON(w, status, oauthex.ClientRegistrationError{ErrorCode: code, ErrorDescription: description})
}

func sendJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // It fails only when the caller has gone.
}
