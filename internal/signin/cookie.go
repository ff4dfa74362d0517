package signin

import (
	"net/http"
	"strings"
	"time"
)

// cookie is one that scripts cannot read and that other sites' forms do not send.
type cookie struct {
	name     string
	lifetime time.Duration
	secure   bool
}

func newCookie(siteURL, name string, lifetime time.Duration) cookie {
	if strings.HasPrefix(siteURL, "https://") {
		// Browsers let no other host, not even a sibling domain, set a cookie with this prefix.
		return cookie{name: "__Host-" + name, lifetime: lifetime, secure: true}
	}
	return cookie{name: name, lifetime: lifetime}
}

func (c cookie) read(r *http.Request) string {
	sent, err := r.Cookie(c.name)
	if err != nil {
		return ""
	}
	return sent.Value
}

func (c cookie) set(w http.ResponseWriter, value string) {
	c.write(w, value, int(c.lifetime.Seconds()))
}

func (c cookie) clear(w http.ResponseWriter) { c.write(w, "", -1) }

func (c cookie) write(w http.ResponseWriter, value string, maxAge int) {
	http.SetCookie(w, &http.Cookie{
		Name: c.name, Value: value, Path: "/", MaxAge: maxAge,
		HttpOnly: true, Secure: c.secure, SameSite: http.SameSiteLaxMode,
	})
}
