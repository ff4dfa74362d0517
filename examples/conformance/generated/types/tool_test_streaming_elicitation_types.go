// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// TestStreamingElicitationInput holds the arguments of test_streaming_elicitation.
type TestStreamingElicitationInput struct{}
