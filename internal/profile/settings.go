package profile

import "time"

// Settings are the parts of a document that its owner decides.
type Settings struct {
	Claimed           *bool      `json:"claimed,omitzero"`
	ClaimedAt         time.Time  `json:"claimedAt,omitzero"`
	HistoryVisibility Visibility `json:"impactHistoryVisibility,omitzero"`
	AIProfile         *AIProfile `json:"aiProfile,omitzero"`
}

// Visibility says whether others may see something.
type Visibility string

// The visibilities.
const (
	VisibilityPublic  Visibility = "public"
	VisibilityPrivate Visibility = "private"
)

// ContactPolicy says who may ask for an introduction.
type ContactPolicy string

// The contact policies.
const (
	ContactNobody         ContactPolicy = "nobody"
	ContactVerifiedAgents ContactPolicy = "verified-agents"
)

// AIProfile says how a developer wants to deal with agents.
type AIProfile struct {
	Tools                []AITool      `json:"tools,omitempty"`
	Visibility           Visibility    `json:"visibility,omitzero"`
	AcceptsAgentRequests bool          `json:"acceptsAgentRequests"`
	ContactPolicy        ContactPolicy `json:"contactPolicy,omitzero"`
	UpdatedAt            time.Time     `json:"updatedAt,omitzero"`
	Preferences          *Preferences  `json:"opportunityPreferences,omitzero"`
}

// AITool is an AI tool that the developer uses.
type AITool struct {
	ID    string `json:"id"`
	Usage string `json:"usage,omitzero"`
}

// Preferences are the opportunities that a developer has declared interest in.
type Preferences struct {
	Enabled   bool      `json:"enabled"`
	Types     []string  `json:"types,omitempty"`
	Roles     []string  `json:"roles,omitempty"`
	Locations []string  `json:"locations,omitempty"`
	WorkModes []string  `json:"workModes,omitempty"`
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
}

// acceptsAgents reports whether the owner has opted in to introductions in every way there is.
func (s *Settings) acceptsAgents() bool {
	ai := s.AIProfile
	return valueOf(s.Claimed) && ai != nil &&
		ai.Visibility == VisibilityPublic && ai.AcceptsAgentRequests && ai.ContactPolicy == ContactVerifiedAgents
}
