// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// AskAllInput holds the arguments of test_input_required_result_multiple_inputs.
type AskAllInput struct{}

// AskAllUserNameAnswer is the answer to the question user_name of
// test_input_required_result_multiple_inputs.
type AskAllUserNameAnswer = Person
