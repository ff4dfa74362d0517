package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
)

// sign returns a value in a form that a browser can carry and read, but not alter or use for another purpose.
func (p *Pages) sign(purpose string, value any) string {
	body, _ := json.Marshal(value) // the values are plain structs
	return base64.RawURLEncoding.EncodeToString(append(p.signature(purpose, body), body...))
}

// verify reads what [Pages.sign] returned into value, and reports whether it is genuine.
func (p *Pages) verify(purpose, signed string, value any) bool {
	raw, err := base64.RawURLEncoding.DecodeString(signed)
	if err != nil || len(raw) < sha256.Size {
		return false
	}
	signature, body := raw[:sha256.Size], raw[sha256.Size:]
	return hmac.Equal(signature, p.signature(purpose, body)) && json.Unmarshal(body, value) == nil
}

func (p *Pages) signature(purpose string, body []byte) []byte {
	mac := hmac.New(sha256.New, []byte(purpose+" "+p.config.SessionSecret))
	mac.Write(body)
	return mac.Sum(nil)
}
