// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// TestAudioContentInput holds the arguments of test_audio_content.
type TestAudioContentInput struct{}
