// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

// Package generated is the Go form of the definitions in schemas/: their types, the Handlers
// to implement, a constructor for each error, New to serve them and a Client to call them.
package generated

// What server.yaml says. ServerShortName is the name without its namespace.
const (
	ServerName         = "com.example/conformance"
	ServerShortName    = "conformance"
	ServerTitle        = "Conformance"
	ServerVersion      = "1.0.0"
	ServerDescription  = "The tools, prompts and resources that the official MCP conformance suite asks for."
	ServerRepository   = ""
	ServerInstructions = ""
)

// These are the names of the tools.
const (
	ToolTestAudioContent         string = "test_audio_content"
	ToolTestEmbeddedResource     string = "test_embedded_resource"
	ToolTestErrorHandling        string = "test_error_handling"
	ToolTestImageContent         string = "test_image_content"
	ToolAdapt                    string = "test_input_required_result_capabilities"
	ToolGreet                    string = "test_input_required_result_elicitation"
	ToolListRoots                string = "test_input_required_result_list_roots"
	ToolInterview                string = "test_input_required_result_multi_round"
	ToolAskAll                   string = "test_input_required_result_multiple_inputs"
	ToolAgree                    string = "test_input_required_result_request_state"
	ToolCapital                  string = "test_input_required_result_sampling"
	ToolGuarded                  string = "test_input_required_result_tampered_state"
	ToolTestLoggingTool          string = "test_logging_tool"
	ToolTestMissingCapability    string = "test_missing_capability"
	ToolTestMultipleContentTypes string = "test_multiple_content_types"
	ToolTestSimpleText           string = "test_simple_text"
	ToolTestStreamingElicitation string = "test_streaming_elicitation"
	ToolTestToolWithProgress     string = "test_tool_with_progress"
)

// ToolNames returns the names of the tools.
func ToolNames() []string {
	return []string{
		ToolTestAudioContent,
		ToolTestEmbeddedResource,
		ToolTestErrorHandling,
		ToolTestImageContent,
		ToolAdapt,
		ToolGreet,
		ToolListRoots,
		ToolInterview,
		ToolAskAll,
		ToolAgree,
		ToolCapital,
		ToolGuarded,
		ToolTestLoggingTool,
		ToolTestMissingCapability,
		ToolTestMultipleContentTypes,
		ToolTestSimpleText,
		ToolTestStreamingElicitation,
		ToolTestToolWithProgress,
	}
}

// These are the names of the prompts.
const (
	PromptContext                 string = "test_input_required_result_prompt"
	PromptTestPromptWithArguments string = "test_prompt_with_arguments"
	PromptEmbed                   string = "test_prompt_with_embedded_resource"
	PromptTestPromptWithImage     string = "test_prompt_with_image"
	PromptTestSimplePrompt        string = "test_simple_prompt"
)

// PromptNames returns the names of the prompts.
func PromptNames() []string {
	return []string{
		PromptContext,
		PromptTestPromptWithArguments,
		PromptEmbed,
		PromptTestPromptWithImage,
		PromptTestSimplePrompt,
	}
}

// These are the URIs of the resources.
const (
	ResourceStaticBinaryURI string = "test://static-binary"
	ResourceStaticTextURI   string = "test://static-text"
	ResourceTemplateURI     string = "test://template/{id}/data"
)

// ResourceURIs returns the URIs of the resources.
func ResourceURIs() []string {
	return []string{
		ResourceStaticBinaryURI,
		ResourceStaticTextURI,
		ResourceTemplateURI,
	}
}
