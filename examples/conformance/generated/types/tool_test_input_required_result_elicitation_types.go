// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// GreetInput holds the arguments of test_input_required_result_elicitation.
type GreetInput struct{}

// GreetUserNameAnswer is the answer to the question user_name of
// test_input_required_result_elicitation.
type GreetUserNameAnswer = Person
