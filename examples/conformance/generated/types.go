// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package generated

import "github.com/devglobe-mcp/devglobe/examples/conformance/generated/types"

// Agreement is the type of agreement.
type Agreement = types.Agreement

// Person is the type of person.
type Person = types.Person

// ContextPromptInput holds the arguments of test_input_required_result_prompt.
type ContextPromptInput = types.ContextPromptInput

// ContextPromptUserContextAnswer is the answer to the question user_context of
// test_input_required_result_prompt.
type ContextPromptUserContextAnswer = types.ContextPromptUserContextAnswer

// EmbedPromptInput holds the arguments of test_prompt_with_embedded_resource.
type EmbedPromptInput = types.EmbedPromptInput

// The bounds, defaults and fixed values that the schemas state.
const (
	// The most characters in test_prompt_with_embedded_resource.resourceUri.
	EmbedPromptResourceURIMaxLength = types.EmbedPromptResourceURIMaxLength
)

// ReadTemplateInput holds the arguments of template.
type ReadTemplateInput = types.ReadTemplateInput

// ReadTemplateOutput is the result of template.
type ReadTemplateOutput = types.ReadTemplateOutput

// The bounds, defaults and fixed values that the schemas state.
const (
	// The most characters in template.id.
	ReadTemplateIDMaxLength = types.ReadTemplateIDMaxLength
)

// TestAudioContentInput holds the arguments of test_audio_content.
type TestAudioContentInput = types.TestAudioContentInput

// TestEmbeddedResourceInput holds the arguments of test_embedded_resource.
type TestEmbeddedResourceInput = types.TestEmbeddedResourceInput

// TestErrorHandlingInput holds the arguments of test_error_handling.
type TestErrorHandlingInput = types.TestErrorHandlingInput

// TestImageContentInput holds the arguments of test_image_content.
type TestImageContentInput = types.TestImageContentInput

// AdaptInput holds the arguments of test_input_required_result_capabilities.
type AdaptInput = types.AdaptInput

// AdaptUserNameAnswer is the answer to the question user_name of
// test_input_required_result_capabilities.
type AdaptUserNameAnswer = types.AdaptUserNameAnswer

// GreetInput holds the arguments of test_input_required_result_elicitation.
type GreetInput = types.GreetInput

// GreetUserNameAnswer is the answer to the question user_name of
// test_input_required_result_elicitation.
type GreetUserNameAnswer = types.GreetUserNameAnswer

// ListRootsInput holds the arguments of test_input_required_result_list_roots.
type ListRootsInput = types.ListRootsInput

// InterviewInput holds the arguments of test_input_required_result_multi_round.
type InterviewInput = types.InterviewInput

// InterviewStep1Answer is the answer to the question step1 of
// test_input_required_result_multi_round.
type InterviewStep1Answer = types.InterviewStep1Answer

// InterviewStep2Answer is the answer to the question step2 of
// test_input_required_result_multi_round.
type InterviewStep2Answer = types.InterviewStep2Answer

// AskAllInput holds the arguments of test_input_required_result_multiple_inputs.
type AskAllInput = types.AskAllInput

// AskAllUserNameAnswer is the answer to the question user_name of
// test_input_required_result_multiple_inputs.
type AskAllUserNameAnswer = types.AskAllUserNameAnswer

// AgreeInput holds the arguments of test_input_required_result_request_state.
type AgreeInput = types.AgreeInput

// AgreeConfirmAnswer is the answer to the question confirm of
// test_input_required_result_request_state.
type AgreeConfirmAnswer = types.AgreeConfirmAnswer

// CapitalInput holds the arguments of test_input_required_result_sampling.
type CapitalInput = types.CapitalInput

// GuardedInput holds the arguments of test_input_required_result_tampered_state.
type GuardedInput = types.GuardedInput

// GuardedConfirmAnswer is the answer to the question confirm of
// test_input_required_result_tampered_state.
type GuardedConfirmAnswer = types.GuardedConfirmAnswer

// TestLoggingToolInput holds the arguments of test_logging_tool.
type TestLoggingToolInput = types.TestLoggingToolInput

// TestMissingCapabilityInput holds the arguments of test_missing_capability.
type TestMissingCapabilityInput = types.TestMissingCapabilityInput

// TestMultipleContentTypesInput holds the arguments of test_multiple_content_types.
type TestMultipleContentTypesInput = types.TestMultipleContentTypesInput

// TestSimpleTextInput holds the arguments of test_simple_text.
type TestSimpleTextInput = types.TestSimpleTextInput

// TestStreamingElicitationInput holds the arguments of test_streaming_elicitation.
type TestStreamingElicitationInput = types.TestStreamingElicitationInput

// TestToolWithProgressInput holds the arguments of test_tool_with_progress.
type TestToolWithProgressInput = types.TestToolWithProgressInput
