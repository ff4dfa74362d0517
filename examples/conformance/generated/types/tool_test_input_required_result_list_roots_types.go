// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// ListRootsInput holds the arguments of test_input_required_result_list_roots.
type ListRootsInput struct{}
