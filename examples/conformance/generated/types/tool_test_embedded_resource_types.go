// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// TestEmbeddedResourceInput holds the arguments of test_embedded_resource.
type TestEmbeddedResourceInput struct{}
