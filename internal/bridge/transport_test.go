package bridge

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestNoRedirectLeadsToPlainHTTP(t *testing.T) {
	redirected := httptest.NewRequest(http.MethodPost, "http://elsewhere.invalid/mcp", nil)
	if _, err := (transport{}).RoundTrip(redirected); !errors.Is(err, errPlainHTTP) { //nolint:bodyclose // there is no reply
		t.Error(err)
	}
}
