// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

// Package types holds the structs, enums and bounds of the definitions in schemas/. It imports no SDK.
package types

// Agreement is the type of agreement.
type Agreement struct {
	// Whether to go on.
	Ok bool `json:"ok"`
}

// Person is the type of person.
type Person struct {
	// Your name.
	Name string `json:"name"`
}
