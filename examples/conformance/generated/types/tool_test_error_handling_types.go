// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// TestErrorHandlingInput holds the arguments of test_error_handling.
type TestErrorHandlingInput struct{}
