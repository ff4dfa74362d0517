package consent_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/devglobe-mcp/devglobe/internal/consent"
)

// The SHA-256 of "abc", from FIPS 180-2.
const abcHash = "BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD"

func TestAuthenticate(t *testing.T) {
	token, key := consent.NewKey(scout.ID, scout.Name, scout.Owner)
	setting, err := json.Marshal(consent.Keys{key, {Agent: rival, TokenHash: abcHash}})
	if err != nil || strings.Contains(string(setting), token) {
		t.Fatalf("the setting is %s, %v", setting, err)
	}
	keys, err := consent.ParseKeys(string(setting))
	if err != nil {
		t.Fatal(err)
	}
	for token, want := range map[string]consent.Agent{token: scout, "abc": rival, "": {}, token + "x": {}, key.TokenHash: {}} {
		if got, ok := keys.Authenticate(token); got != want || ok != (want.ID != "") {
			t.Errorf("%q is %+v, %t", token, got, ok)
		}
	}
}

func TestBadKeysAreRefusedWithoutBeingQuoted(t *testing.T) {
	good := `{"id":"a","name":"A","owner":"O","tokenHash":"` + abcHash + `"}`
	for text, want := range map[string]string{
		`secret`: "JSON array",
		good:     "JSON array",
		`[{"id":"a","name":"A","owner":"O","tokenHash":"secret"}]`: "key 1: tokenHash",
		`[` + good + `,{"id":"secret","name":" "}]`:                "key 2: name",
		`[` + good + `,` + good + `]`:                              "key 2 has the same tokenHash as key 1",
	} {
		if _, err := consent.ParseKeys(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	if keys, err := consent.ParseKeys(" "); keys != nil || err != nil {
		t.Errorf("a blank setting gave %v, %v", keys, err)
	}
}
