// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// AgreeInput holds the arguments of test_input_required_result_request_state.
type AgreeInput struct{}

// AgreeConfirmAnswer is the answer to the question confirm of
// test_input_required_result_request_state.
type AgreeConfirmAnswer = Agreement
