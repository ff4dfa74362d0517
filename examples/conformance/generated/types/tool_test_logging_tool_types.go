// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// TestLoggingToolInput holds the arguments of test_logging_tool.
type TestLoggingToolInput struct{}
