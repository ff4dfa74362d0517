package oauth

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
)

// purpose keeps a value from being used as another kind: a refresh token as an access token, say.
type purpose string

const (
	forClient  purpose = "client"
	forCode    purpose = "code"
	forAccess  purpose = "access"
	forRefresh purpose = "refresh"
)

// encrypter turns values into text that callers can neither read nor forge.
type encrypter struct{ aead cipher.AEAD }

func newEncrypter(secret string) encrypter {
	key := sha256.Sum256([]byte("oauth " + secret))
	block, _ := aes.NewCipher(key[:]) // The key has a valid size.
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return encrypter{aead}
}

func (e encrypter) encrypt(p purpose, value any) string {
	plain, _ := json.Marshal(value) // This package's structs always encode.
	return base64.RawURLEncoding.EncodeToString(e.aead.Seal(nil, nil, plain, []byte(p)))
}

func (e encrypter) decrypt(p purpose, text string, into any) (ok bool) {
	encrypted, err := base64.RawURLEncoding.Strict().DecodeString(text)
	if err != nil {
		return false
	}
	plain, err := e.aead.Open(nil, nil, encrypted, []byte(p))
	return err == nil && json.Unmarshal(plain, into) == nil
}

// fingerprint stands in a token for a long text that only has to be compared.
func fingerprint(text string) string {
	sum := sha256.Sum256([]byte(text))
	return base64.RawURLEncoding.EncodeToString(sum[:16])
}
