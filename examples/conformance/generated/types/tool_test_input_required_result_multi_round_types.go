// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// InterviewInput holds the arguments of test_input_required_result_multi_round.
type InterviewInput struct{}

// InterviewStep1Answer is the answer to the question step1 of
// test_input_required_result_multi_round.
type InterviewStep1Answer = Person

// InterviewStep2Answer is the answer to the question step2 of
// test_input_required_result_multi_round.
type InterviewStep2Answer struct {
	// A colour.
	Color string `json:"color"`
}
