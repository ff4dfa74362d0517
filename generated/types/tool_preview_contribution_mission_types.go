// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// PreviewContributionMissionInput holds the arguments of preview_contribution_mission.
type PreviewContributionMissionInput struct {
	// A GitHub login, in any case. "@login" and a github.com profile URL work too.
	Login string `json:"login,omitzero"`
	// Programming languages, best first, in place of a profile's.
	Languages []string `json:"languages,omitzero"`
	// URLs of issues not to suggest, such as earlier missions.
	ExcludeIssues []string `json:"excludeIssues,omitzero"`
}

// PreviewContributionMissionOutput is the result of preview_contribution_mission.
type PreviewContributionMissionOutput struct {
	// The developer whom the mission is for. Absent when only languages led to it.
	Profile *PreviewContributionMissionProfile `json:"profile,omitzero"`
	// One issue to work on, or null when none fits.
	Mission *Mission `json:"mission"`
	// 1 when there is a mission, and otherwise 0.
	ResultCount int `json:"resultCount"`
	// Pass this on with the mission.
	ReservationDisclaimer string `json:"reservationDisclaimer"`
}

// PreviewContributionMissionProfile is the developer whom the mission is for. Absent when only
// languages led to it.
type PreviewContributionMissionProfile struct {
	// The GitHub login.
	Login string `json:"login"`
	// The name on the profile, or else the login.
	Name string `json:"name"`
	// The developer's picture.
	AvatarURL *string `json:"avatarUrl"`
}

// The bounds, defaults and fixed values that the schemas state.
const (
	// The fewest characters in preview_contribution_mission.login.
	PreviewContributionMissionLoginMinLength = 1
	// The most characters in preview_contribution_mission.login.
	PreviewContributionMissionLoginMaxLength = 100
	// The most items in preview_contribution_mission.languages.
	PreviewContributionMissionLanguagesMaxItems = 5
	// The most items in preview_contribution_mission.excludeIssues.
	PreviewContributionMissionExcludeIssuesMaxItems = 20
	// The fixed value of preview_contribution_mission.reservationDisclaimer.
	PreviewContributionMissionReservationDisclaimer = "Previewing does not reserve the issue, so check on GitHub that it is still free before you start."
)
