// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// GuardedInput holds the arguments of test_input_required_result_tampered_state.
type GuardedInput struct{}

// GuardedConfirmAnswer is the answer to the question confirm of
// test_input_required_result_tampered_state.
type GuardedConfirmAnswer = Agreement
