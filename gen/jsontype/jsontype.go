// Package jsontype holds what generated types need where a plain struct cannot say what their JSON says.
// It imports only the standard library, so that code which uses those types depends on no SDK.
package jsontype

import (
	"bytes"
	"encoding/json"
)

// Encode is json.Marshal without the HTML escapes, which would cost a model tokens.
func Encode(value any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(buffer.Bytes(), []byte("\n")), err
}

// Decode is json.Unmarshal, but a free-form number keeps all its digits.
func Decode(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decoder.Decode(into)
}
