// Code generated from schemas/ by the MCP generator. DO NOT EDIT.

package types

import "time"

// GetTrendingDevelopersInput holds the arguments of get_trending_developers.
type GetTrendingDevelopersInput struct {
	// The length of the window, in days before today.
	Days int `json:"days,omitzero"`
	// The most results to return in each of the two lists.
	Limit int `json:"limit,omitzero"`
}

// GetTrendingDevelopersOutput is the result of get_trending_developers.
type GetTrendingDevelopersOutput struct {
	// The length of the window.
	WindowDays int `json:"windowDays"`
	// When the comparison was made.
	GeneratedAt time.Time `json:"generatedAt,omitzero"`
	// Developers whose own figures and score both rose, greatest gain first.
	Gainers []Trend `json:"gainers"`
	// Developers with no snapshot as old as the window, highest score first.
	NewEntries []Trend `json:"newEntries"`
	// Whether there are snapshots from the start of the window to compare with.
	HasHistory bool `json:"hasHistory"`
	// The longest window, in days, that has snapshots to compare with. It is 0 when none has.
	HistoryDays int `json:"historyDays"`
	// The number of developers in both lists.
	ResultCount int `json:"resultCount"`
	// What a score is and is not. Pass it on with any score that you show.
	MethodologyDisclaimer string `json:"methodologyDisclaimer"`
}

// The bounds, defaults and fixed values that the schemas state.
const (
	// The default of get_trending_developers.days.
	GetTrendingDevelopersDaysDefault = 30
	// The least value of get_trending_developers.days.
	GetTrendingDevelopersDaysMin = 1
	// The greatest value of get_trending_developers.days.
	GetTrendingDevelopersDaysMax = 90
	// The default of get_trending_developers.limit.
	GetTrendingDevelopersLimitDefault = 10
	// The least value of get_trending_developers.limit.
	GetTrendingDevelopersLimitMin = 1
	// The greatest value of get_trending_developers.limit.
	GetTrendingDevelopersLimitMax = 20
)
