package profile

import (
	"cmp"
	"slices"
	"time"
)

// Merge lays an incoming document over the stored one of the same person. An absent field keeps its
// stored value, and settings follow [Settings.MergeSettings].
func Merge(stored, incoming Document) Document {
	stored.dropOutdatedBy(&incoming)
	merged := Document{
		Login:     incoming.Login,
		GitHubID:  cmp.Or(incoming.GitHubID, stored.GitHubID),
		Name:      cmp.Or(incoming.Name, stored.Name),
		AvatarURL: cmp.Or(incoming.AvatarURL, stored.AvatarURL),
		Bio:       cmp.Or(incoming.Bio, stored.Bio),
		Location:  cmp.Or(incoming.Location, stored.Location),
		Company:   cmp.Or(incoming.Company, stored.Company),

		FundingURL:   cmp.Or(incoming.FundingURL, stored.FundingURL),
		LastActiveAt: timeOr(incoming.LastActiveAt, stored.LastActiveAt),

		Followers:     cmp.Or(incoming.Followers, stored.Followers),
		PublicRepos:   cmp.Or(incoming.PublicRepos, stored.PublicRepos),
		TotalStars:    cmp.Or(incoming.TotalStars, stored.TotalStars),
		TotalForks:    cmp.Or(incoming.TotalForks, stored.TotalForks),
		TotalWatchers: cmp.Or(incoming.TotalWatchers, stored.TotalWatchers),
		TotalCommits:  cmp.Or(incoming.TotalCommits, stored.TotalCommits),
		CommitsPeriod: cmp.Or(incoming.CommitsPeriod, stored.CommitsPeriod),

		TopLanguage:      cmp.Or(incoming.TopLanguage, stored.TopLanguage),
		Languages:        listOr(incoming.Languages, stored.Languages),
		TopRepos:         listOr(incoming.TopRepos, stored.TopRepos),
		ContributedRepos: listOr(incoming.ContributedRepos, stored.ContributedRepos),
		SpecialTags:      listOr(incoming.SpecialTags, stored.SpecialTags),

		SOUserID:     cmp.Or(incoming.SOUserID, stored.SOUserID),
		SOReputation: cmp.Or(incoming.SOReputation, stored.SOReputation),
		SOAnswers:    cmp.Or(incoming.SOAnswers, stored.SOAnswers),
		SOAcceptRate: cmp.Or(incoming.SOAcceptRate, stored.SOAcceptRate),
		SOBadges:     cmp.Or(incoming.SOBadges, stored.SOBadges),
		SOConfirmed:  cmp.Or(incoming.SOConfirmed, stored.SOConfirmed),

		MetricsUpdatedAt: timeOr(incoming.MetricsUpdatedAt, stored.MetricsUpdatedAt),
		Nomination:       cmp.Or(incoming.Nomination, stored.Nomination),
		Settings:         stored.MergeSettings(incoming.Settings),
		UnlistedAt:       timeOr(incoming.UnlistedAt, stored.UnlistedAt),
		RemovedAt:        timeOr(stored.RemovedAt, incoming.RemovedAt),
	}
	if incoming.UnlistedAt.IsZero() && incoming.MetricsUpdatedAt.After(stored.UnlistedAt) {
		merged.UnlistedAt = time.Time{}
	}
	return merged
}

// dropOutdatedBy clears the fields that only describe a value which the incoming document replaces.
func (d *Document) dropOutdatedBy(incoming *Document) {
	if differ(d.TotalCommits, incoming.TotalCommits) {
		d.CommitsPeriod = PeriodUnstated
	}
	if differ(d.SOUserID, incoming.SOUserID) {
		d.SOReputation, d.SOAnswers, d.SOAcceptRate, d.SOBadges, d.SOConfirmed = nil, nil, nil, nil, nil
	}
}

func differ(a, b *int64) bool { return a != nil && b != nil && *a != *b }

// MergeOlder is [Merge] for a document that was measured before the stored one, and so only fills its gaps.
// Settings have their own date, and a nomination that is still open takes any decision.
func MergeOlder(stored, older Document) Document {
	merged := Merge(older, stored)
	merged.Settings = stored.MergeSettings(older.Settings)
	if stored.AwaitsApproval() {
		merged.Nomination = cmp.Or(older.Nomination, stored.Nomination)
	}
	return merged
}

// MergeSettings returns the settings that hold once incoming ones are known too: the newer, with the other's
// values where it has none, and on a tie the stricter. Incoming settings without an AI profile keep the
// stored date, so they tie.
func (s *Settings) MergeSettings(incoming Settings) Settings {
	switch {
	case incoming.AIProfile == nil || incoming.ChosenAt().Equal(s.ChosenAt()):
		return s.Stricter(incoming)
	case incoming.ChosenAt().After(s.ChosenAt()):
		return incoming.filledFrom(*s)
	default:
		return s.filledFrom(incoming)
	}
}

func (s *Settings) filledFrom(other Settings) Settings {
	return Settings{
		Claimed:           cmp.Or(s.Claimed, other.Claimed),
		ClaimedAt:         timeOr(s.ClaimedAt, other.ClaimedAt),
		HistoryVisibility: cmp.Or(s.HistoryVisibility, other.HistoryVisibility),
		AIProfile:         cmp.Or(s.AIProfile, other.AIProfile),
		Hidden:            cmp.Or(s.Hidden, other.Hidden),
		BlockedAgents:     listOr(s.BlockedAgents, other.BlockedAgents),
	}
}

// Stricter returns s without anything that other forbids.
func (s *Settings) Stricter(other Settings) Settings {
	strict := s.filledFrom(other)
	if other.Claimed != nil && !*other.Claimed {
		strict.Claimed = other.Claimed
	}
	if other.HistoryVisibility == VisibilityPrivate {
		strict.HistoryVisibility = VisibilityPrivate
	}
	if valueOf(other.Hidden) {
		strict.Hidden = other.Hidden
	}
	for _, agent := range other.BlockedAgents {
		if !strict.Blocks(agent.ID) {
			strict.BlockedAgents = append(slices.Clip(strict.BlockedAgents), agent)
		}
	}
	if s.AIProfile != nil && other.AIProfile != nil {
		strict.AIProfile = stricterAIProfile(*s.AIProfile, other.AIProfile)
	}
	return strict
}

func stricterAIProfile(strict AIProfile, other *AIProfile) *AIProfile {
	if other.Visibility != VisibilityPublic {
		strict.Visibility = other.Visibility
	}
	if other.ContactPolicy != ContactVerifiedAgents {
		strict.ContactPolicy = other.ContactPolicy
	}
	strict.AcceptsAgentRequests = strict.AcceptsAgentRequests && other.AcceptsAgentRequests
	if strict.Preferences == nil || other.Preferences == nil {
		strict.Preferences = nil
	} else {
		strict.Preferences = stricterPreferences(*strict.Preferences, other.Preferences)
	}
	return &strict
}

func stricterPreferences(strict Preferences, other *Preferences) *Preferences {
	strict.Enabled = strict.Enabled && other.Enabled
	strict.Types, strict.Roles = inBoth(strict.Types, other.Types), inBoth(strict.Roles, other.Roles)
	strict.Locations, strict.WorkModes = inBoth(strict.Locations, other.Locations), inBoth(strict.WorkModes, other.WorkModes)
	if other.ExpiresAt.Before(strict.ExpiresAt) {
		strict.ExpiresAt = other.ExpiresAt
	}
	return &strict
}

func inBoth(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(item string) bool { return !slices.Contains(b, item) })
}

// listOr tells an absent list from an empty one, which clears.
func listOr[T any](list, fallback []T) []T {
	if list == nil {
		return fallback
	}
	return list
}

func timeOr(moment, fallback time.Time) time.Time {
	if moment.IsZero() {
		return fallback
	}
	return moment
}
