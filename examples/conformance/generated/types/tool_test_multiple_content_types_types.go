// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// TestMultipleContentTypesInput holds the arguments of test_multiple_content_types.
type TestMultipleContentTypesInput struct{}
