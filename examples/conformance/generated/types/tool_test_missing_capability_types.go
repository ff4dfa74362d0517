// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// TestMissingCapabilityInput holds the arguments of test_missing_capability.
type TestMissingCapabilityInput struct{}
