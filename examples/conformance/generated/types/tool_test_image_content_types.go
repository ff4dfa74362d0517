// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// TestImageContentInput holds the arguments of test_image_content.
type TestImageContentInput struct{}
