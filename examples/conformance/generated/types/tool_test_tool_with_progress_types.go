// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// TestToolWithProgressInput holds the arguments of test_tool_with_progress.
type TestToolWithProgressInput struct{}
