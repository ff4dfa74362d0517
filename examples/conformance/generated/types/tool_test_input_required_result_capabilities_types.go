// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// AdaptInput holds the arguments of test_input_required_result_capabilities.
type AdaptInput struct{}

// AdaptUserNameAnswer is the answer to the question user_name of
// test_input_required_result_capabilities.
type AdaptUserNameAnswer = Person
