package dispatch

import "net/http"

// Splice returns the handler as it is.
//
// Deprecated: use package serve, which saves the same CPU by itself.
func Splice(sdk http.Handler) http.Handler { return sdk }
