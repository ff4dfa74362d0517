// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// TestSimpleTextInput holds the arguments of test_simple_text.
type TestSimpleTextInput struct{}
