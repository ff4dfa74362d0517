// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

// PreviewContributionMissionInput holds the arguments of preview_contribution_mission.
type PreviewContributionMissionInput struct {
	// A GitHub login, in any case. "@login" and a github.com profile URL work too.
	Login string `json:"login"`
}

// PreviewContributionMissionOutput is the result of preview_contribution_mission.
type PreviewContributionMissionOutput struct {
	// The developer whom the mission is for.
	Profile PreviewContributionMissionProfile `json:"profile"`
	// One issue to work on, or null when none fits.
	Mission *Mission `json:"mission"`
	// 1 when there is a mission, and otherwise 0.
	ResultCount int `json:"resultCount"`
	// Pass this on with the mission.
	ReservationDisclaimer string `json:"reservationDisclaimer"`
}

// PreviewContributionMissionProfile is the developer whom the mission is for.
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
	// The fixed value of preview_contribution_mission.reservationDisclaimer.
	PreviewContributionMissionReservationDisclaimer = "Previewing does not reserve the issue, so check on GitHub that it is still free before you start."
)
