// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// CapitalInput holds the arguments of test_input_required_result_sampling.
type CapitalInput struct{}
